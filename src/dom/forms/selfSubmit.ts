// A code field often submits its form as soon as it is complete. That is the call's one submission.
import { isOneTimeCode } from "../codeBoxes.js";
import { isTag } from "../control.js";
import { type Field, type FieldValue } from "../drivers/field.js";
import { fieldsIn } from "../drivers/fields.js";
import { significant } from "../drivers/sameText.js";
import { defaultButtonOf } from "../formRules.js";
import { listen } from "../listen.js";
import type { Run } from "../primitives/hand.js";
import { noteSubmission } from "../unsaved/edits.js";
import { watchPage } from "../waiting.js";
import { type Attempt, noteBefore } from "./attempt.js";
import { followHandler, type Handler } from "./handler.js";
import { followAttempt, type SubmitOptions } from "./submission.js";
import { signsOfWork } from "./work.js";

const NO_EVENT =
  "The app went to work as soon as the code was complete, which counts as its submission.";

/** Either what the field gave, or a way to wait for the answer to the submission that it made. */
export type Entered<Result> = { result: Result } | { awaitAnswer: () => Promise<void> | undefined };

/** Whether the value completes the field, so that the field may submit its form. */
export function isWholeCode({ element }: Field, value: unknown): boolean {
  if (!isTag(element, "input") || value === "") return false;
  return isOneTimeCode(element) || element.maxLength === String(value).length;
}

/** Enters a code, and stops as soon as the app submits it. The app may empty the field from then on. */
export async function enterCode<Result>(
  options: Omit<SubmitOptions, "origin">,
  field: Field,
  code: FieldValue,
  enter: (run: Run) => Promise<Result>,
): Promise<Entered<Result>> {
  const { host, form, run, submitting, warn } = options;
  const origin = field.element;
  const handler: Handler = { isPending: false };
  const submitted = new AbortController();
  let before = noteBefore(host, form);
  let submitEvent: Event | undefined;
  let unwrap: (() => void) | undefined;
  let isRefused = false;

  // An `onComplete` may call the app's handler with no event. With other fields to send, it is only a check.
  const isAllToSend =
    isOneTimeCode(origin) && fieldsIn(form).filter(({ kind }) => kind !== "check").length === 1;
  const isLocked = (): boolean => defaultButtonOf(form, form)?.matches(":disabled") === true;
  const wasLocked = isLocked();

  function isAtWork(): boolean {
    if (submitting.hasSent() || !form.isConnected) return true;
    if (significant(String(field.read())) !== significant(String(code))) return false;
    // A drawn caret blinks without end, as a spinner turns.
    const signs = signsOfWork(form).filter((it) => !before.work.includes(it) && !("effect" in it));
    return signs.length > 0 || (isLocked() && !wasLocked);
  }

  function look(): void {
    if (isAllToSend && !isRefused && isAtWork()) submitted.abort();
  }

  function onSubmit(event: Event): void {
    if (isRefused) {
      // The old code is being put back, and nobody asked to send that.
      event.preventDefault();
      return event.stopImmediatePropagation();
    }
    if (submitted.signal.aborted) return;
    submitting.begin();
    [before, submitEvent, unwrap] = [noteBefore(host, form), event, followHandler(form, handler)];
    submitted.abort();
  }

  function onRefusal(): void {
    look();
    submitted.signal.throwIfAborted();
    isRefused = true;
  }

  if (isAllToSend) submitting.begin();
  // Safari has `AbortSignal.any` only since 17.4.
  const entering = new AbortController();
  const stops = [
    listen([form], ["submit"], onSubmit),
    watchPage(form, look),
    listen([run.signal, submitted.signal], ["abort"], ({ target }) =>
      entering.abort((target as AbortSignal).reason),
    ),
  ];
  try {
    run.signal.throwIfAborted();
    const result = await enter({ ...run, signal: entering.signal, onRefusal });
    look();
    if (!submitted.signal.aborted) return { result };
  } catch (thrown) {
    if (!submitted.signal.aborted || thrown !== submitted.signal.reason) throw thrown;
  } finally {
    for (const stop of stops) stop();
    unwrap?.();
  }

  noteSubmission(form, run.author.lineage);
  if (!submitEvent) warn?.(NO_EVENT);
  const isNative = submitEvent?.defaultPrevented === false;
  const attempt: Attempt = {
    form,
    origin,
    blocked: undefined,
    invalid: new Map(),
    isNative,
    handler,
    before,
    since: {},
  };
  return { awaitAnswer: () => followAttempt({ ...options, origin }, attempt) };
}
