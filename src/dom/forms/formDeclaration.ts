import { type AnyAction, isObject, nearKey } from "../../core/host.js";
import { findField, type FormField } from "./formFields.js";
import { controlsMeant } from "./paramNames.js";

const PARAM_NAME = /^[\w.-]{1,64}$/;

/** What a form tool adds to a declaration. */
export interface FormOptions {
  /** The controls that the agent may neither read nor set, by name or label. */
  omit?: readonly string[];
  /**
   * Names for the params, each with its control's name, id or label, or a selector for it.
   *
   * @example
   * names: { city: t("City"), kind: "[data-field=kind]" },
   */
  names?: Record<string, string>;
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
  if (declared.names !== undefined && declared.names !== namesOf(declared))
    return "Its `names` must be an object that gives a name, label or selector for each param";
  if (omit.length + sensitive.length === 0 && !declared.names) return undefined;

  const fields = readFields();
  const misnamed = namesProblem(namesOf(declared), fields);
  if (misnamed) return misnamed;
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

/** An entry may match no control, since its field may appear later. */
function namesProblem(names: Record<string, string>, fields: FormField[]): string | undefined {
  const controls = fields.map(({ name, label, field }) => ({
    name,
    label,
    element: field.element,
  }));
  for (const [name, wanted] of Object.entries(names)) {
    const [control, ...others] = controlsMeant(controls, wanted);
    if (!PARAM_NAME.test(name))
      return `In its \`names\`, "${name}" must be up to 64 letters, digits, \`_\`, \`.\` and \`-\``;
    if (others.length > 0)
      return `In its \`names\`, "${name}" matches ${others.length + 1} controls, and must match one`;
    if (control && control.name !== name)
      return `In its \`names\`, "${name}" and "${control.name}" match the same control`;
  }
  return undefined;
}

export function namesOf({ names }: FormOptions): Record<string, string> {
  return isObject(names) && isListOfNames(Object.values(names)) ? names : {};
}

export function omittedBy({ omit }: FormOptions): readonly string[] {
  return isListOfNames(omit) ? omit : [];
}

function isListOfNames(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((name) => typeof name === "string");
}
