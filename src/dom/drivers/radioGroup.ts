import { accessibleName, describeElement } from "../describe.js";
import { checkField, RADIO, stateOf } from "./check.js";
import type { Field, Option } from "./field.js";
import { quote } from "./refusal.js";
import { numberRepeats } from "./sameOptions.js";

/** The radio buttons that exclude one another: a `radiogroup`'s, or the inputs that share a name. */
export function radiosOf(element: HTMLElement): HTMLElement[] {
  const group = element.closest('[role="radiogroup"]');
  const { name, form } = element as HTMLInputElement;
  if (!group && !name) return [element];
  const radios = (
    group ?? (element.getRootNode() as ParentNode)
  ).querySelectorAll<HTMLInputElement>(`:is(${RADIO}):not([aria-hidden="true"])`);
  return [...radios].filter((radio) => group ?? (radio.name === name && radio.form === form));
}

function optionOf(radio: HTMLElement): Option {
  const text = accessibleName(radio);
  const value = radio.getAttribute("value");
  if (value !== null) return { value, text };
  const group = radiosOf(radio);
  return { value: numberRepeats(group.map(accessibleName))[group.indexOf(radio)] ?? text, text };
}

/** @param member The `radiogroup`, or any of its radio buttons. */
export function radioGroupField(member: HTMLElement): Field {
  const element = member.closest<HTMLElement>('[role="radiogroup"]') ?? member;
  const enabled = (): HTMLElement[] =>
    radiosOf(element).filter((radio) => !radio.matches(':disabled, [aria-disabled="true"]'));
  return {
    kind: "select",
    element,
    read() {
      const checked = radiosOf(element).find((radio) => stateOf(radio) === "checked");
      return checked ? optionOf(checked).value : "";
    },
    options: () => enabled().map(optionOf),
    async set(hand, value) {
      const radio = enabled().find((it) => optionOf(it).value === value);
      if (radio) return checkField(radio).set(hand, true);
      const existing = quote(enabled().map((it) => optionOf(it).value));
      throw new Error(`${describeElement(element)} has no such option. It has ${existing}`);
    },
  };
}
