import { isPasswordField } from "../control.js";
import { describeElement } from "../describe.js";
import { createHand, type Run } from "../primitives/hand.js";
import { heedingHandlers } from "../primitives/handlerErrors.js";
import type { Field, FieldValue, Formatted } from "./field.js";

/**
 * Gives the field a value as a person would, and reads it back after React has committed. On a
 * `multiSelect`, a string adds one option and an array sets the whole selection.
 *
 * @throws if the control does not show the value. The message says what it shows, and the old value
 * has been put back where that is possible.
 */
export async function setField(field: Field, value: FieldValue, run: Run): Promise<Formatted> {
  run.signal.throwIfAborted();
  if (Array.isArray(value) && field.kind !== "multiSelect" && !field.mayBeMultiple) {
    throw new Error(`${describeElement(field.element)} takes one value, not an array`);
  }
  const isSecret = run.isSecret === true || isPasswordField(field.element);
  const hand = createHand(field.element, "fill", { ...run, isSecret }, heedingHandlers);
  try {
    const formatted = await field.set(hand, value);
    if (!isSecret || formatted?.shows === null) return formatted;
    return formatted?.note ? { shows: null, note: formatted.note } : undefined;
  } finally {
    hand.focus.finish(false);
  }
}
