/*
 * The only file in src/react that reads React's internals, for three facts that no public API gives.
 * Each is reached from a class component's instance. If the fields change, each answer is "no".
 */
import {
  type Component,
  Fragment,
  isValidElement,
  type PropsWithChildren,
  type ReactElement,
} from "react";
import type { FallenBoundary } from "../dom/pages/crash.js";

interface Fiber {
  tag: number;
  elementType: unknown;
  memoizedProps: Record<string, unknown>;
  return: Fiber | null;
  child: Fiber | null;
  sibling: Fiber | null;
  /** For a Suspense boundary or an offscreen tree, `null` means that its content is shown. */
  memoizedState: unknown;
  stateNode: { current?: Fiber; pendingLanes?: number } | null;
}

// The same in React 18 and 19.
const CLASS = 1;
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
export function isSuspended(component: object | null, withFallbacks: boolean): boolean {
  const { current, pendingLanes = 0 } = topOf(component) ?? {};
  if (pendingLanes & TRANSITION_LANES) return true;

  return (
    withFallbacks && someBelow(current, (fiber) => fiber.tag === SUSPENSE && fiber.memoizedState)
  );
}

/**
 * The error boundaries in the root of a mounted component that show their fallbacks.
 *
 * Only the root's creator can hear of caught errors, and only since React 19. A router also hands a
 * loader's error to its boundary without throwing it. Each boundary names its state as it likes, so
 * the sign is that it has noted something, and leaves out its children.
 */
export function fallenBoundaries(component: object | null): FallenBoundary[] {
  const fallen: FallenBoundary[] = [];
  someBelow(topOf(component)?.current, (fiber) => {
    if (fiber.tag !== CLASS) return;
    const instance = fiber.stateNode as Component<PropsWithChildren, { error?: unknown } | null>;
    if (!instance.componentDidCatch && !("getDerivedStateFromError" in instance.constructor))
      return;

    const { props, state } = instance;
    const noted = Object.values(state ?? {}).filter(Boolean);
    if (noted.length === 0) return;
    const error = noted.find((value) => value instanceof Error);
    const children = elementsIn(props.children);
    const isShown = (it: Fiber): boolean => children.some((child) => isRenderOf(it, child));
    if (children.length > 0 ? someBelow(fiber, isShown) : !error) return;
    fallen.push({
      instance,
      thrown: error ?? state?.error,
      // React Router gives its boundaries this prop.
      isRoute: "routeContext" in props,
      parent: parentOf(fiber),
      nodes: nodesOf(fiber),
    });
  });
  return fallen;
}

/** Whether a fiber below `top` passes the test. Hidden trees are left out. */
function someBelow(top: Fiber | undefined, test: (fiber: Fiber) => unknown): boolean {
  const unvisited = [top?.child];
  while (unvisited.length > 0) {
    const fiber = unvisited.pop();
    if (!fiber) continue;
    if (test(fiber)) return true;
    const isHidden = fiber.tag === OFFSCREEN && fiber.memoizedState;
    unvisited.push(fiber.sibling, isHidden ? null : fiber.child);
  }
  return false;
}

/** A fragment may have no fiber of its own. */
function elementsIn(children: unknown): ReactElement<object>[] {
  if (Array.isArray(children)) return children.flatMap(elementsIn);
  if (!isValidElement<PropsWithChildren>(children)) return [];
  return children.type === Fragment ? elementsIn(children.props.children) : [children];
}

/** `memo` keeps old props that are equal, and `cloneElement` adds to them. */
function isRenderOf(
  { elementType, memoizedProps }: Fiber,
  { type, props }: ReactElement<object>,
): boolean {
  const isPassed = ([name, value]: [string, unknown]): boolean =>
    Object.is(memoizedProps[name], value);
  return memoizedProps === props || (elementType === type && Object.entries(props).every(isPassed));
}

function parentOf({ return: above }: Fiber): Element {
  if (!above) return document.body;
  return above.stateNode instanceof Element ? above.stateNode : parentOf(above);
}

function nodesOf({ child }: Fiber): Node[] {
  const nodes: Node[] = [];
  for (let fiber = child; fiber; fiber = fiber.sibling) {
    nodes.push(...(fiber.stateNode instanceof Node ? [fiber.stateNode] : nodesOf(fiber)));
  }
  return nodes;
}
