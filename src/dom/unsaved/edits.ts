// Who changed each of a form's values, and whether that change has been saved. A value that nobody
// edited is the app's own: it was loaded or derived, and counts as saved.
import { type Lineage, sameJson } from "../../core/host.js";
import type { UnsavedValue } from "../../core/index.js";
import { type Control, controlsIn, isAlike, POPUP, type Value } from "./controls.js";

/** One control's latest change. Each further change is a new object, so an approval is for one. */
export interface Edit {
  control: Control;
  by: Lineage | "person";
  /** What was entered, and what the app made of it at once. Any other value is the app's. */
  values: Value[];
  /** What the control held before its first edit, if that was seen. */
  original: Value | undefined;
  /** The submissions since then, oldest first. */
  sendings: readonly Sending[];
  /** It came from the person's keys, so even its punctuation is theirs. */
  isKeyed?: boolean;
  /** A call has named the very value that the person had entered, which is still their work. */
  isAdopted?: boolean;
  /** The person has agreed to lose it. */
  isGivenUp?: boolean;
  /** What a prompt says of it. */
  asked: Partial<Record<UnsavedValue["risk"], UnsavedValue>>;
}

interface Sending {
  edit: Edit;
  value: Value;
  by: Submitter;
}

type Submitter = Lineage | { hasSaved: () => boolean };

const editsByForm = new Map<HTMLElement, Edit[]>();

/** The edited forms on the page, and the edited fields that are in no form. */
export function allEdited(): HTMLElement[] {
  for (const form of editsByForm.keys()) if (!form.isConnected) editsByForm.delete(form);
  return [...editsByForm.keys()];
}

/** The edits whose values the form still holds. */
function editsOf(form: HTMLElement): Edit[] {
  let controls: Control[] | undefined;
  return (editsByForm.get(form) ?? []).filter((edit) => {
    const { element, name } = edit.control;
    // A field that was unmounted may come back with its value, as it does in a form with tabs.
    if (!element.isConnected) {
      controls ??= controlsIn(form);
      const successor = controls.find((it) => it.name === name);
      // A search box that left with its popup was never a value of the form.
      if (!successor && element.closest(POPUP)) return false;
      edit.control = successor ?? unmounted(edit);
    }
    return holds(edit, edit.control.read());
  });
}

/** A form library may keep the value of a field that has left the page, and send it. */
function unmounted({ control, values: [entered = ""] }: Edit): Control {
  // An input remembers its text, while a widget can be read only on the page.
  return control.isTyped ? control : { ...control, read: () => entered, shown: () => entered };
}

export function holds({ values }: Edit, value: Value | undefined): boolean {
  return values.some((it) => isAlike(it, value));
}

export function editOf(form: HTMLElement, { element, name }: Control): Edit | undefined {
  return editsByForm
    .get(form)
    ?.find(({ control: it }) =>
      it.element.isConnected ? it.element === element : it.name === name,
    );
}

/** @param before What the control held until now, if that was seen. */
export function noteEdit(
  form: HTMLElement,
  control: Control,
  by: Edit["by"],
  before: Value | undefined,
): Edit {
  const last = editOf(form, control);
  const goesOn = last && (before === undefined || holds(last, before));
  const { original, sendings } = goesOn ? last : { original: before, sendings: [] };
  const edit = { control, by, values: [control.read()], original, sendings, asked: {} };
  if (!editsByForm.has(form)) allEdited();
  editsByForm.set(form, [...(editsByForm.get(form) ?? []).filter((it) => it !== last), edit]);
  return edit;
}

export function noteSubmission(form: HTMLElement, by: Submitter): void {
  for (const edit of unsavedEdits(form).filter(isSendable))
    edit.sendings = [
      ...edit.sendings,
      { edit, value: (edit.control.withoutDraft ?? edit.control.read)(), by },
    ];
}

/** For a form that now shows another record. A choice may be the same there by chance. */
export function forgetChoices(form: HTMLElement): void {
  editsByForm.set(
    form,
    editsOf(form).filter(({ control }) => control.isTyped && control.element.isConnected),
  );
}

/**
 * The one place that says whether a submission has saved. It reads the call's entry each time, so a
 * late result changes the answer. A live call has no answer yet.
 */
function hasSaved({ by }: Sending): boolean | undefined {
  if ("hasSaved" in by) return by.hasSaved();
  const [own, ...flows] = by;
  // A later step that fails takes nothing away from a save.
  const hasFlowFailed = flows.some(
    (it) => isOk(it) === false && it.entry.info.receipt?.error?.code !== "STEP_FAILED",
  );
  return hasFlowFailed ? false : own && isOk(own);
}

export function isOk({ entry: { info } }: Lineage[number]): boolean | undefined {
  return info.late?.ok ?? info.receipt?.ok;
}

export function unsavedEdits(form: HTMLElement): Edit[] {
  return editsOf(form).filter((edit) => {
    const saved = edit.sendings.findLast(hasSaved);
    return saved?.edit !== edit && !sameJson(edit.control.read(), saved?.value ?? edit.original);
  });
}

/** Whether a submit would send anything of the edit. */
export function isSendable({ control, sendings, original }: Edit): boolean {
  const value = control.withoutDraft?.();
  if (value === undefined || sameJson(value, control.read())) return true;
  return !sameJson(value, sendings.findLast(hasSaved)?.value ?? original);
}

/** What the control held when it was last loaded or saved. */
export function savedValueOf(form: HTMLElement, control: Control): Value | undefined {
  const edit = editOf(form, control);
  if (!edit || !holds(edit, control.read())) return control.read();
  return edit.sendings.findLast(hasSaved)?.value ?? edit.original;
}

/** The unsaved edits that no call may send unasked: all but those of calls that have not failed. */
export function unclaimedEdits(form: HTMLElement): Edit[] {
  return unsavedEdits(form).filter((edit) => {
    const { by, isGivenUp, sendings } = edit;
    const isOnItsWay = sendings.some((it) => it.edit === edit && hasSaved(it) === undefined);
    return !isOnItsWay && (by === "person" || isGivenUp || by.some((it) => isOk(it) === false));
  });
}

/** The person's unsaved work, apart from what they have agreed to lose. An emptied field holds none. */
export function workOfPerson(form: HTMLElement): Edit[] {
  return unsavedEdits(form).filter(
    ({ by, isAdopted, isGivenUp, control }) =>
      (by === "person" || isAdopted) && !isGivenUp && String(control.read()) !== "",
  );
}
