import { describeElement } from "../describe.js";
import { focus, type Hand } from "./hand.js";
import { click } from "./pointer.js";
import { press } from "./press.js";

/** The options that a person could choose. */
export function optionsOf(select: HTMLSelectElement): HTMLOptionElement[] {
  return [...select.options].filter((option) => !option.matches(":disabled, [hidden]"));
}

export function select(hand: Hand, element: HTMLElement, value: string): void {
  if (!(element instanceof HTMLSelectElement)) return selectInListbox(hand, element, value);
  const option = optionsOf(element).find((it) => it.value === value);
  if (!option)
    throw noSuchOption(
      element,
      optionsOf(element).map((it) => it.value),
    );
  focus(hand, element);
  element.selectedIndex = option.index;
  hand.fire(element, new Event("input", { bubbles: true, composed: true }));
  hand.fire(element, new Event("change", { bubbles: true }));
}

/** A custom select renders its options only while open, so it is opened to look, and they go by their text. */
function selectInListbox(hand: Hand, combobox: HTMLElement, text: string): void {
  click(hand, combobox);
  const root = combobox.getRootNode() as Document;
  const listbox = root.getElementById(combobox.getAttribute("aria-controls") ?? "");
  const options = [
    ...(listbox?.querySelectorAll<HTMLElement>('[role="option"]:not([aria-disabled="true"])') ??
      []),
  ];
  const texts = options.map((option) => option.textContent.trim());
  const option = options[texts.indexOf(text)];
  if (option) return click(hand, option);
  press(hand, listbox ?? combobox, "Escape");
  throw noSuchOption(combobox, texts);
}

function noSuchOption(element: Element, options: string[]): Error {
  return new Error(
    `${describeElement(element)} has no such option. It has ${JSON.stringify(options)}`,
  );
}
