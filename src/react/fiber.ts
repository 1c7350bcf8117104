/*
 * The only file in src/react that reads React's internals, for two facts that no public API gives.
 * Each is reached from a class component's instance. If the fields change, both answers are "no".
 */

interface Fiber {
  tag: number;
  return: Fiber | null;
  child: Fiber | null;
  sibling: Fiber | null;
  /** For a Suspense boundary or an offscreen tree, `null` means that its content is shown. */
  memoizedState: unknown;
  stateNode: { current?: Fiber; pendingLanes?: number } | null;
}

// The same in React 18 and 19.
const SUSPENSE = 13;
const OFFSCREEN = 22;
const TRANSITION_LANES = 0b11_1111_1111_1111_1100_0000;

/** What the outermost fiber above a component stands for: the root, for as long as it is mounted. */
function topOf(component: object | null): Fiber["stateNode"] | undefined {
  let fiber = (component as { _reactInternals?: Fiber } | null)?._reactInternals;
  while (fiber?.return) fiber = fiber.return;
  return fiber?.stateNode;
}

/**
 * Takes a mounted component, and returns a test of whether React has since cut it from its root.
 *
 * Effects cannot say so in time. In a suspended tree, layout effects and refs are cleaned up
 * already, passive effects wait for a later task, and some Reacts never clean up insertion effects.
 */
export function watchRemoval(component: object): () => boolean {
  const root = topOf(component);
  return () => topOf(component) !== root;
}

/**
 * Whether the root of a mounted component has a transition pending, or shows a fallback.
 *
 * `useTransition` reports only its own transitions, and a boundary tells nobody of its fallback.
 * Next.js redirects in a transition of its own, after it has shown the path that was asked for.
 * Without this answer, `aria-busy` remains the app's way to say that it is loading.
 */
export function isSuspended(component: object | null): boolean {
  const { current, pendingLanes = 0 } = topOf(component) ?? {};
  if (pendingLanes & TRANSITION_LANES) return true;

  const unvisited = [current];
  while (unvisited.length > 0) {
    const fiber = unvisited.pop();
    if (!fiber) continue;
    if (fiber.tag === SUSPENSE && fiber.memoizedState) return true;
    if (fiber.sibling) unvisited.push(fiber.sibling);
    const isHidden = fiber.tag === OFFSCREEN && fiber.memoizedState;
    if (fiber.child && !isHidden) unvisited.push(fiber.child);
  }
  return false;
}
