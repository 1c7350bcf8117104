// What a call does to a form: the values that it enters are its own, and it may submit no others.
import { type Lineage, type Press, sameJson } from "../../core/host.js";
import type { UnsavedValue } from "../../core/index.js";
import { isTag } from "../control.js";
import { isWithin } from "../tree.js";
import { type Control, controlsIn, isAlike, isSearch } from "./controls.js";
import {
  allEdited,
  type Edit,
  editOf,
  isSendable,
  noteEdit,
  noteSubmission,
  unclaimedEdits,
  workOfPerson,
} from "./edits.js";
import { catchUpWithPerson, noteValues, withoutPerson } from "./person.js";
import { riskOf } from "./presses.js";
import { closeVerdict, noteSave, supersedeSave } from "./save.js";

const TOGGLE =
  '[type="checkbox"], [type="radio"], [role="checkbox"], [role="radio"], [role="switch"]';

/** The call behind a gesture. */
export interface Author {
  lineage: Lineage;
  /** Hears that the gesture has submitted a form, or tried to. */
  onSubmit: (form: HTMLFormElement) => void;
}

/** @throws if `work` submits a form with unsaved values that nobody agreed to. The app never hears of it. */
export function asAgent<Result>({ lineage, onSubmit }: Author, work: () => Result): Result {
  let refused: string[] = [];
  catchUpWithPerson();
  const result = withoutPerson(work, (form, event) => {
    onSubmit(form);
    refused = notAgreed(editsAtRisk(form, "sent"), "sent", lineage);
    if (refused.length === 0) {
      supersedeSave(form);
      return noteSubmission(form, lineage);
    }
    event.preventDefault();
    event.stopImmediatePropagation();
  });
  if (refused.length === 0) return result;
  throw new Error(
    `The form was not submitted. It holds unsaved values that the person has not agreed to send: ${refused.join(", ")}. A new call will ask them`,
  );
}

/** The names of those edits whose risk the person has not approved for this call or its parents. */
function notAgreed(edits: Edit[], risk: UnsavedValue["risk"], lineage: Lineage): string[] {
  return edits
    .filter(({ asked: { [risk]: it } }) => !lineage.some(({ agreed }) => it && agreed.includes(it)))
    .map(({ control }) => control.name);
}

/** The edits that need agreement before the whole form is sent, or lost. */
export function editsAtRisk(form: HTMLElement, risk: UnsavedValue["risk"]): Edit[] {
  return risk === "sent" ? unclaimedEdits(form).filter(isSendable) : workOfPerson(form);
}

/** Called just before a click or a key that may save with no `submit` event. */
export function notePress({ lineage }: Author, press: Press): void {
  for (const form of allEdited()) if (riskOf(press, form) === "sent") noteSave(form, lineage);
}

/** The person's work that is lost if the control gets this value. */
export function overwrittenBy(form: HTMLElement, element: Element, wanted: unknown): Edit[] {
  const work = workOfPerson(form);
  const control = work.length > 0 && !isSearch(form) && controlAt(form, element);
  // Outside a form, a choice usually takes effect at once.
  if (
    !control ||
    !(control.isTyped || control.withoutDraft || isTag(form, "form")) ||
    isHeld(wanted, control)
  )
    return [];
  return work.filter((it) => it.control.element === control.element);
}

/** The same for a click, which turns a checkbox over or picks a radio button. */
export function toggledBy(form: HTMLElement, { element, key = " " }: Press): Edit[] {
  if (key !== " " || !element.matches(TOGGLE)) return [];
  // One more box of a group adds to what the person has chosen.
  const isOn = element.matches(':checked, [aria-checked="true"]');
  const isRadio = element.matches('[type="radio"], [role="radio"]');
  return overwrittenBy(form, element, undefined).filter(({ control }) =>
    isRadio ? !isOn : isOn || !Array.isArray(control.read()),
  );
}

/** A change of case or a comma is a change, but a number may be shown in any format. */
function isHeld(wanted: unknown, { read, shown = read }: Control): boolean {
  const textOf = (value: unknown): string => [value].flat().map(String).sort().join("\n");
  if (typeof wanted === "number") return isAlike(wanted, read());
  return [read(), shown()].some((it) => textOf(it) === textOf(wanted));
}

/** The control that this element is, or is a part of. */
export function controlAt(form: HTMLElement, element: Element): Control | undefined {
  const controls = controlsIn(form);
  const name = element.getAttribute("name");
  return (
    controls.find((it) => isWithin(element, it.element)) ??
    controls.find((it) => name && it.element.getAttribute("name") === name)
  );
}

/** @throws if the person has changed the control since the call was allowed. */
export function checkOverwrite(
  { lineage }: Author,
  form: HTMLFormElement,
  element: Element,
  wanted: unknown,
): void {
  catchUpWithPerson();
  if (notAgreed(overwrittenBy(form, element, wanted), "lost", lineage).length > 0)
    throw new Error("it holds the person's unsaved change. A new call will ask them");
}

/** Gives a control the value that a call names, which makes that value the call's. */
export async function enterAs<Result>(
  { lineage }: Author,
  form: HTMLElement,
  element: Element,
  wanted: unknown,
  enter: () => Promise<Result>,
): Promise<Result> {
  catchUpWithPerson();
  closeVerdict(form);
  const control = controlAt(form, element);
  if (!control) return enter();
  const [before, earlier] = [control.read(), editOf(form, control)];
  const isTheirs = workOfPerson(form).some((it) => it === earlier);
  let isEntered = false;
  try {
    const result = await enter();
    isEntered = true;
    return result;
  } finally {
    catchUpWithPerson();
    // A change of `key` replaces the element.
    const successor = element.isConnected
      ? control
      : (controlsIn(form).find(({ name }) => name === control.name) ?? control);
    const now = successor.read();
    const latest = editOf(form, successor);
    const isWanted = latest?.isKeyed ? now === String(wanted) : isAlike(now, wanted);
    const hasPersonTyped = latest !== earlier && !isWanted;
    if (!hasPersonTyped && (isEntered || !sameJson(now, before)))
      noteEdit(form, successor, lineage, before).isAdopted = isTheirs && sameJson(now, before);
    noteValues([successor]);
  }
}

/** Performs a click or a key press, which may change values. It adds to the person's, and never takes them over. */
export function gestureAs(
  { lineage }: Author,
  form: HTMLFormElement,
  element: Element,
  gesture: () => void,
): void {
  catchUpWithPerson();
  closeVerdict(form);
  const own = controlAt(form, element);
  const before = new Map((own ? [own] : controlsIn(form)).map((it) => [it, it.read()]));
  const unclaimed = unclaimedEdits(form);
  let hasSubmitted = false;
  const noteSubmit = (): void => void (hasSubmitted = true);
  form.addEventListener("submit", noteSubmit);
  try {
    gesture();
  } finally {
    form.removeEventListener("submit", noteSubmit);
    // What changes as a form is submitted is the app's answer.
    for (const [control, value] of hasSubmitted ? [] : before) {
      if (isAlike(control.read(), value)) continue;
      const last = editOf(form, control);
      const keepsAuthor = last && control.isTyped && unclaimed.includes(last);
      noteEdit(form, control, keepsAuthor ? last.by : lineage, value);
    }
  }
}
