import type { CallContext } from "./call.types.js";
import type { ErrorCode, ReceiptError } from "./receipt.js";
import { isFinal, LOST, type Refusal } from "./refusal.js";

const LOOK_FIRST = "Read the page before trying again.";

/** The other codes come with their whole error, from the part of the library that knows the cause. */
export type ChartCode = Exclude<ErrorCode, "FORM_INVALID" | "ROWS_FAILED">;

type Explanation = (
  context: CallContext,
  cause?: string,
  status?: number,
) => (string | undefined)[];

const MAY_TAKE_EFFECT = "Its outcome is unknown: it may still take effect.";

function aboutRetry(status: number | undefined): string {
  if (status === undefined)
    return "The same call will fail again unless that cause goes away, so tell the person.";
  return isFinal(status)
    ? "The same call would be refused again, so do not repeat it."
    : `This may be temporary, so a second try could work. ${LOOK_FIRST}`;
}

// A time-out has no cause to quote, so each `??` below is the wording for one.
const explanations: Record<ChartCode, Explanation> = {
  LIMIT_EXCEEDED: (_, cause) => [cause],
  CALL_ID_CONFLICT: (_, cause) => [cause, "Use a new callId."],
  ACTION_NOT_FOUND: (_, cause) => [cause, "Call read_page to see what the page has now."],
  ACTION_UNAVAILABLE: ({ action }, cause) => [
    `"${action.id}" is unavailable: ${cause ?? "no reason was given"}`,
    "Try again only after that has changed.",
  ],
  APPROVAL_STALE: (_, cause) => [cause, "Nothing ran. Call again to ask for a new approval."],
  INVALID_PARAMS: ({ timeouts }, cause) => [
    cause ?? `Validation did not finish within ${timeouts.run} ms`,
    "Correct the arguments and call again.",
  ],
  PERMISSION_DENIED: ({ timeouts }, cause) => [
    `Denied: ${cause ?? `the policy did not answer within ${timeouts.run} ms`}`,
    "Tell the person instead of trying again.",
  ],
  CONFIRMATION_DECLINED: (_, cause) => [
    cause ? `The person declined: ${cause}` : "The person declined",
    "Do not try again unless they ask.",
  ],
  CONFIRMATION_TIMEOUT: ({ timeouts }) => [
    `Nobody answered the prompt within ${timeouts.confirm} ms`,
    "Ask the person whether to go on.",
  ],
  EXECUTION_FAILED: (_, cause, status) => [`The action threw: ${cause}`, aboutRetry(status)],
  EXECUTION_TIMEOUT: ({ timeouts, progress }) => [
    `The action did not ${progress ? `get past ${progress.done} of ${progress.total}` : "finish"} within ${timeouts.run} ms`,
    MAY_TAKE_EFFECT,
    LOOK_FIRST,
  ],
  STEP_FAILED: (_, cause) => [cause, "Earlier steps were not undone."],
  EXPECTATION_FAILED: ({ expect, ran, timeouts }, cause) => [
    `${ran ? "The action ran, but " : ""}"${expect}" was not seen to hold${cause ? `: ${cause}` : ""}`,
    cause ? undefined : `The wait ended after ${timeouts.expect} ms`,
    "Do not report success.",
    LOOK_FIRST,
  ],
  OUTCOME_FAILED: (_, cause, status) => [
    `The action ran, but its change was rejected: ${cause}`,
    "Do not report success.",
    aboutRetry(status),
  ],
  OUTCOME_UNKNOWN: ({ timeouts }, cause, status) => [
    `The action ran, but ${status === LOST ? "no answer came: " : ""}${cause ?? `its change was not confirmed within ${timeouts.outcome} ms`}`,
    MAY_TAKE_EFFECT,
    LOOK_FIRST,
  ],
  CANCELLED: ({ ran }) =>
    ran
      ? ["The call was cancelled after the action had started.", MAY_TAKE_EFFECT, LOOK_FIRST]
      : ["The call was cancelled before the action ran."],
};

export const CHART_CODES = Object.keys(explanations) as ChartCode[];

/** An error's message: its cause, then what the caller should do next. */
export function explain(
  code: ChartCode,
  context: CallContext,
  cause?: string,
  status?: number,
): string {
  return toMessage(explanations[code](context, cause, status));
}

/** For a refused POST whose change the page keeps. It may be the save, or a log entry or a query. */
export function explainUnsure({ detail, status, isUnsure }: Refusal): ReceiptError | undefined {
  if (!isUnsure || status === LOST) return undefined;
  const message = toMessage([
    `The action ran and the page shows its change, but ${detail}`,
    "That request may have been the save, or may have had nothing to do with it.",
    "Do not report the change as saved.",
    aboutRetry(status),
  ]);
  return { code: "OUTCOME_FAILED", message };
}

export function explainCrash(cause: string): string {
  return toMessage([
    `The app crashed after the action had started: ${cause}`,
    "Do not report success.",
    LOOK_FIRST,
  ]);
}

export function toMessage(sentences: (string | undefined)[]): string {
  return sentences
    .filter((sentence) => sentence !== undefined)
    .map((sentence) => (/[.!?。！？]$/.test(sentence) ? sentence : `${sentence}.`))
    .join(" ");
}
