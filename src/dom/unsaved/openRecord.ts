// Whether a form shows the record that a call changes. The evidence is the form tool's `record`, the
// address, and how the form's saved values compare with the record's fields.
import type { JsonObject } from "../../core/index.js";
import { type Control, controlsIn, isAlike, readers, type Value } from "./controls.js";
import { type Edit, savedValueOf } from "./edits.js";

export interface Row {
  id: string;
  type: string | undefined;
  /** Missing if the row is not exposed, or has yet to be fetched. */
  fields: JsonObject | undefined;
}

type Saved = [control: Control, value: Value | undefined];

/** Returns a function that gives those of the edits which a change to a row may wipe. */
export function editsOfRow(form: HTMLElement, edits: Edit[]): (row: Row) => Edit[] {
  const declared = readers.get(form)?.declared?.();
  const saved = controlsIn(form).map((it): Saved => [it, savedValueOf(form, it)]);

  function showsRow(row: Row): boolean {
    if (declared?.id !== undefined)
      return declared.id === row.id && (declared.type ?? row.type) === (row.type ?? declared.type);

    const { same, different } = compare(saved, row.fields ?? {});
    const address = addressOf(row);
    // A search box or a filter is a form too, so one without a tool needs more evidence.
    const isCredible = declared !== undefined || same.some(({ isTyped }) => isTyped);
    if (address === "row")
      return isCredible || edits.some(({ control }) => fieldOf(control, row) !== undefined);
    if (address === "id" && !row.fields && !row.type) return isCredible;
    const least = address === "otherRow" ? 2 : 1;
    return (
      isCredible && same.length >= least && same.length > (address === "id" ? 1 : 2) * different
    );
  }

  return (row) => (showsRow(row) ? edits.filter((edit) => !isStored(edit, row)) : []);
}

/** An app that saves as the person types has the value already. A change of case or a comma is a change. */
function isStored({ control, original }: Edit, row: Row): boolean {
  const [stored, typed] = [fieldOf(control, row), control.read()];
  if (stored === undefined) return false;
  if (String((stored as Value | null) ?? "") === String(typed).trim()) return true;
  // A number is stored without its format, so it counts once it has followed the typing.
  return typeof stored === "number" && isAlike(stored, typed) && !isAlike(stored, original);
}

function compare(saved: Saved[], fields: JsonObject): { same: Control[]; different: number } {
  const same: Control[] = [];
  let different = 0;
  // With no name in common, one equal value may only be a reference, such as an order's customer.
  const sharesNames = saved.some(([control]) => fieldOf(control, { fields }) !== undefined);
  for (const [control, value] of saved) {
    // Half of all rows share a checkbox's value.
    if (typeof value !== "string") continue;
    const named = fieldOf(control, { fields });
    const candidates = named === undefined ? Object.values(fields) : [named];
    if (candidates.some((it) => isAlike(it, value))) {
      if (value !== "") same.push(control);
    } else if (
      (named !== undefined || (!sharesNames && value !== "")) &&
      isWrittenAsStored(control)
    )
      different++;
  }
  return { same, different };
}

/** A widget shows an option's text for its value, and a date has many forms. */
function isWrittenAsStored({ element, isTyped, name }: Control): boolean {
  const isDate = /date|time|at$/i.test(`${element.getAttribute("type")} ${name}`);
  return (isTyped && !isDate) || element.matches("select");
}

function fieldOf({ name, label }: Control, { fields = {} }: Partial<Row>): unknown {
  return Object.entries(fields).find(([key]) => isAlike(key, name) || isAlike(key, label))?.[1];
}

/**
 * What the address names. For order 42, `/orders/42` is the row, `/orders/7` another row, and
 * `/customers/42` only the id.
 */
function addressOf({ id, type = "" }: Row): "row" | "otherRow" | "id" | undefined {
  const { pathname, search, hash } = location;
  const parts = `${pathname}${search}${hash}`.split(/[/?#&=]+/).filter(Boolean);
  // "category" is also in "categories".
  const stem = type.toLowerCase().replace(/(?:ies|y|s)$/, "");
  const isType = (part = ""): boolean => stem !== "" && part.toLowerCase().startsWith(stem);
  const at = parts.findIndex((part) => part === id || part === encodeURIComponent(id));
  if (at >= 0) return parts.slice(Math.max(at - 2, 0), at).some((it) => isType(it)) ? "row" : "id";
  return parts.some((_, index) => isType(parts[index - 1])) ? "otherRow" : undefined;
}
