import { accessibleName, describeElement } from "../describe.js";
import type { Field } from "../drivers/field.js";
import { quote } from "../drivers/refusal.js";
import { numberRepeats } from "../drivers/sameOptions.js";

/** Checkboxes that share a name are one field, which holds the values of those that are checked. */
export function checkboxGroup(boxes: [Field, ...Field[]]): Field {
  const { element } = boxes[0];
  const values = numberRepeats(
    boxes.map((box) => box.element.getAttribute("value") ?? accessibleName(box.element)),
  );
  const valueOf = (box: Field): string => values[boxes.indexOf(box)] as string;
  const enabled = (): Field[] =>
    boxes.filter((box) => !box.element.matches(':disabled, [aria-disabled="true"]'));
  const read = (): string[] => boxes.filter((box) => box.read()).map(valueOf);

  return {
    kind: "multiSelect",
    element,
    read,
    options: () =>
      enabled().map((box) => ({ value: valueOf(box), text: accessibleName(box.element) })),
    async set(hand, value) {
      const wanted = Array.isArray(value) ? value : [...read(), String(value)];
      const existing = enabled().map(valueOf);
      if (wanted.some((it) => !existing.includes(it) && !read().includes(it))) {
        throw new Error(
          `${describeElement(element)} has no such option. It has ${quote(existing)}`,
        );
      }
      for (const box of enabled()) await box.set(hand, wanted.includes(valueOf(box)));
      return undefined;
    },
  };
}
