import { clip, type Condition } from "../../../core/host.js";
import type { useWording } from "../../../ui/form/wording.js";
import type { ConfirmLabels } from "../labels.js";
import { phrase } from "../phrase.js";

export function conditionInWords(
  { field, op, value }: Condition,
  { nameOf, describe }: ReturnType<typeof useWording>,
  labels: ConfirmLabels,
): string {
  return phrase(nameOf(field), labels.operators[op], clip(describe(field, value), 200));
}
