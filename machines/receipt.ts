import type { Json, JsonObject } from "./json.js";

/** The id of the built-in read. */
export const READ_PAGE = "read_page";

/** What is expected of a call that promises nothing, once there is a reason to doubt its effect. */
export const SOME_CHANGE = "The call has changed something";

/**
 * Why a call failed. Branch on the code, because the wording of messages may change.
 *
 * @example
 * const wasDeclined = (code: ErrorCode) => code === "CONFIRMATION_DECLINED";
 */
export type ErrorCode =
  | "LIMIT_EXCEEDED"
  | "CALL_ID_CONFLICT"
  | "ACTION_NOT_FOUND"
  | "ACTION_UNAVAILABLE"
  | "APPROVAL_STALE"
  | "INVALID_PARAMS"
  | "PERMISSION_DENIED"
  | "CONFIRMATION_DECLINED"
  | "CONFIRMATION_TIMEOUT"
  | "EXECUTION_FAILED"
  | "EXECUTION_TIMEOUT"
  | "FORM_INVALID"
  | "STEP_FAILED"
  | "ROWS_FAILED"
  | "EXPECTATION_FAILED"
  | "OUTCOME_FAILED"
  | "OUTCOME_UNKNOWN"
  | "CANCELLED";

/**
 * The action that a receipt is about.
 *
 * @example
 * const action: ReceiptAction = { id: "delete_task", description: "Delete a task.", record: "t1" };
 */
export interface ReceiptAction {
  id: string;
  /** Missing when the call ended before the action was found. */
  description?: string;
  /** The id of a row action's row. */
  record?: string;
}

/**
 * Why a call failed. The message is in English, and is written for the model.
 *
 * @example
 * const log = ({ code, message }: ReceiptError) => console.warn(code, message);
 */
export interface ReceiptError {
  code: ErrorCode;
  /** The cause, and what to do next. */
  message: string;
  /** For `FORM_INVALID`, the error of each field, by its param's name. */
  fields?: Record<string, string>;
}

/**
 * How one step of a flow ended.
 *
 * @example
 * const failed: StepResult | undefined = receipt.steps?.find((step) => !step.ok);
 */
export interface StepResult {
  action: string;
  ok: boolean;
  ran: boolean;
  /** The step's arguments, when the person edited them. */
  args?: JsonObject;
}

/**
 * The old and the new value of each field. A missing value is `null`.
 *
 * @example
 * const values: FieldMoves = { stage: ["open", "won"] };
 */
export type FieldMoves = Record<string, [from: Json, to: Json]>;

/**
 * The records that a call changed. An `updated` entry names up to 50 fields, in 1,000 characters.
 * All records are compared, even when the lists are cut.
 *
 * @example
 * const updatedIds = (records: RecordChanges) => records.updated.map(({ id }) => id);
 */
export interface RecordChanges {
  added: { type?: string; id: string; label?: string }[];
  removed: { type?: string; id: string; label?: string }[];
  /** `values` is there for the fields of `sets`. */
  updated: { type?: string; id: string; fields: string[]; values?: FieldMoves }[];
  /** Whether the records present both before and after changed their order. */
  reordered: boolean;
  /** How many entries were cut from each list. */
  omitted?: { added: number; removed: number; updated: number };
  /** Another slice was loaded. `null` stands for nothing loaded, `"all"` for no declared view. */
  viewChanged?: { type?: string; from: Json; to: Json }[];
}

/**
 * What differs between the page just before `run` and at the end of the call. Ids, labels, and
 * `from` and `to` values are cut to 200 characters.
 *
 * @example
 * const changed: Changes = { observed: true, state: [{ key: "filter", from: "all", to: "open" }] };
 */
export interface Changes {
  /** Whether anything that the page declares changed. */
  observed: boolean;
  /** Present whenever the page exposes records. */
  records?: RecordChanges;
  state?: { key: string; from: Json; to: Json }[];
  /** The tools that mounted or unmounted. */
  actions?: { added: string[]; removed: string[] };
}

/**
 * How the rows of a `many` call ended.
 *
 * @example
 * const rows: RowResults = { ok: 48, failed: [] };
 */
export interface RowResults {
  ok: number;
  /** How many of the others ran with an unknown outcome, and how many were never sent. */
  unknown?: number;
  notSent?: number;
  /** The first 50 that did not succeed: the failed ones, then the unknown, then those never sent. */
  failed: {
    id: string;
    label?: string;
    code: ErrorCode;
    message: string;
    /** For `FORM_INVALID`, the error of each field. */
    fields?: Record<string, string>;
    status?: "unknown" | "notSent";
  }[];
  /** The ids of the next `limits.many` rows of that list. */
  omitted?: string[];
}

/** What only some calls have to report. The chart passes it on unread. */
export interface ReceiptExtras {
  /** For a `many` call, how its rows ended. */
  rows?: RowResults;
  /** With `useNotices`, the alerts and status messages that appeared during the call. */
  notices?: string[];
}

interface ReceiptBase extends ReceiptExtras {
  action: ReceiptAction;
  /** The arguments, as bounded JSON, when the person edited them. */
  args?: JsonObject;
  /**
   * What `run` returned, as bounded JSON. `toJSON` is used, a BigInt becomes a string, a Set or Map
   * an array, and an Error `{ name, message }`. A cycle, a getter that throws, a DOM node, a React
   * element or a typed array becomes a placeholder such as `"[Circular]"`.
   */
  data?: Json;
  /** A flow's steps, skipped ones left out. Of more than 100, the first 99 and the last. */
  steps?: StepResult[];
  /**
   * What to pass to `executor.undo`, if the action declares `undo` and the call changed something.
   * A failed call has it only if some of its rows succeeded.
   */
  undo?: string;
  warnings?: string[];
  /** Says what the policy keeps from this caller, if that has left something out of the receipt. */
  withheld?: string;
}

/**
 * The receipt of a call whose `run` returned and whose expectation, if it has one, held.
 *
 * @example
 * const isVerified = (receipt: SuccessReceipt) => receipt.expect !== undefined;
 */
export interface SuccessReceipt extends ReceiptBase {
  ok: true;
  /** The expectation that was seen to hold. */
  expect?: string;
  changed: Changes;
  /** The server has accepted the call's requests, or the action's `outcome` has resolved. */
  outcome?: "confirmed";
  error?: undefined;
  ran?: undefined;
}

/**
 * The receipt of a call that failed. Unless `ran` is false, the action may have had an effect.
 *
 * @example
 * const isSafeToRetry = (receipt: FailureReceipt) => !receipt.ran;
 */
export interface FailureReceipt extends ReceiptBase {
  ok: false;
  error: ReceiptError;
  /** `false` promises that `run` was never called. */
  ran: boolean;
  changed?: Changes;
  expect?: undefined;
  outcome?: undefined;
}

/**
 * How a call ended, as plain JSON. Empty keys are left out. Descriptions and quoted errors are cut
 * to 1,000 characters, and at most 20 warnings of a flow's steps are passed on.
 *
 * @example
 * const receipt: Receipt = await executor.call("save");
 * if (!receipt.ok) console.log(receipt.error.code);
 */
export type Receipt = SuccessReceipt | FailureReceipt;

/** The part of a call's context that its receipt is made from. */
export interface ReceiptFacts {
  action: ReceiptAction;
  /** The description of the promised state. */
  expect?: string | undefined;
  /** A masked copy. The arguments themselves live outside the actor. */
  args?: JsonObject;
  edited: boolean;
  ran: boolean;
  data?: Json;
  steps?: StepResult[];
  changed?: Changes;
  extras?: ReceiptExtras;
  /** What the receipt says only if the call succeeds. */
  onSuccess?: Pick<SuccessReceipt, "outcome">;
  /** The call's own id, once it has changed something that can be undone. */
  undo?: string | undefined;
  warnings: string[];
  error?: ReceiptError;
}

export function toReceipt(context: ReceiptFacts): Receipt {
  const { action, args, error, ran, expect, data, steps, changed, extras, undo, warnings } =
    context;
  const result = {
    ...(context.edited && { args }),
    ...(data !== undefined && { data }),
    ...(steps && { steps }),
    ...extras,
  };
  const notes = {
    // Of a failed call, only the rows that succeeded can be undone.
    ...(undo !== undefined && (!error || extras?.rows) && { undo }),
    ...(warnings.length > 0 && { warnings }),
  };
  if (error)
    return { ok: false, action, error, ran, ...result, ...(changed && { changed }), ...notes };
  return {
    ok: true,
    action,
    ...(expect !== undefined && { expect }),
    ...result,
    changed: changed ?? { observed: false },
    ...context.onSuccess,
    ...notes,
  };
}
