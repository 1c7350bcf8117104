import type { Json, JsonObject } from "./json.js";
import type { Redirect } from "./newPage.js";
import type {
  Changes,
  ReceiptAction,
  ReceiptError,
  ReceiptExtras,
  ReceiptFacts,
  StepResult,
} from "./receipt.js";
import type { Cause, Refusal } from "./refusal.js";
import type { Timeouts } from "./timeouts.js";
import type { Grounds } from "./verdict.js";

/**
 * The top-level states of `callMachine`.
 *
 * @example
 * const states: CallState[] = call.timeline.map(({ state }) => state);
 */
export type CallState =
  | "queued"
  | "lookup"
  | "validate"
  | "policy"
  | "confirm"
  | "run"
  | "awaitExpect"
  | "diff"
  | "succeeded"
  | "failed";

/**
 * The actions that the chart names and `callMachine.provide({ actions })` implements.
 *
 * @example
 * const effect: CallEffect = "askPolicy";
 */
export type CallEffect =
  | "enqueue"
  | "lookUp"
  | "validate"
  | "askPolicy"
  | "askPerson"
  | "validateEdit"
  | "closePrompt"
  | "snapshotPage"
  | "watchRun"
  | "run"
  | "closeRequests"
  | "runFlow"
  | "abortRun"
  | "awaitCommit"
  | "watchPage"
  | "stopWatching"
  | "check"
  | "checkAtDeadline"
  | "diffPage";

/**
 * The effects that a call names only if `lookup.found` has announced one of its `features`.
 *
 * @example
 * const effect: FeatureEffect = "awaitOutcome";
 */
export type FeatureEffect =
  | "matchRows"
  | "fetchRows"
  | "runRows"
  | "handOff"
  | "askOutcome"
  | "awaitOutcome"
  | "awaitWrites"
  | "releaseQueue";

/** What sets a call apart from a plain one. */
export interface CallFeatures extends Pick<ReceiptFacts, "onSuccess"> {
  /** Its rows are on a server. */
  fetches?: boolean;
  isMany?: boolean;
  /** It is one of many rows, and looks only at its own record. */
  isRow?: boolean;
  isHandoff?: boolean;
  hasOutcome?: boolean;
  /** It is a read, and a write that was called before it has yet to end. */
  isBehindWrites?: boolean;
}

/**
 * What an actor of `callMachine` starts with. The arguments stay outside the actor.
 *
 * @example
 * const input: CallInput = { callId: "1", actionId: "save" };
 */
export interface CallInput {
  callId: string;
  actionId: string;
  /** @default "app" */
  caller?: string;
  /** For a step, the `callId` of its flow. */
  flowCallId?: string;
  timeouts?: Partial<Timeouts>;
}

/** `"unknown"` is for a check that reads `data`, or whose `true` came too late to tell. */
export type Baseline = "met" | "unmet" | "unknown";

export interface Failure {
  error: ReceiptError;
  /** The cause of `error` alone, without its advice. Most time-outs have none. */
  cause: string | undefined;
  /** The app's or the server's own words in that cause. Only these are shown to the person. */
  appReason?: string | undefined;
  /** Whether `error` is about a refused request that may not have been the save. */
  isUnsure?: boolean;
}

/**
 * The facts that steer a call. They are all JSON, and all masked.
 *
 * @example
 * const { ran, problem }: CallContext = call.actor.getSnapshot().context;
 */
export interface CallContext extends ReceiptFacts, CallFeatures, Partial<Failure> {
  callId: string;
  caller: string;
  flowCallId?: string;
  timeouts: Timeouts;
  isFlow: boolean;
  /** Whether the action is declared to change something. */
  isWrite?: boolean;
  /** Whether the page had time to change since `lookup`, because a stage was asynchronous. */
  waited?: boolean;
  /** Whether the rows were fetched since anything last happened that could change them. */
  isFetched?: boolean;
  /** Whether the server has yet to accept or reject what ran. */
  isOutcomePending?: boolean;
  /** Whether its outcome is that of the requests which it has started, and not a declared one. */
  hasSent?: boolean;
  /** Whether the app read its data again after the answer, so that the page shows what the server kept. */
  isReloaded?: boolean;
  /** How the call fails unless its check finds the change on the server after all. */
  doubt?: Failure;
  /** Whether the outcome has settled. The chart acts on that once it has checked the page. */
  isAnswered?: boolean;
  /** Whether a read has waited for earlier writes, which it does once. */
  hasAwaitedWrites?: boolean;
  /** Whether the check has read a row from the server. */
  wasRead?: boolean;
  /** Whether the check has to be asked after the outcome, as one that reads the server does. */
  isCheckDue?: boolean;
  /** The redirect with which a server action has answered, once its page is on the screen. */
  redirect?: Redirect;
  /** Why the person was asked, beside the policies' verdict. */
  grounds?: Grounds | undefined;
  /** Whether the prompt may offer to remember the approval, and whether the person chose that. */
  canRemember?: boolean;
  remember?: boolean;
  approved: boolean;
  invalidEdits: number;
  /** What is wrong with the last edit, or why the expectation is not met yet. */
  problem: string | null;
  /** The params that `problem` is about. */
  invalidParams?: string[] | undefined;
  /** What the check said before the run, if it was asked. */
  baseline?: Baseline;
  /** Whether its filter reads rows that the caller may see only with an approval, which it has yet to get. */
  isRestricted?: boolean;
  /** Whether the policy, the run, the check or the outcome reached its deadline, or a fetch failed. */
  isUnanswered?: boolean;
  /** How far a long run, or a call of many rows, has come. */
  progress?: { done: number; total: number };
  /** How often a change of the page has woken the check since the last poll. */
  wakes?: number;
  /** How often the check has asked for rows that were not at hand. */
  rounds?: number;
}

/**
 * What an effect, or the caller, tells `callMachine`. `detail` is the cause, as a sentence, and
 * becomes part of the error message.
 *
 * @example
 * const denial: CallEvent = { type: "policy.deny", detail: "This account is read-only" };
 */
export type CallEvent =
  | { type: "cancel" }
  | { type: "warning" | "effect.threw" | "ui.crashed"; detail: string }
  | { type: "stage.pending" }
  | { type: "queue.turn" | "writes.ended" }
  | { type: "queue.overLimit" | "queue.conflict" | "queue.nested"; detail?: string }
  | {
      type: "lookup.found";
      action: ReceiptAction;
      expect?: string;
      isFlow?: boolean;
      isWrite?: boolean;
      features?: CallFeatures;
      timeouts?: Partial<Timeouts>;
    }
  | ({
      type: "lookup.notFound" | "lookup.unavailable" | "lookup.stale";
      action?: ReceiptAction;
    } & Partial<Cause>)
  | { type: "args.valid"; args: JsonObject }
  | { type: "args.invalid" | "args.overLimit"; detail: string; params?: string[] }
  | { type: "policy.allow" | "policy.confirm"; canRemember?: boolean; grounds?: Grounds }
  | ({ type: "policy.deny" } & Cause)
  /** The rows have been fetched, but meanwhile the policies have come to answer otherwise. */
  | { type: "policy.changed" }
  | { type: "confirm.approved" | "confirm.edited"; remember?: boolean }
  | { type: "confirm.declined"; detail?: string }
  | { type: "confirm.impossible"; detail: string }
  | { type: "run.ready" | "expect.baseline"; baseline?: Baseline | undefined }
  | { type: "run.progressed"; done: number; total: number }
  | { type: "run.returned"; data?: Json }
  /** A server action has redirected, and the page is there. `run.returned` or `outcome.confirmed` follows. */
  | ({ type: "run.redirected" } & Redirect)
  | ({ type: "run.threw" } & Refusal)
  /** A form that shows why the server refused it brings its own error. */
  | ({ type: "outcome.rejected"; error?: ReceiptError } & Refusal)
  /** The action failed with an error of its own, such as `FORM_INVALID`. */
  | ({ type: "run.rejected"; error: ReceiptError } & Pick<Cause, "appReason">)
  | { type: "fetch.done" }
  | { type: "rows.pending" | "request.sent" | "outcome.settled" }
  /** `isMoot` says that no request was refused, but none was accepted either. */
  | { type: "outcome.confirmed"; isMoot?: boolean; isReloaded?: boolean }
  | { type: "expect.readServer" | "expect.needsRows" | "expect.deferred" }
  /** The outcome is confirmed, but the page has taken back some of the change. */
  | { type: "expect.doubted" }
  /** The check can no longer see anything, because the app has left the page after an accepted save. */
  | { type: "page.left" }
  /** The same, after a redirect that gives no sign of a save. */
  | { type: "page.redirected"; detail: string }
  | { type: "fetch.failed"; detail: string }
  /** The rows of a `many` call have to be found by its filter, or are not as many as it said. */
  | { type: "rows.filtered" }
  | { type: "rows.miscounted"; detail: string }
  /** The policy lets the caller read those rows only with an approval. */
  | { type: "rows.restricted" }
  /** Every row of a `many` call has ended, or none of them may run. */
  | {
      type: "rows.done" | "rows.refused";
      ran: boolean;
      extras: ReceiptExtras;
      error?: ReceiptError;
    }
  | {
      type: "flow.succeeded" | "flow.failed" | "flow.stopped";
      steps: StepResult[];
      detail?: string;
    }
  | { type: "ui.committed" | "page.changed" }
  /** `expect` describes the check that held, which a later render may have changed. */
  | { type: "expect.met"; expect?: string }
  | { type: "expect.unmet" | "expect.broken"; detail?: string }
  | {
      type: "diff.done";
      changed: Changes;
      warnings?: string[];
      extras?: ReceiptExtras;
      undo?: string;
    };
