import { defaultButtonOf, formOf, SUBMITTER } from "../formRules.js";
import type { Hand } from "./hand.js";
import { parseKey } from "./keys.js";
import { click } from "./pointer.js";

/** Whether the browser would submit the element's form. The app's handlers may do more, or less. */
export function wouldSubmit(element: Element, primitive: string, key: unknown): boolean {
  if (primitive !== "press")
    return primitive === "submit" || (primitive === "click" && !!element.closest(SUBMITTER));
  const pressed = parseKey(String(key))?.key;
  if (element.matches(SUBMITTER)) return pressed === "Enter" || pressed === " ";
  return pressed === "Enter" && element.matches('input:not([role="combobox"], [type="button"])');
}

/** Clicks the default button, so that its own handlers run too. */
export function submit(hand: Hand, element: HTMLElement): void {
  const form = formOf(element);
  const button = form && defaultButtonOf(form, element);
  if (button) click(hand, button);
  else hand.does(() => form?.requestSubmit());
}
