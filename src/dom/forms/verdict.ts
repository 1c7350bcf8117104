import { hiddenBy } from "../visibility.js";
import type { Attempt } from "./attempt.js";
import { type Errors, errorText, markedErrors, shownErrors } from "./errors.js";
import type { Layout } from "./layout.js";
import { plainErrors } from "./plainErrors.js";

/** Whether the app has closed the form, saved a record or emptied the fields. */
export function looksAccepted({ form, before }: Attempt, wasReset = false): boolean {
  // React resets a form after its action, whatever the action answered.
  const wasEmptied = !wasReset && before.filled.length > 0 && before.filled.every(isEmpty);
  return isGone(form) || wasEmptied || before.haveRecordsChanged();
}

/** Whether the app has marked a field with a new message. Nothing else is sure to be its answer. */
export function hasNewError({ form, before }: Attempt): boolean {
  if (isGone(form)) return false;
  const old = before.shown.marked;
  return [...markedErrors(form, before.shown)].some(([at, text]) => text && text !== old.get(at));
}

/**
 * All that the form holds against the attempt now, old errors included.
 *
 * @param unfilled The form before it was filled in, if the messages since then count too.
 */
export function errorsOf(
  { form, invalid, before }: Attempt,
  unfilled?: Layout,
): Errors | undefined {
  if (isGone(form)) return undefined;
  const errors: Errors = new Map([...invalid, ...markedErrors(form, before.shown)]);
  const texts = new Set(errors.values());
  for (const [at, text] of shownErrors(form, before.shown, errors)) {
    if (!errors.get(at) && !texts.has(text)) errors.set(at, text);
  }
  if (errors.size === 0) return nonEmpty(plainErrors(form, before.shown, unfilled));
  for (const [at, text] of errors)
    if (!text) errors.set(at, errorText(at) || "It is marked as invalid");
  return errors;
}

/** The errors of a form that has had its time to answer. */
export function verdictOn(
  attempt: Attempt,
  wasReset: boolean,
  unfilled?: Layout,
): Errors | "accepted" | undefined {
  const { before } = attempt;
  // An app that has saved and emptied the form may now ask for its required fields again.
  const isSaved = before.haveRecordsChanged() && before.filled.some(isEmpty);
  const isAccepted = isSaved || (looksAccepted(attempt, wasReset) && !hasNewError(attempt));
  return isAccepted ? "accepted" : errorsOf(attempt, unfilled);
}

function nonEmpty(errors: Errors): Errors | undefined {
  return errors.size > 0 ? errors : undefined;
}

function isEmpty({ value }: { value: string }): boolean {
  return value === "";
}

function isGone(form: HTMLFormElement): boolean {
  return !form.isConnected || hiddenBy(form) !== undefined;
}
