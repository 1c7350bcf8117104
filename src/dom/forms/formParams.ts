import { type Args, nearKey } from "../../core/host.js";
import type { JsonObject, ParamsSchema } from "../../core/index.js";
import { boxesOf } from "../codeBoxes.js";
import type { Field, FieldValue } from "../drivers/field.js";
import { quote, stillShows } from "../drivers/refusal.js";
import { maxLengthOf, textProblem } from "../primitives/fill.js";
import { isSameName } from "./fieldNames.js";
import { findField, type FormField } from "./formFields.js";

/** A longer list costs the model more than a wrong guess does. */
const MAX_OPTIONS = 100;

const FORMATS: Record<string, string> = {
  date: "YYYY-MM-DD",
  "datetime-local": "YYYY-MM-DDThh:mm",
  month: "YYYY-MM",
  week: "YYYY-Www",
  time: "hh:mm",
  color: "#rrggbb",
  email: "An email address",
  url: "A URL",
};

interface Issue {
  path: string[];
  message: string;
}

/**
 * One optional param for each field. Other names pass too, since a field may appear on the way.
 *
 * @param expected Params that must be in the schema even while their field is not shown.
 * @param hidesValues Whether no message may quote what a field holds.
 */
export function formParams(
  fields: FormField[],
  omit: readonly string[],
  expected: readonly string[],
  hidesValues: () => boolean,
): ParamsSchema<Args> {
  const input = (): JsonObject => ({
    type: "object",
    properties: Object.fromEntries([
      ...expected.map((name) => [name, { type: "string" }]),
      ...fields.filter((it) => !it.isPrivate).map((it) => [it.name, propertyOf(it)]),
    ]),
  });
  return {
    "~standard": {
      jsonSchema: { input },
      validate(sent) {
        const given = Object.entries(sent as Args).filter(([, value]) => value !== null);
        const issues = issuesOf(given, fields, omit, expected, hidesValues());
        return issues.length > 0 ? { issues } : { value: withOptionValues(given, fields) };
      },
    },
  };
}

function propertyOf({ name, label, field }: FormField): JsonObject {
  const { kind, element } = field;
  // Gemini refuses an empty string in an enum.
  const all = field.options?.()?.filter(({ value }) => value !== "") ?? [];
  const options = all.length > MAX_OPTIONS ? [] : all;
  const notes = [
    !isSameName(name, label) && label,
    element.matches('[required], [aria-required="true"]') && "Must not be left empty",
    boxesOf(element) && "The whole code",
    FORMATS[kind === "date" ? kind : (element.getAttribute("type") ?? "")],
    kind.endsWith("elect") && options.length === 0 && "Give an option's text",
    options
      .filter(({ value, text }) => !isSameName(value, text))
      .map(({ value, text }) => `${JSON.stringify(value)}: ${text}`)
      .join("; "),
  ].filter(Boolean);
  const described = notes.length > 0 && { description: notes.join(". ") };
  const values = [...new Set(options.map(({ value }) => value))];
  const choice = { type: "string", ...(values.length > 0 && { enum: values }) };

  if (kind === "check") return { type: "boolean", ...described };
  const choices = { type: "array", items: choice };
  if (kind === "multiSelect") return { ...choices, ...described };
  if (field.mayBeMultiple) return { anyOf: [choice, choices], ...described };
  if (kind === "number") {
    const range = { ...limit("minimum", element, "min"), ...limit("maximum", element, "max") };
    return { type: "number", ...range, ...described };
  }
  const maxLength = maxLengthOf(element);
  return { ...choice, ...(maxLength !== undefined && { maxLength }), ...described };
}

function limit(key: string, element: Element, end: "min" | "max"): JsonObject {
  const stated = element.getAttribute(end) ?? element.getAttribute(`aria-value${end}`);
  const value = Number.parseFloat(stated ?? "");
  return Number.isFinite(value) ? { [key]: value } : {};
}

/** The policy, `sets` and the check get an option's value, also if the caller gave its text. */
function withOptionValues(given: [name: string, value: unknown][], fields: FormField[]): Args {
  const changed = changedFields(given, fields);
  return Object.fromEntries(
    given.map(([name, value]) => {
      const owner = findField(fields, name);
      if (!owner?.field.options || mayGetOptions(owner, changed, fields)) return [name, value];
      const resolved = toFieldValue(owner.field, value);
      return [name, String(resolved) === String(value) ? value : resolved];
    }),
  );
}

function changedFields(given: [name: string, value: unknown][], fields: FormField[]): FormField[] {
  return given.flatMap(([name, value]) => {
    const owner = findField(fields, name);
    return owner && owner.field.read() !== value ? owner : [];
  });
}

/** A choice further up the form may load other options into this field. */
function mayGetOptions(owner: FormField, changed: FormField[], fields: FormField[]): boolean {
  return changed.some(
    (it) => fields.indexOf(it) < fields.indexOf(owner) && /elect$|check/.test(it.field.kind),
  );
}

function issuesOf(
  given: [name: string, value: unknown][],
  fields: FormField[],
  omit: readonly string[],
  expected: readonly string[],
  hidesValues: boolean,
): Issue[] {
  const owners = given.map(([name]) => findField(fields, name));
  const names = fields.filter((it) => !it.isPrivate).map((it) => it.name);
  const changed = changedFields(given, fields);

  function problemOf(name: string, value: unknown, at: number): string | undefined {
    const owner = owners[at];
    if (owner?.isPrivate || omit.some((it) => isSameName(it, name))) {
      return "only the person can fill in this field";
    }
    if (!owner) {
      const meant = nearKey(name, names);
      // Only a change to another field can make this one appear.
      const mayAppear = changed.length > 0 && !(meant && !given.some(([it]) => it === meant));
      return mayAppear ? undefined : `the form has no such field. It has ${quote(names)}`;
    }
    if (owners.indexOf(owner) < at) return `"${owner.name}" is given twice`;
    // Under another spelling, the value would not be masked.
    if (name !== owner.name && expected.includes(owner.name)) return `name it "${owner.name}"`;
    return (
      valueProblem(owner.field, value, hidesValues || expected.includes(owner.name)) ??
      (mayGetOptions(owner, changed, fields) ? undefined : optionProblem(owner.field, value))
    );
  }

  return given.flatMap(([name, value], at) => {
    const message = problemOf(name, value, at);
    return message ? { path: [name], message } : [];
  });
}

/** Why the value is not of the field's type. */
export function valueProblem(
  { kind, element, mayBeMultiple }: Field,
  value: unknown,
  isSecret: boolean,
): string | undefined {
  const isScalar = (it: unknown): boolean => typeof it === "string" || typeof it === "number";
  if (kind === "check") return typeof value === "boolean" ? undefined : "expected true or false";
  if (kind === "multiSelect" || (mayBeMultiple && Array.isArray(value))) {
    return Array.isArray(value) && value.every(isScalar)
      ? undefined
      : "expected an array of options";
  }
  if (!isScalar(value)) return `expected a ${kind === "number" ? "number" : "string"}`;
  const problem =
    kind === "text" || kind === "number" ? textProblem(element, String(value)) : undefined;
  return problem && problem + stillShows(element, isSecret);
}

/** Why the value is none of the options that the field lists. */
export function optionProblem(field: Field, value: unknown): string | undefined {
  const values = field.options?.()?.map((option) => option.value);
  if (!values) return undefined;
  const allowed = [...values, ...[field.read()].flat()];
  const fits = [toFieldValue(field, value)].flat().every((it) => allowed.includes(it));
  return fits ? undefined : `expected one of ${quote(values)}`;
}

/** An option may be given by its text as well as by its value. */
export function toFieldValue(field: Field, value: unknown): FieldValue {
  if (typeof value === "boolean") return value;
  const options = field.options?.() ?? [];
  function one(given: unknown): string {
    const text = String(given);
    if (options.some((option) => option.value === text)) return text;
    // A text that two options share chooses neither.
    const [meant, other] = new Set(options.flatMap((it) => (it.text === text ? it.value : [])));
    return other === undefined ? (meant ?? text) : text;
  }
  return Array.isArray(value) ? value.map(one) : one(value);
}
