import {
  type FormSign,
  type Host,
  messageOf,
  RefusedSave,
  Rejection,
  type Submitting,
} from "../../core/host.js";
import type { Timeouts } from "../../core/index.js";
import { quote } from "../drivers/refusal.js";
import { listen } from "../listen.js";
import type { Run } from "../primitives/hand.js";
import { noteToasts } from "../toasts.js";
import { type Attempt, catchAttempt, toastsOf } from "./attempt.js";
import { type Answer, awaitAnswer } from "./awaitAnswer.js";
import { type Errors, listErrors, markedErrors } from "./errors.js";
import type { Layout } from "./layout.js";
import { doubtfulTexts } from "./plainErrors.js";
import { signOf } from "./signs.js";
import {
  errorsOf,
  hasNewError,
  looksAccepted,
  noteRefusal,
  overruledErrors,
  showsAcceptance,
} from "./verdict.js";

export interface SubmitOptions {
  host: Host;
  form: HTMLFormElement;
  /** What the gesture clicks, or presses a key in. */
  origin: HTMLElement;
  run: Run;
  submitting: Submitting;
  timeouts: Timeouts;
  hasExpect: boolean;
  /** A form tool's name for a field. With it, a rejection is `FORM_INVALID`. */
  nameOf?: (field: Element) => string;
  /** The form as it was before a form tool filled it in. */
  unfilled?: Layout;
  /** Adds a warning to the receipt. A read has none, since it has no effect to confirm. */
  warn: ((warning: string) => void) | undefined;
}

export const NOT_SUBMITTED = "The form was not submitted.";
const REJECTED = "The app rejected the form.";
const MAYBE_SAVED =
  "The form showed these errors before the server answered with a success, so it may have been saved all the same.";
const UNCONFIRMED = "It was submitted, but the app may still reject it.";

const stopFollowing = new WeakMap<HTMLFormElement, () => void>();

/**
 * Performs a gesture that may submit the form. If it does, the promise resolves once the app has
 * answered or has sent a request, and rejects with a `Rejection` if the form has errors.
 *
 * @throws a `Rejection` if the browser did not submit the form.
 */
export function followSubmission(
  options: SubmitOptions,
  gesture: () => void,
): Promise<void> | undefined {
  const { host, form, origin, submitting } = options;
  const attempt = catchAttempt(host, form, origin, gesture, submitting.begin);
  return attempt && followAttempt(options, attempt);
}

/** The same for an attempt that has just been made. */
export function followAttempt(options: SubmitOptions, attempt: Attempt): Promise<void> | undefined {
  const { host, form, run, submitting, timeouts, hasExpect, nameOf } = options;
  if (attempt.blocked) throw rejectionOf(NOT_SUBMITTED, attempt.blocked, nameOf);
  if (attempt.isNative) return undefined;

  const { before, since } = attempt;
  const hadErrors = before.shown.marked.size + attempt.invalid.size > 0;
  const input = { timeouts, isFormTool: nameOf !== undefined, hasExpect, hadErrors };
  const sign = (): FormSign => (submitting.hasSent() && !since.reply ? "sent" : signOf(attempt));
  const wait = (signal: AbortSignal): Promise<Answer> =>
    awaitAnswer(form, sign, { ui: run.ui, signal }, host, { ...input, reply: since.reply });

  followForm(attempt, run);
  submitting.follow({
    form,
    noteAnswer() {
      if (since.answer) return;
      since.answer = {
        wasOptimistic: looksAccepted(attempt),
        marked: markedErrors(form, before.shown),
      };
      // Other calls have run in the meantime, and their toasts are not this form's.
      before.toasts = noteToasts();
    },
    isAtWork: () => ["busy", "disabled", "working"].includes(signOf(attempt)),
    hasThrown: (thrown) => attempt.handler.failure?.reason === thrown,
    awaitAnswer(reply, status, done) {
      const waiting = new AbortController();
      since.reply = reply;
      since.status = status;
      wait(waiting.signal)
        .then((answer) => waiting.signal.aborted || done(judge(attempt, answer, options)))
        .catch((thrown: unknown) => waiting.signal.aborted || host.report(thrown));
      return () => waiting.abort();
    },
    rejection(isLastLook) {
      // Until the server has answered, the form shows at most what the app expects.
      if (submitting.hasSent() && (submitting.isPending() || !since.reply)) return undefined;
      const errors = (isLastLook || hasNewError(attempt)) && errorsOf(attempt, options.unfilled);
      return errors ? rejectionOf(REJECTED, errors, nameOf) : undefined;
    },
  });

  return wait(run.signal).then((answer) => {
    if (submitting.hasSent()) return;
    const { failure } = attempt.handler;
    const rejection = judge(attempt, answer, failure ? { ...options, warn: undefined } : options);
    if (rejection) throw rejection;
    if (failure) throw failure.reason;
  });
}

/** Keeps `since` up to date. A late result needs it too, so only the form's next attempt ends this. */
function followForm({ form, since }: Attempt, { ui }: Run): void {
  stopFollowing.get(form)?.();
  const stop = listen([form], ["reset", "input"], ({ type, isTrusted }) => {
    if (type === "reset") since.resetBy = since.isActionPending ? "react" : "app";
    else if (isTrusted) since.isEdited = true;
  });
  stopFollowing.set(form, stop);
  since.isActionPending = ui !== undefined;
  // React reports the commit only once a form action has finished.
  ui?.whenCommitted(() => (since.isActionPending = false));
}

/** Reads a form that has had its time to answer. What is not sure enough to fail it becomes a warning. */
function judge(
  attempt: Attempt,
  { needsVerdict, work }: Answer,
  { hasExpect, nameOf, unfilled, warn }: SubmitOptions,
): Rejection | undefined {
  const { form, handler, before, since } = attempt;
  const { reply } = since;
  noteRefusal(attempt);
  const toasts = toastsOf(attempt);
  function doubt(texts: string[]): undefined {
    if (texts.length > 0) warn?.(`The page shows ${quote(texts)}, which may be an error.`);
  }
  const overruled = overruledErrors(attempt);
  if (overruled.size > 0)
    warn?.(
      `The app saved a value that the form marks as invalid. ${listErrors(overruled, nameOf)}`,
    );
  // After a save that the server has accepted, an expectation outranks the weaker signs.
  const isAccepted = showsAcceptance(attempt) || (hasExpect && reply === "saved");
  if (!needsVerdict || (isAccepted && !hasNewError(attempt))) return doubt(toasts.errors);

  // A message from before the submission did not stop an app that went to work.
  const earlier = work === "none" && !hasExpect && reply !== "saved" ? unfilled : undefined;
  const errors = errorsOf(attempt, earlier);
  if (errors) {
    const areOlder = [...errors].every(([at, text]) => since.answer?.marked.get(at) === text);
    if (reply === "saved" && areOlder) warn?.(MAYBE_SAVED);
    return rejectionOf(REJECTED, errors, nameOf);
  }
  if (hasExpect && reply !== "refused") return undefined;
  if (toasts.errors.length > 0)
    return new RefusedSave(`The page shows ${quote(toasts.errors)}`, toasts.errors.join(" · "));
  if (reply === "refused") return undefined;
  // An error inside a 200 is often thrown by the client.
  const thrown = handler.failure && messageOf(handler.failure.reason);
  if (reply && thrown !== undefined) return new RefusedSave(thrown, thrown);

  const texts = [...doubtfulTexts(form, earlier ?? before.shown), ...toasts.doubtful];
  if (texts.length > 0 || reply === "saved" || work === "finished") return doubt(texts);
  if (work !== "none") warn?.(`The form still looks busy. ${UNCONFIRMED}`);
  else if (nameOf && !reply) warn?.(`The form showed no answer. ${UNCONFIRMED}`);
  return undefined;
}

/** `shown` leaves out those of `errors` that are in our words, and not in the page's. */
export function rejectionOf(
  headline: string,
  errors: Errors,
  nameOf: SubmitOptions["nameOf"],
  shown = errors,
): Rejection {
  if (!nameOf) return new Rejection(`${headline} ${listErrors(errors)}`);
  // The buttons of a radio group, or a widget and its hidden input, are one field.
  const firstOf = new Map(
    [...errors.keys()].reverse().map((at) => [at.matches("form") ? "" : nameOf(at), at]),
  );
  const kept = new Set(firstOf.values());
  const distinct = new Map([...errors].filter(([at]) => kept.has(at)));
  const fields = [...distinct].filter(([at]) => !at.matches("form"));
  return new Rejection(
    `${headline} ${listErrors(distinct, nameOf)}`,
    [...new Set(shown.values())].join(" · "),
    Object.fromEntries(fields.map(([at, text]) => [nameOf(at), text])),
  );
}
