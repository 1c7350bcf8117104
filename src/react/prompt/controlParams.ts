// The params that the library makes from a control or a form have names and notes for the model.
// The person gets the page's own labels and options.
import type { ParamWords } from "../../core/host.js";
import type { Field } from "../../ui/form/draft.js";
import type { ConfirmLabels } from "./labels.js";

type Controls = Record<string, ParamWords>;

export function withOwnHint(field: Field, controls: Controls, labels: ConfirmLabels): Field {
  const { maxLength, isDate } = controls[field.name] ?? {};
  const limit = maxLength === undefined ? undefined : labels.maxLength(maxLength);
  return { ...field, hint: isDate ? labels.dateFormat : limit };
}

/** The app's `fields` and `values` come first. */
export function withControlWords(labels: ConfirmLabels, controls: Controls): ConfirmLabels {
  const fields: ConfirmLabels["fields"] = { ...labels.controls };
  const values: ConfirmLabels["values"] = {};
  for (const [name, { label, options }] of Object.entries(controls)) {
    if (label) fields[name] = label;
    const texts = options?.map(({ value, text }) => [value, text || value]);
    values[name] = texts
      ? Object.fromEntries(texts)
      : { true: labels.checked, false: labels.unchecked };
  }
  return {
    ...labels,
    fields: { ...fields, ...labels.fields },
    values: { ...values, ...labels.values },
  };
}
