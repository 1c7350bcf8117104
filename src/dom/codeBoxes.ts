import { isTag } from "./control.js";
import { labelOf } from "./describe.js";
import { lineage } from "./tree.js";

const BOX = '[maxlength="1"], [size="1"], [autocomplete="one-time-code"]';
const INPUT = 'input:not([type="hidden"], [aria-hidden="true"], [hidden])';
const MIN_BOXES = 3;
const MAX_WRAPPERS = 5;

/** A box may hide its placeholder while it has the focus. */
const seen = new WeakSet<Element>();

/** A dot or a line as the placeholder marks the place of one character. */
function isBox(input: HTMLInputElement): boolean {
  if (input.maxLength < 0 && /^[○●•·_*]$/.test(input.placeholder)) seen.add(input);
  return input.matches(BOX) || seen.has(input);
}

/** The inputs that take one character each of a code, if the element is one of them. */
export function boxesOf(element: Element): HTMLInputElement[] | undefined {
  if (!isTag(element, "input") || !isBox(element)) return undefined;
  let boxes: HTMLInputElement[] = [];
  // A code may be divided into groups, so the widest wrapper that holds nothing else counts.
  for (const wrapper of [...lineage(element)].slice(1, 1 + MAX_WRAPPERS)) {
    const inputs = [...wrapper.querySelectorAll<HTMLInputElement>(INPUT)];
    if (wrapper.matches("tr") || !inputs.every((it) => isBox(it) && it.value.length <= 1)) {
      break;
    }
    boxes = inputs;
    if (wrapper.matches('[role="group"], fieldset, form') && boxes.length >= MIN_BOXES) break;
  }
  // Inputs that each have a name or a label are fields of their own.
  const areSeparate = boxes.slice(1).some((it) => it.name !== boxes[0]?.name || labelOf(it));
  return boxes.length >= MIN_BOXES && !areSeparate ? boxes : undefined;
}

export function isOneTimeCode(element: HTMLElement): boolean {
  return boxesOf(element) !== undefined || element.matches('[autocomplete="one-time-code"]');
}
