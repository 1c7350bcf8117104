import { focusedElement, isWithin } from "../tree.js";

/** Moves the prompt to the other edge when the keyboard reaches a control that it covers. */
export function keepOffFocus(dialog: HTMLElement, signal: AbortSignal): void {
  function covers(element: Element): boolean {
    const [a, b] = [dialog.getBoundingClientRect(), element.getBoundingClientRect()];
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  }

  function move(): void {
    const focused = focusedElement(document);
    if (!focused || isWithin(focused, dialog) || !covers(focused)) return;
    dialog.toggleAttribute("data-moved");
    if (covers(focused)) dialog.toggleAttribute("data-moved");
  }

  // By the time the key is up, the browser has scrolled to the control.
  const onKeyUp = ({ code }: KeyboardEvent): unknown => code === "Tab" && move();
  addEventListener("keyup", onKeyUp, true);
  signal.addEventListener("abort", () => removeEventListener("keyup", onKeyUp, true));
}
