import { topFiberOf } from "./fiber.js";

/*
 * This reads React's internals, because no public API says that something is suspended. Next.js
 * redirects in a transition of its own, after it has shown the path that was asked for. If these
 * fields change, the answer is "no", and `aria-busy` remains the app's way to say that it is loading.
 */

// The same in React 18 and 19.
const SUSPENSE = 13;
const OFFSCREEN = 22;
const TRANSITION_LANES = 0b11_1111_1111_1111_1100_0000;

/** Whether the root of a mounted class component has a transition pending, or shows a fallback. */
export function isSuspended(component: object | null): boolean {
  const { current, pendingLanes = 0 } = topFiberOf(component)?.stateNode ?? {};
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
