import { surfaceOf } from "./rules/reach.js";
import { childrenOf } from "./tree.js";
import { isTransparent } from "./visibility.js";

const RING = { outline: "3px solid var(--surehand-accent, #5b57f0)", outlineOffset: "2px" };
const INNER_RING = { ...RING, outlineOffset: "-3px" };
const FADED = { outline: "3px solid transparent", outlineOffset: "7px" };
const DASHED = { outline: "2px dashed #d9480f", outlineOffset: "1px" };
const FLASH_MS = 700;

const held = new Map<Animation, HTMLElement>();

/** The element that can show a control's outline. */
export function outlinedFor(element: HTMLElement): HTMLElement {
  const surface = surfaceOf(element);
  // Such an input lies over the picture of itself.
  if (surface.matches("input, select") && isTransparent(surface))
    return surface.parentElement ?? surface;
  const [first] = getComputedStyle(surface).display === "contents" ? childrenOf(surface) : [];
  return first ? outlinedFor(first) : surface;
}

// An animation outlines the element wherever it scrolls to, adds no node, changes no style that
// the app could read back or overwrite, and leaves nothing to wait for. jsdom has none.
function outline(
  element: HTMLElement,
  keyframes: Keyframe[],
  timing: KeyframeAnimationOptions,
): Animation | undefined {
  if (!element.animate) return undefined;
  return outlinedFor(element).animate(keyframes, { id: "surehand-highlight", ...timing });
}

/** Outlines the element until the returned function is called. */
export function highlight(element: HTMLElement, isInside = false): () => void {
  const ring = isInside ? INNER_RING : RING;
  const animation = outline(element, [ring, ring], { fill: "forwards" });
  if (!animation) return () => {};
  animation.persist();
  held.set(animation, element);
  return () => {
    held.delete(animation);
    animation.cancel();
  };
}

/** A lesser outline, for many elements at once. A prompt neither avoids it nor scrolls to it. */
export function mark(element: HTMLElement): () => void {
  const animation = outline(element, [DASHED, DASHED], { id: "surehand-mark", fill: "forwards" });
  animation?.persist();
  return () => animation?.cancel();
}

/** Whether `cover` is over the control that was outlined last. */
export function coversHighlight(cover: Element): boolean {
  const element = [...held.values()].at(-1);
  if (!element) return false;
  const [a, b] = [cover.getBoundingClientRect(), surfaceOf(element).getBoundingClientRect()];
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** Scrolls to the control that was outlined last. */
export function revealHighlight(): void {
  const element = [...held.values()].at(-1);
  if (element) surfaceOf(element).scrollIntoView({ block: "nearest", behavior: "instant" });
}

export function flash(element: HTMLElement): void {
  const staysStill = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)").matches;
  outline(element, staysStill ? [RING, RING] : [RING, { ...RING, offset: 0.5 }, FADED], {
    duration: FLASH_MS,
  });
}
