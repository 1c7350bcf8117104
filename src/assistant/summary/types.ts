import type { ErrorCode, FieldMoves, Json } from "../../core/index.js";

/**
 * How one record differs from the start of a turn.
 *
 * @example
 * const change: TurnChange = { kind: "updated", id: "7", fields: ["status"], values: { status: ["paid", "shipped"] } };
 */
export interface TurnChange {
  kind: "added" | "removed" | "updated";
  type?: string;
  id: string;
  label?: string;
  /** The fields of an update, and the old and new values of those for which they are known. */
  fields: string[];
  values: FieldMoves;
  /** The page showed it, but its call failed, or the record may only have entered or left a view. */
  unconfirmed?: true;
}

/**
 * One of a turn's calls.
 *
 * @example
 * const call: TurnCall = { toolCallId: "a", action: "ship_order", record: "7", label: "Order 7" };
 */
export interface TurnCall {
  toolCallId: string;
  /** The executor's id of the call. */
  callId?: string;
  action: string;
  /** For an undo, that of the action which it reverses. */
  description?: string;
  record?: string;
  label?: string;
  /** The call is the undo of another call of `action`. */
  isUndo?: true;
  /** The person's edit of the arguments: what the model sent, and what ran. */
  edits?: FieldMoves;
  /** It was confirmed only after the model had been told that its outcome was unknown. */
  isLate?: true;
  /** It ran without an error, but nothing shows that it worked. */
  unconfirmed?: true;
}

/**
 * A call, or some of its rows, that did not succeed or is not known to have.
 *
 * @example
 * const wasDeclined = ({ status }: TurnProblem) => status === "declined";
 */
export interface TurnProblem extends TurnCall {
  /** With `"declined"` and `"notRun"` nothing ran, except for the earlier steps of a flow. */
  status: "failed" | "takenBack" | "declined" | "notRun" | "unknown";
  /** It is missing for a call that has no receipt, and for a late failure without a cause. */
  code?: ErrorCode;
  /** The app's or the server's own words. */
  reason?: string;
  /** The page shows the change, and the request that was refused may not have been its save. */
  isUnsure?: true;
  /** For a `many` call, how many rows this is about, and the first of them. */
  rows?: { count: number; list: { id: string; label?: string; reason?: string }[] };
}

/**
 * What the receipts say of one turn, with late results and undos taken into account.
 *
 * @example
 * const isClean = ({ failed, unknown }: TurnSummary) => failed.length + unknown.length === 0;
 */
export interface TurnSummary {
  /** The net change of each record. */
  changes: TurnChange[];
  /** How many more changes of records were made, which are not listed and may cancel each other. */
  unlisted: number;
  /** The net change of the exposed state. */
  state: { key: string; from: Json; to: Json }[];
  /** The writes that succeeded and have no change to list, such as sending a mail. */
  done: TurnCall[];
  /** What did not succeed, and was not made good by a later call. */
  failed: TurnProblem[];
  /** What may still take effect. While the turn goes on, this includes its live writes. */
  unknown: TurnProblem[];
  /** The calls that still stand, although the person has tried to undo them. */
  notUndone: TurnProblem[];
  /** The calls whose arguments the person edited, and which stand. */
  edited: TurnCall[];
  /** The calls that are still in effect, last first, each with its own changes and its `undo`, if any. */
  standing: (TurnCall & { changes: TurnChange[]; unlisted: number; undo?: string })[];
  /** `undone` counts the writes that have been undone in whole. Opening a page is not counted. */
  counts: { reads: number; writes: number; undone: number };
}
