// Tells the core which unsaved values a call would send, and which it may lose.
import { findRecord, type Host, type Intent, recordTypeOf, sameJson } from "../../core/host.js";
import type { UnsavedValue } from "../../core/index.js";
import { controlsOf, SUBMITTER } from "../formRules.js";
import { closest } from "../tree.js";
import { hiddenBy } from "../visibility.js";
import { controlAt } from "./agent.js";
import { controlsIn, readers } from "./controls.js";
import { type Edit, editedForms, isSendable, unclaimedEdits, unsavedEdits } from "./edits.js";
import { editsOfRow, type Row } from "./openRecord.js";
import { catchUpWithPerson, followPerson } from "./person.js";

/** From now on, the executor asks before a call sends or loses what is unsaved in the document's forms. */
export function protectUnsaved(host: Host, document: Document): void {
  followPerson(document);
  host.page.unsavedOf ??= (call) => unsavedOf(call, host);
}

/** Whether the person has unsaved work in a form, with a tool or without. */
export function hasUnsavedWork(): boolean {
  catchUpWithPerson();
  return editedForms().some(
    (form) => isForSaving(form) && unsavedEdits(form).some(({ by }) => by === "person"),
  );
}

/** What leaving the page would lose: the person's work, and all that is unsaved in a form with a form tool. */
export function lostByLeaving(host: Host): UnsavedValue[] {
  catchUpWithPerson();
  return editedForms().flatMap((form) =>
    unsavedEdits(form)
      .filter(({ by }) => readers.get(form)?.declared || (by === "person" && isForSaving(form)))
      .map((edit) => describe(edit, "lost", host)),
  );
}

/** A search box or a filter is a form too. A dialog often has its buttons outside its form. */
function isForSaving(form: HTMLFormElement): boolean {
  if (hiddenBy(form) || closest(form, 'search, [role="search"]')) return false;
  if (controlsIn(form).every(({ element }) => element.matches('[type="search"]'))) return false;
  const hasButton = controlsOf(form, SUBMITTER).some((it) => !hiddenBy(it));
  return hasButton || closest(form, 'dialog, [role="dialog"]') !== undefined;
}

function unsavedOf(call: Intent, host: Host): UnsavedValue[] {
  catchUpWithPerson();
  const values = editedForms().flatMap((form) => {
    const edits = unclaimedEdits(form);
    if (edits.length === 0) return [];
    const use = call.element?.formUse?.(call.args);
    if (use?.form !== form)
      return lostEdits(call, host, form, edits).map((it) => describe(it, "lost", host));
    const named = use.sets.map((element) => controlAt(form, element)?.element);
    const sent = use.submits ? edits.filter(({ control }) => !named.includes(control.element)) : [];
    return sent.filter(isSendable).map((it) => describe(it, "sent", host));
  });
  return values.filter((it) => !call.parents.some(({ agreed }) => agreed.includes(it)));
}

/** An app commonly resets a form when its record changes, in whichever field. */
function lostEdits(call: Intent, host: Host, form: HTMLFormElement, edits: Edit[]): Edit[] {
  const { kind, creates, handoff, steps = [] } = call.declared;
  const typed = edits.filter(({ by }) => by === "person");
  if (typed.length === 0 || kind === "read" || creates || handoff) return [];
  if (call.element?.formUse?.(call.args)?.submits === false) return [];
  // A flow that uses the form is asked about at the step that submits it.
  const owners = steps.flatMap(({ action }) => [...host.ownersOf(action)]);
  if (owners.some(({ element }) => element?.formUse?.({})?.form === form)) return [];

  const rows = rowsOf(call, host);
  return rows.length > 0 ? [...new Set(rows.flatMap(editsOfRow(form, typed)))] : [];
}

/** The called rows. An action that is not declared for rows may take an id as a param, such as `orderId`. */
function rowsOf({ declared, rows, fieldsOf, args }: Intent, { page }: Host): Row[] {
  const type = recordTypeOf(declared);
  const called = Array.from(rows, (id) => ({ id, type, fields: readable(() => fieldsOf(id)) }));
  if (called.length > 0) return called;
  return Object.entries(args).flatMap(([name, value]) => {
    const match = /^(?:(.+?)(?:_id|Id|ID)|id)s?$/.exec(name);
    return (match ? [value].flat() : []).map(String).map((id) => {
      const found = readable(() => findRecord(page, id, match?.[1]) ?? findRecord(page, id));
      return { id, type: match?.[1] ?? found?.type, fields: found?.fields };
    });
  });
}

/** A row that cannot be read is reported by the stage that needs it. Here it is only less evidence. */
function readable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function describe({ control, asked }: Edit, risk: UnsavedValue["risk"], host: Host): UnsavedValue {
  const { name, label, isSecret, read, shown = read, withoutDraft = read } = control;
  const value = risk === "sent" && !sameJson(withoutDraft(), read()) ? withoutDraft() : shown();
  const { vault } = host.page.secrets;
  const isKnownSecret = [value].flat().some((it) => vault && vault.mask(`${it}`) !== `${it}`);
  return (asked[risk] ??= {
    risk,
    field: name,
    label,
    ...(!isSecret && !isKnownSecret && { value }),
  });
}
