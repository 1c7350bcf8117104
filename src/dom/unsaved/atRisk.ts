// Tells the core which unsaved values a call would send, and which it may lose.
import { findRecord, type Host, type Intent, recordTypeOf, sameJson } from "../../core/host.js";
import type { UnsavedValue } from "../../core/index.js";
import { isTag } from "../control.js";
import { controlsOf, SUBMITTER } from "../formRules.js";
import { closest } from "../tree.js";
import { hiddenBy } from "../visibility.js";
import { controlAt, editsAtRisk, overwrittenBy, toggledBy } from "./agent.js";
import { DIALOG, isSearch, readers } from "./controls.js";
import { allEdited, type Edit, unclaimedEdits, unsavedEdits, workOfPerson } from "./edits.js";
import { editsOfRow, type Row } from "./openRecord.js";
import { catchUpWithPerson, followPerson } from "./person.js";
import { BUTTON, riskOf } from "./presses.js";
import { watchRecordsOf } from "./save.js";

/** From now on, the executor asks before a call sends or loses what is unsaved in the document's forms. */
export function protectUnsaved(host: Host, document: Document): void {
  followPerson(document);
  if (host.page.unsavedOf) return;
  host.page.unsavedOf = (call) => unsavedOf(call, host);
  watchRecordsOf(host);
}

/** Whether the person has unsaved work on the page, with a tool for it or without. */
export function hasUnsavedWork(): boolean {
  catchUpWithPerson();
  return allEdited().some(
    (form) => isForSaving(form) && unsavedEdits(form).some(({ by }) => by === "person"),
  );
}

/** What leaving the page would lose: the person's work, and all that is unsaved in a form with a form tool. */
export function lostByLeaving(host: Host): UnsavedValue[] {
  catchUpWithPerson();
  return allEdited().flatMap((form) =>
    unsavedEdits(form)
      .filter(({ by }) => readers.get(form)?.declared || (by === "person" && isForSaving(form)))
      .map((edit) => describe(edit, "lost", host)),
  );
}

/** Says that the person has agreed to lose all that. The values that stay are nobody's to send. */
export function giveUpEdits(): void {
  const forms = allEdited().filter((it) => isTag(it, "form") || isForSaving(it));
  for (const edit of forms.flatMap(unsavedEdits)) edit.isGivenUp = true;
}

/** A search box or a filter is a form too. A dialog often has its buttons outside its form. */
function isForSaving(form: HTMLElement): boolean {
  if (hiddenBy(form) || isSearch(form)) return false;
  if (!isTag(form, "form")) return awaitsButton(form);
  const hasButton = controlsOf(form, SUBMITTER).some((it) => !hiddenBy(it));
  return hasButton || closest(form, DIALOG) !== undefined;
}

/** Outside a form, a choice takes effect at once, and text with no button saves itself. A side panel stays. */
function awaitsButton(field: HTMLElement): boolean {
  const isTyped = workOfPerson(field).some(({ control }) => control.isTyped);
  if (!isTyped || closest(field, 'aside, nav, [role="complementary"]')) return false;
  return [...(field.getRootNode() as ParentNode).querySelectorAll<HTMLElement>(BUTTON)].some(
    (element) => riskOf({ element, key: undefined }, field) === "sent" && !hiddenBy(element),
  );
}

function unsavedOf(call: Intent, host: Host): UnsavedValue[] {
  catchUpWithPerson();
  const values = allEdited().flatMap((form) => {
    if (unsavedEdits(form).length === 0) return [];
    const { sent = [], lost = [] } = risksIn(form, call, host);
    return [
      ...sent.map((it) => describe(it, "sent", host)),
      ...lost.map((it) => describe(it, "lost", host)),
    ];
  });
  return values.filter((it) => !call.parents.some(({ agreed }) => agreed.includes(it)));
}

function risksIn(form: HTMLElement, call: Intent, host: Host): { sent?: Edit[]; lost?: Edit[] } {
  const use = call.element?.formUse?.(call.args);
  if (use?.form === form) {
    const named = use.sets.map(([element]) => controlAt(form, element)?.element);
    const sent = use.submits ? editsAtRisk(form, "sent") : [];
    const lost = use.sets.flatMap(([element, value]) => overwrittenBy(form, element, value));
    return {
      sent: sent.filter(({ control }) => !named.includes(control.element)),
      lost: isTag(form, "form") ? lost : lost.filter((it) => !isInCalledRow(it, call, host)),
    };
  }
  const press = call.element?.pressOf?.(call.args);
  const risk = press && riskOf(press, form);
  if (risk) return { [risk]: editsAtRisk(form, risk) };
  if (!isTag(form, "form")) return {};
  const toggled = press ? toggledBy(form, press) : [];
  return { lost: [...new Set([...toggled, ...lostEdits(call, host, form)])] };
}

/** A field in a table's row often saves as the person types, or as they leave it. */
function isInCalledRow({ control }: Edit, call: Intent, host: Host): boolean {
  const stored = rowsOf(call, host).flatMap(({ fields = {} }) => Object.values(fields));
  return stored.some(
    (it) => typeof it !== "object" && String(it) === String(control.read()).trim(),
  );
}

/** An app commonly resets a form when its record changes, in whichever field. */
function lostEdits(call: Intent, host: Host, form: HTMLElement): Edit[] {
  const { kind, creates, handoff, steps = [] } = call.declared;
  const typed = unclaimedEdits(form).filter(({ by }) => by === "person");
  if (typed.length === 0 || kind === "read" || creates || handoff) return [];
  const use = call.element?.formUse?.(call.args);
  if (use?.submits === false && isTag(use.form, "form")) return [];
  // A flow that uses the form is asked about at the step that submits it.
  const owners = steps.flatMap(({ action }) => [...host.ownersOf(action)]);
  const usesForm = owners.some(({ element }) => {
    const press = element?.pressOf?.({});
    return element?.formUse?.({})?.form === form || (press && riskOf(press, form) === "sent");
  });
  if (usesForm) return [];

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
