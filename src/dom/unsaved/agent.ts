// What a call does to a form: the values that it enters are its own, and it may submit no others.
import { type Lineage, sameJson } from "../../core/host.js";
import { isWithin } from "../tree.js";
import { type Control, controlsIn, isAlike } from "./controls.js";
import { editOf, isSendable, noteEdit, noteSubmission, unclaimedEdits } from "./edits.js";
import { catchUpWithPerson, noteValues, withoutPerson } from "./person.js";
import { closeVerdict, stopWatchingToasts } from "./personSubmit.js";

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
    refused = unclaimedEdits(form)
      .filter(isSendable)
      .filter(({ asked: { sent } }) => !lineage.some(({ agreed }) => sent && agreed.includes(sent)))
      .map(({ control }) => control.name);
    if (refused.length === 0) {
      stopWatchingToasts(form);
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

/** The control that this element is, or is a part of. */
export function controlAt(form: HTMLFormElement, element: Element): Control | undefined {
  const controls = controlsIn(form);
  const name = element.getAttribute("name");
  return (
    controls.find((it) => isWithin(element, it.element)) ??
    controls.find((it) => name && it.element.getAttribute("name") === name)
  );
}

/** Gives a control the value that a call names, which makes that value the call's. */
export async function enterAs<Result>(
  { lineage }: Author,
  form: HTMLFormElement,
  element: Element,
  wanted: unknown,
  enter: () => Promise<Result>,
): Promise<Result> {
  catchUpWithPerson();
  closeVerdict(form);
  const control = controlAt(form, element);
  if (!control) return enter();
  const [before, earlier] = [control.read(), editOf(form, control)];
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
    const hasPersonTyped = editOf(form, successor) !== earlier && !isAlike(now, wanted);
    if (!hasPersonTyped && (isEntered || !sameJson(now, before)))
      noteEdit(form, successor, lineage, before);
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
