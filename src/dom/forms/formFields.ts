import { isPasswordField } from "../control.js";
import { labelOf } from "../describe.js";
import type { Field } from "../drivers/field.js";
import { fieldOf, fieldsIn } from "../drivers/fields.js";
import { controlsOf } from "../formRules.js";
import { hiddenBy } from "../visibility.js";
import { checkboxGroup } from "./checkboxGroup.js";
import { givenNameOf, isSameName, labelTextOf, paramNameOf } from "./fieldNames.js";
import type { ParamNames } from "./paramNames.js";

/** One field of a declared form. */
export interface FormField {
  /** The name of its param. */
  name: string;
  label: string;
  field: Field;
  /** Whether the agent may neither read nor set it: it is omitted, or holds a password. */
  isPrivate: boolean;
  /** Whether a call may give its label for its name. It may not if that is, or was, another's name. */
  goesByLabel: boolean;
}

/** What decides the names of a form's fields, and which of them are private. */
export interface Naming {
  params: ParamNames;
  names?: Record<string, string>;
  omit: readonly string[];
}

/** The fields that the form shows now, in document order. */
export function formFields(form: HTMLFormElement, naming: Naming): FormField[] {
  // A form in a closed dialog still tells the model what it takes.
  const isFormHidden = hiddenBy(form) !== undefined;
  return allFields(form, naming).filter(
    ({ field }) => !isReadOnly(field) && (isFormHidden || !isHidden(field.element)),
  );
}

/** The hidden and read-only fields too. */
export function allFields(form: HTMLFormElement, { params, names, omit }: Naming): FormField[] {
  const all = [...fieldsIn(form), ...fieldsOutside(form)].sort(inDocumentOrder);
  const labelled = groupCheckboxes(all).map(([field, isGroup]) => ({
    field,
    element: field.element,
    label: labelTextOf(field.element, isGroup),
  }));
  const assigned = params.assign(labelled, names);

  return labelled.map(({ field, element, label }, index) => {
    const name = assigned[index] as string;
    const aliases = [name, paramNameOf(element, label), label, givenNameOf(element), element.id];
    const isOmitted = omit.some((it) => aliases.some((alias = "") => isSameName(it, alias)));
    const isPrivate = isOmitted || isPasswordField(element);
    const goesByLabel = !params.has(label);
    return { name, label, field, isPrivate, goesByLabel };
  });
}

/** The field that an argument names: by its param, or else by any spelling of its name or label. */
export function findField(fields: FormField[], name: string): FormField | undefined {
  const exact = fields.find((it) => it.name === name);
  const [near, another] = fields.filter(
    (it) => isSameName(it.name, name) || isSameName(it.label, name),
  );
  const isNear = near && !another && (near.goesByLabel || isSameName(near.name, name));
  return exact ?? (isNear ? near : undefined);
}

/** The param's name for an element that has an error. It may be a widget's wrapper, or a part of it. */
export function nameOfOwner(fields: FormField[], element: Element): string {
  const given = givenNameOf(element);
  const owner =
    fields.find(({ field }) => field.element.contains(element)) ??
    fields.find(({ field }) => element.contains(field.element)) ??
    fields.find(({ field }) => given !== undefined && givenNameOf(field.element) === given);
  return owner?.name ?? paramNameOf(element as HTMLElement);
}

function fieldsOutside(form: HTMLFormElement): Field[] {
  const seen = new Set<string>();
  return controlsOf(form, "[form]").flatMap((control) => {
    const isRepeat = control.type === "radio" && seen.has(control.name);
    seen.add(control.name);
    return form.contains(control) || isRepeat ? [] : (fieldOf(control) ?? []);
  });
}

function inDocumentOrder({ element: one }: Field, { element: other }: Field): number {
  // Fields in different shadow roots have no order, and are found in the right one.
  if (one.getRootNode() !== other.getRootNode()) return 0;
  return one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
}

function groupCheckboxes(fields: Field[]): [field: Field, isGroup: boolean][] {
  const groups = new Map<unknown, [Field, ...Field[]]>();
  for (const field of fields) {
    const key = (field.kind === "check" && givenNameOf(field.element)) || field;
    groups.set(key, [...(groups.get(key) ?? []), field] as [Field, ...Field[]]);
  }
  return [...groups.values()].map((boxes) =>
    boxes.length > 1 ? [checkboxGroup(boxes), true] : [boxes[0], false],
  );
}

/** A select or a date picker may keep its input read-only, and still be open to a choice. */
function isReadOnly({ kind, element }: Field): boolean {
  const isTyped = kind === "text" || kind === "number";
  return element.matches(`[aria-readonly="true"]${isTyped ? ", [readonly]" : ""}`);
}

/** A styled checkbox hides its input, and shows its label. */
function isHidden(element: HTMLElement): boolean {
  const label = element.matches('[type="checkbox"], [type="radio"]') && labelOf(element);
  return hiddenBy(label || element) !== undefined;
}
