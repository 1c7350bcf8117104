import type { ParamWords } from "../core/host.js";
import type { Field } from "./drivers/field.js";
import { maxLengthOf } from "./primitives/fill.js";

/** What a person needs to know of a field, to read or to edit the value that a call gives it. */
export function wordsOfField(label: string, { kind, element, options }: Field): ParamWords {
  return { label, options: options?.(), maxLength: maxLengthOf(element), isDate: kind === "date" };
}
