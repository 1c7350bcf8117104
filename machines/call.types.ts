import type { Json, JsonObject } from "./json.js";
import type { Changes, ReceiptAction, ReceiptError, StepResult } from "./receipt.js";
import type { Timeouts } from "./timeouts.js";

/** The top-level states of `callMachine`. */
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

/** The actions that the chart names and `callMachine.provide({ actions })` implements. */
export type CallEffect =
  | "enqueue"
  | "lookUp"
  | "validate"
  | "askPolicy"
  | "askPerson"
  | "validateEdit"
  | "closePrompt"
  | "snapshotPage"
  | "run"
  | "runFlow"
  | "abortRun"
  | "awaitCommit"
  | "watchPage"
  | "stopWatching"
  | "check"
  | "checkAtDeadline"
  | "diffPage";

export interface CallInput {
  callId: string;
  actionId: string;
  /** @default "app" */
  caller?: string;
  /** For a step, the `callId` of its flow. */
  flowCallId?: string;
  timeouts?: Partial<Timeouts>;
}

export interface CallContext {
  callId: string;
  caller: string;
  flowCallId?: string;
  action: ReceiptAction;
  timeouts: Timeouts;
  isFlow: boolean;
  /** The description of the promised state. */
  expect?: string;
  /** A masked copy. The arguments themselves live outside the actor. */
  args?: JsonObject;
  approved: boolean;
  edited: boolean;
  invalidEdits: number;
  /** What is wrong with the last edit, or why the expectation is not met yet. */
  problem: string | null;
  ran: boolean;
  data?: Json;
  steps?: StepResult[];
  changed?: Changes;
  warnings: string[];
  error?: ReceiptError;
}

/** `detail` is the cause, as a sentence. It becomes part of the error message. */
export type CallEvent =
  | { type: "cancel" }
  | { type: "queue.turn" }
  | { type: "queue.overLimit" | "queue.conflict" | "queue.nested"; detail?: string }
  | {
      type: "lookup.found";
      action: ReceiptAction;
      expect?: string;
      isFlow?: boolean;
      timeouts?: Partial<Timeouts>;
    }
  | {
      type: "lookup.notFound" | "lookup.unavailable" | "lookup.stale";
      action?: ReceiptAction;
      detail?: string;
    }
  | { type: "args.valid"; args: JsonObject }
  | { type: "args.invalid"; detail: string }
  | { type: "policy.allow" | "policy.confirm" }
  | { type: "policy.deny"; detail: string }
  | { type: "confirm.approved" | "confirm.edited" }
  | { type: "confirm.declined"; detail?: string }
  | { type: "confirm.impossible"; detail: string }
  | { type: "run.ready" }
  | { type: "run.returned"; data?: Json }
  | { type: "run.threw"; detail: string }
  | {
      type: "flow.succeeded" | "flow.failed" | "flow.stopped";
      steps: StepResult[];
      detail?: string;
    }
  | { type: "ui.committed" | "page.changed" }
  /** `expect` is given when the check that held is no longer described as it was before the run. */
  | { type: "expect.met"; expect?: string }
  | { type: "expect.unmet" | "expect.broken"; detail?: string }
  | { type: "diff.done"; changed: Changes; warnings?: string[] };
