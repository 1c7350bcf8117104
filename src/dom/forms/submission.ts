import { type Host, Rejection } from "../../core/host.js";
import type { Timeouts } from "../../core/index.js";
import { quote } from "../drivers/refusal.js";
import type { Run } from "../primitives/hand.js";
import { type Attempt, catchAttempt } from "./attempt.js";
import { awaitAnswer } from "./awaitAnswer.js";
import { type Errors, listErrors } from "./errors.js";
import type { Layout } from "./layout.js";
import { doubtfulTexts, haltingErrors } from "./plainErrors.js";
import { errorsOf, hasNewError, verdictOn } from "./verdict.js";

export interface SubmitOptions {
  host: Host;
  form: HTMLFormElement;
  /** What the gesture clicks, or presses a key in. */
  origin: HTMLElement;
  run: Run;
  timeouts: Timeouts;
  hasExpect: boolean;
  /** A form tool's name for a field. With it, a rejection is `FORM_INVALID`. */
  nameOf?: (field: Element) => string;
  /** The form as it was before a form tool filled it in. */
  unfilled?: Layout;
  /** Adds a warning to the receipt. A read has none, since it has no effect to confirm. */
  warn: ((warning: string) => void) | undefined;
}

export interface Submission {
  /** Resolves once the app has answered, and rejects with a `Rejection` if it has errors. */
  answered: Promise<void>;
  /** Looks again, for errors that come while the call waits for its expectation. */
  rejection: (isLastLook: boolean) => Rejection | undefined;
}

export const NOT_SUBMITTED = "The form was not submitted.";
const REJECTED = "The app rejected the form.";
const HALTED = "The app seems to have rejected the form, whose button stays disabled.";
const UNCONFIRMED = "It was submitted, but the app may still reject it.";

/**
 * Performs a gesture that may submit the form. If it does, follows the submission to its answer.
 *
 * @throws a `Rejection` if the browser did not submit the form.
 */
export function followSubmission(
  options: SubmitOptions,
  gesture: () => void,
): Submission | undefined {
  const { host, form, origin, nameOf } = options;
  const attempt = catchAttempt(host, form, origin, gesture);
  if (attempt?.blocked) throw rejectionOf(NOT_SUBMITTED, attempt.blocked, nameOf);
  if (!attempt || attempt.isNative) return undefined;
  return {
    answered: answerTo(attempt, options),
    rejection(isLastLook) {
      const errors = (isLastLook || hasNewError(attempt)) && errorsOf(attempt, options.unfilled);
      return errors ? rejectionOf(REJECTED, errors, nameOf) : undefined;
    },
  };
}

async function answerTo(attempt: Attempt, options: SubmitOptions): Promise<void> {
  const { host, run, timeouts, hasExpect, nameOf, unfilled, warn } = options;
  const isFormTool = nameOf !== undefined;
  const hadErrors = attempt.before.shown.marked.size + attempt.invalid.size > 0;
  const input = { timeouts, isFormTool, hasExpect, hadErrors };
  const { needsVerdict, wasReset, work } = await awaitAnswer(attempt, run, host, input);
  if (!needsVerdict) return;

  // A message from before the submission did not stop an app that went to work.
  const earlier = work === "none" && !hasExpect ? unfilled : undefined;
  const verdict = verdictOn(attempt, wasReset, earlier);
  if (verdict instanceof Map) throw rejectionOf(REJECTED, verdict, nameOf);
  if (attempt.handler.failure) throw attempt.handler.failure.reason;
  if (verdict === "accepted" || hasExpect) return;

  const halting = work === "halted" && haltingErrors(attempt.form, attempt.before.shown);
  if (halting && halting.size > 0) throw rejectionOf(HALTED, halting, nameOf);

  const texts = doubtfulTexts(attempt.form, earlier ?? attempt.before.shown);
  if (texts.length > 0) warn?.(`The form shows ${quote(texts)}, which may be an error.`);
  else if (work === "unfinished") warn?.(`The form still looks busy. ${UNCONFIRMED}`);
  else if (work === "none" && isFormTool) warn?.(`The form showed no answer. ${UNCONFIRMED}`);
}

export function rejectionOf(
  headline: string,
  errors: Errors,
  nameOf: SubmitOptions["nameOf"],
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
    Object.fromEntries(fields.map(([at, text]) => [nameOf(at), text])),
  );
}
