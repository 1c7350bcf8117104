import { descendantsOf, focusedElement } from "../tree.js";
import { hiddenBy } from "../visibility.js";

/** The controls that Tab stops at, in document order. */
export function tabbablesIn(root: Element): HTMLElement[] {
  return [...descendantsOf(root)].filter(
    (it) =>
      (it.tabIndex >= 0 || (it.isContentEditable && it.hasAttribute("contenteditable"))) &&
      !it.matches(":disabled, a:not([href])") &&
      !hiddenBy(it),
  );
}

/** Focuses the first that takes the focus. A control may be inert or gone, and only trying it tells. */
export function focusFirst(controls: (HTMLElement | undefined)[]): boolean {
  return controls.some((control) => {
    control?.focus();
    return control !== undefined && focusedElement(document) === control;
  });
}
