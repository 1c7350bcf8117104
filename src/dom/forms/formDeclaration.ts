import { type AnyAction, nearKey } from "../../core/host.js";
import { findField, type FormField } from "./formFields.js";

/** What a form tool adds to a declaration. */
export interface FormOptions {
  /** The controls that the agent may neither read nor set, by name or label. */
  omit?: readonly string[];
  /** With `false`, a call only fills the form in. @default true */
  submit?: boolean;
}

/** What is wrong with a form tool's own fields. A misspelt name would leave its control exposed. */
export function declarationProblem(
  declared: FormOptions & AnyAction,
  readFields: () => FormField[],
): string | undefined {
  const { omit = [], submit = true, sensitive = [] } = declared;
  if (typeof submit !== "boolean") return "Its `submit` must be true or false";
  if (!isListOfNames(omit)) return "Its `omit` must be a list of names";
  if (omit.length + sensitive.length === 0) return undefined;

  const fields = readFields();
  const open = fields.filter((it) => !it.isPrivate && !sensitive.includes(it.name));
  const names = open.map(({ name }) => name);
  const absent = [
    ...omit.filter((name) => !findField(fields, name)),
    ...sensitive.filter((name) => !fields.some((it) => it.name === name)),
  ];
  for (const name of absent) {
    const meant = findField(open, name)?.name ?? nearKey(name, names);
    if (meant) return `Its declaration names the unknown field "${name}". Did you mean "${meant}"?`;
  }
  return undefined;
}

export function omittedBy({ omit }: FormOptions): readonly string[] {
  return isListOfNames(omit) ? omit : [];
}

function isListOfNames(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((name) => typeof name === "string");
}
