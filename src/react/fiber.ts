import { version } from "react";

// React's internals. Callers must check the version, or be safe if this shape has changed.
interface Fiber {
  tag: number;
  return: Fiber | null;
  child: Fiber | null;
  sibling: Fiber | null;
  /** For a Suspense boundary or an offscreen tree, `null` means that its content is shown. */
  memoizedState: unknown;
  stateNode: { current?: Fiber; pendingLanes?: number } | null;
}

const ROOT_TAG = 3;

/** The outermost fiber above a class component: its root, for as long as it is mounted. */
export function topFiberOf(component: object | null): Fiber | undefined {
  let fiber = (component as { _reactInternals?: Fiber } | null)?._reactInternals;
  while (fiber?.return) fiber = fiber.return;
  return fiber;
}

/**
 * Whether an older React has removed a class component. If its tree was suspended, no public API
 * says so until passive effects run. From 19.2 on, the clean-up of an insertion effect does.
 */
export function wasRemoved(component: object | null): boolean {
  return !!component && /^(18|19\.[01])\./.test(version) && topFiberOf(component)?.tag !== ROOT_TAG;
}
