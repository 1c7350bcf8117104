import { lineage } from "./tree.js";

/** False in jsdom and its like, where every box is empty and nothing can be hit. */
export function hasLayout({ documentElement }: Document): boolean {
  return documentElement.getClientRects().length > 0;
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
