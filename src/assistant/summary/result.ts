// How one tool call stands, by its part of the conversation and its note.
import { getToolName } from "ai";
import { isAboutSize, isObject, READ_PAGE, UNDO_CALL } from "../../core/host.js";
import type { FieldMoves, JsonObject, Receipt, RowStanding } from "../../core/index.js";
import type { CallNote } from "../callNotes.js";
import { standingOf } from "../standing.js";
import { FIND_ACTIONS } from "../tools/Toolbox.js";
import { receiptOf, type ToolPart } from "../turn.js";
import { type CallChanges, NO_CHANGES, seenChanges, unpack } from "./changes.js";
import { editsBetween, isOpen, leftBehind, type Setback } from "./details.js";
import type { TurnProblem } from "./types.js";

export const OPEN_PAGE = "open_page";

export interface CallResult {
  part: ToolPart;
  note: CallNote | undefined;
  receipt: Receipt | undefined;
  /** For a `many` call whose rows have ended each in its own way. */
  rows: RowStanding | undefined;
  /** Why the call as a whole is no success. */
  problem: Pick<TurnProblem, "status" | "code" | "reason" | "isUnsure"> | undefined;
  /** What it has changed, undone or not. */
  made: CallChanges;
  /** What it tried to change, or only seemed to. */
  tried: CallChanges;
  edits: FieldMoves | undefined;
}

export function isRead(part: ToolPart, note: CallNote | undefined): boolean {
  // The search has another name where an action of the app's has its own, and it gets no note.
  const isSearch = !note && (receiptOf(part)?.action.id ?? getToolName(part)) === FIND_ACTIONS;
  if (getToolName(part) === READ_PAGE || isSearch || note?.isRead) return true;
  return !note?.changes && looksLikeRead(receiptOf(part));
}

/**
 * For a call whose note is missing or of version 1. A write that succeeds has a change, a check or an
 * outcome, or else a warning that it has none.
 */
function looksLikeRead(receipt: Receipt | undefined): boolean {
  if (!receipt?.ok) return false;
  const { changed, expect, outcome, rows, steps, warnings = [] } = receipt;
  return !(changed?.observed || expect || outcome || rows || steps) && warnings.every(isAboutSize);
}

/** A call that Retry did not repeat. It has the receipt of the first, which stands for both. */
export function isRepeat(part: ToolPart): boolean {
  return "repeated" in (receiptOf(part) ?? {});
}

export function isUndo({ part, receipt }: Pick<CallResult, "part" | "receipt">): boolean {
  return (
    getToolName(part) === UNDO_CALL && receipt !== undefined && receipt.action.id !== UNDO_CALL
  );
}

export function resultOf(
  part: ToolPart,
  note: CallNote | undefined,
  receipt = note?.receipt ?? receiptOf(part),
): CallResult {
  const rows = note?.rows ?? (receipt?.rows && standingOf(receipt.rows, note?.late));
  const problem = rows ? undefined : problemOf(part, note, receipt);
  const own = note?.changes ? unpack(note.changes) : seenChanges({ receipt, record: undefined });
  const kept = note?.kept && unpack(note.kept);

  function made(): CallChanges | undefined {
    if (rows) return kept ?? withoutMissed(own, rows);
    if (!problem) return (!note?.changes && kept) || own;
    // Without the steps' own changes, those of the step that failed cannot be told from the others.
    const code = receipt?.steps ? "EXECUTION_FAILED" : receipt?.error?.code;
    return kept ?? (receipt?.ok ? undefined : leftBehind(code, own));
  }

  const changes = made();
  const moves = note?.edits ?? storedEdits(part, receipt);
  const edits = Object.keys(moves).length > 0 ? moves : undefined;
  const missed = own.changes.filter(({ id }) => rows?.list.some((row) => row.id === id));
  const tried = changes ? { ...NO_CHANGES, changes: missed } : own;
  return { part, note, receipt, rows, problem, made: changes ?? NO_CHANGES, tried, edits };
}

function problemOf(
  { state }: ToolPart,
  note: CallNote | undefined,
  receipt: Receipt | undefined,
): CallResult["problem"] {
  const { late, step, reason } = note ?? {};
  if (late?.ok ?? receipt?.ok) return undefined;
  // Another tool of the chat's has answered in its own way.
  if (!receipt && state === "output-available") return undefined;
  if (!receipt && !late) return { status: state === "input-available" ? "unknown" : "notRun" };
  if (step) return problemIn(step);
  if (late) {
    const status = receipt?.ok ? "takenBack" : "failed";
    return { status, ...(reason && { code: "OUTCOME_FAILED", reason }) };
  }
  const { error, ran = true } = receipt as Receipt;
  const why = reason ?? Object.values(error?.fields ?? {}).join(" · ");
  const problem = problemIn({
    ...(error && { code: error.code }),
    ran,
    ...(why && { reason: why }),
  });
  return note?.isUnsure ? { ...problem, isUnsure: true } : problem;
}

export function problemIn({ code, ran, reason }: Setback): NonNullable<CallResult["problem"]> {
  function status(): TurnProblem["status"] {
    if (code === "CONFIRMATION_DECLINED") return "declined";
    if (!ran) return "notRun";
    if (code === undefined) return "takenBack";
    return isOpen({ code, ran }) ? "unknown" : "failed";
  }
  return { status: status(), ...(code && { code }), ...(reason && { reason }) };
}

/** For a receipt without its rows' own changes. The page may have shown a failed row as changed. */
function withoutMissed(seen: CallChanges, { ok, list }: RowStanding): CallChanges {
  const changes = seen.changes.filter(({ id }) => !list.some((row) => row.id === id));
  const unlisted = list.length > 0 ? Math.min(seen.unlisted, ok - changes.length) : seen.unlisted;
  return ok > 0 ? { ...seen, changes, unlisted: Math.max(0, unlisted) } : NO_CHANGES;
}

/** A receipt's arguments have their defaults, so only those that the model sent can be compared. */
function storedEdits({ input }: ToolPart, receipt: Receipt | undefined): FieldMoves {
  if (!receipt?.args || !isObject(input)) return {};
  return editsBetween(input as JsonObject, receipt.args, Object.keys(input));
}
