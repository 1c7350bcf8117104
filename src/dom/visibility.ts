import { lineage } from "./tree.js";

/** False in jsdom and its like, where every box is empty and nothing can be hit. */
export function hasLayout({ documentElement }: Document): boolean {
  return documentElement.getClientRects().length > 0;
}

export function isTransparent(element: Element): boolean {
  return getComputedStyle(element).opacity === "0";
}

/** Hidden, or faded out as a closed menu is. What is transparent and takes the pointer may show under it. */
export function isInvisible(element: Element): boolean {
  if (hiddenBy(element)) return true;
  const takesPointer = getComputedStyle(element).pointerEvents !== "none";
  return !takesPointer && [...lineage(element)].some(isTransparent);
}

/** The element, or its ancestor, that hides it. */
export function hiddenBy(element: Element): Element | undefined {
  if (element.checkVisibility?.({ visibilityProperty: true })) return undefined;
  for (const at of lineage(element)) {
    const { display, contentVisibility } = getComputedStyle(at);
    if (display === "none") return at;
    if (at === element) continue;
    if (contentVisibility === "hidden") return at;
    const isFolded =
      at.matches("details:not([open])") && !at.querySelector("summary")?.contains(element);
    if (isFolded) return at;
  }
  return /hidden|collapse/.test(getComputedStyle(element).visibility) ? element : undefined;
}
