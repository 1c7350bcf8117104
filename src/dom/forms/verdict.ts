import { isPasswordField } from "../control.js";
import { hasNewSuccess } from "../toasts.js";
import { isAlike } from "../unsaved/controls.js";
import { hiddenBy } from "../visibility.js";
import type { Attempt } from "./attempt.js";
import { descriptionOf, type Errors, markedErrors, shownErrors } from "./errors.js";
import type { Layout } from "./layout.js";
import { plainErrors, redErrors } from "./plainErrors.js";

/** For each form, the status that its errors came with. An answer with another does not repeat them. */
const statusOfErrors = new WeakMap<HTMLFormElement, number>();

export function noteRefusal(attempt: Attempt): void {
  const { form, before, since } = attempt;
  const hasOnlyOld =
    statusOfErrors.has(form) && before.shown.marked.size > 0 && !hasNewError(attempt);
  if (since.status !== undefined && !hasOnlyOld) statusOfErrors.set(form, since.status);
}

/** Whether the app has closed the form, saved a record or emptied the fields. */
export function looksAccepted(attempt: Attempt): boolean {
  return isGone(attempt.form) || wasEmptied(attempt) || attempt.before.haveRecordsChanged();
}

/** The same, unless the server has said otherwise, or the app did that before it had an answer. */
export function showsAcceptance(attempt: Attempt): boolean {
  const { reply, answer } = attempt.since;
  return reply !== "refused" && !answer?.wasOptimistic && looksAccepted(attempt);
}

/** Whether the app has marked a field with a new message. Nothing else is sure to be its answer. */
export function hasNewError(attempt: Attempt): boolean {
  const { form, before } = attempt;
  if (hasMovedOn(attempt)) return false;
  return [...markedErrors(form, before.shown)].some(
    ([at, text]) =>
      text &&
      text !== before.shown.marked.get(at) &&
      !asksAgain(attempt, at) &&
      !isSavedAnyway(attempt, at, text),
  );
}

/** The marks that did not keep the app from saving, as those of a library that has no say in the submit. */
export function overruledErrors(attempt: Attempt): Errors {
  const marked = markedErrors(attempt.form, attempt.before.shown);
  return new Map([...marked].filter(([at, text]) => isSavedAnyway(attempt, at, text)));
}

function isSavedAnyway({ form, before, since }: Attempt, at: Element, text: string): boolean {
  // A mark that came with the server's answer is that answer.
  if (since.reply === "refused" || (since.answer && since.answer.marked.get(at) !== text))
    return false;
  const { value } = at as HTMLInputElement;
  const isStored = Boolean(value) && before.newValues().some((it) => isAlike(it, value));
  return isStored || hasNewSuccess(before.toasts, form);
}

/**
 * All that the form holds against the attempt now, old errors included.
 *
 * @param unfilled The form before it was filled in, if the messages since then count too.
 */
export function errorsOf(attempt: Attempt, unfilled?: Layout): Errors | undefined {
  const { form, invalid, before, since } = attempt;
  if (hasMovedOn(attempt)) return undefined;
  const errors: Errors = new Map([...invalid, ...markedErrors(form, before.shown)]);
  const texts = new Set(errors.values());
  for (const [at, text] of shownErrors(form, before.shown, errors)) {
    if (!errors.get(at) && !texts.has(text)) errors.set(at, text);
  }
  for (const [at, text] of errors)
    if (!text) errors.set(at, descriptionOf(at) || "It is marked as invalid");
  const guess = since.reply === "saved" ? redErrors : plainErrors;
  const all = errors.size > 0 ? errors : guess(form, before.shown, unfilled);
  // Ant Design keeps a server's error on a field until that field is changed.
  const isLeftOver = (at: Element, text: string): boolean =>
    (since.reply === "saved" || since.reply === "refused") &&
    (statusOfErrors.get(form) ?? since.status) !== since.status &&
    before.shown.marked.get(at) === text;
  const overruled = overruledErrors(attempt);
  const own = [...all].filter(
    ([at, text]) => !asksAgain(attempt, at) && !isLeftOver(at, text) && !overruled.has(at),
  );
  return own.length > 0 ? new Map(own) : undefined;
}

/** Whether the form's errors can no longer be about the values that were submitted. */
function hasMovedOn({ form, since }: Attempt): boolean {
  return isGone(form) || Boolean(since.isEdited);
}

/** An app that has saved and emptied the form may now ask for its required fields again. */
function asksAgain(attempt: Attempt, at: Element): boolean {
  const { form, before, since } = attempt;
  if (since.reply === "refused") return false;
  if (before.filled.some(isEmpty) && before.haveRecordsChanged()) return true;
  if (since.reply !== "saved" || since.resetBy === "react" || at === form) return false;
  // A password is also emptied when it was wrong.
  const isCleared = before.filled.some((it) => it === at && isEmpty(it) && !isPasswordField(it));
  return isCleared || wasEmptied(attempt);
}

function wasEmptied({ before: { filled }, since }: Attempt): boolean {
  return since.resetBy !== "react" && filled.length > 0 && filled.every(isEmpty);
}

function isEmpty({ value }: { value: string }): boolean {
  return value === "";
}

function isGone(form: HTMLFormElement): boolean {
  return !form.isConnected || hiddenBy(form) !== undefined;
}
