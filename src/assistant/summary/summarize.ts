import { getToolName, isToolUIPart, type UIMessage } from "ai";
import { castsNoDoubt } from "../../../machines/warnings.js";
import { isObject } from "../../core/host.js";
import type { Receipt, RowStanding } from "../../core/index.js";
import type { CallNote } from "../callNotes.js";
import { rowReason } from "../standing.js";
import { keyOf } from "./changes.js";
import { hasSetTheSame, isMadeGood, type Try } from "./madeGood.js";
import { netOfRecords, netOfState, passingRecords, type Reversible } from "./net.js";
import {
  type CallResult,
  isRead,
  isRepeat,
  isUndo,
  OPEN_PAGE,
  problemIn,
  resultOf,
} from "./result.js";
import type { TurnCall, TurnChange, TurnProblem, TurnSummary } from "./types.js";

const ROW_STATUSES = { failed: "failed", unknown: "unknown", notSent: "notRun" } as const;

/** The replies to the request that `messages[index]` is, or answers. */
export function turnAt(messages: readonly UIMessage[], index: number): UIMessage[] {
  let start = index + 1;
  while (start > 0 && messages[start - 1]?.role !== "user") start--;
  let end = start;
  while (end < messages.length && messages[end]?.role !== "user") end++;
  return messages.slice(start, end);
}

/** What the receipts say of one turn. It needs only what a stored conversation has. */
export function summarize(
  turn: readonly UIMessage[],
  notes: ReadonlyMap<string, CallNote>,
): TurnSummary {
  const { tries, reads } = triesIn(turn, notes);
  const after = (call: Try): Try[] => tries.slice(tries.indexOf(call) + 1);
  const problems = distinct(tries.flatMap((call) => problemsOf(call, after(call))));
  const all = tries
    .filter(({ part }) => getToolName(part) !== OPEN_PAGE)
    .map((call) => (isOverwritten(call, after(call)) ? { ...call, made: call.tried } : call));
  // The note of the call that it reverses has the whole effect of such an undo.
  const writes = all.filter((call) => !all.some((it) => isUndoneBy(it, call)));

  const changes = writes.flatMap(changesOf);
  const passing = passingRecords(changes);
  const isPassing = ({ made }: Try): boolean =>
    made.changes.length > 0 && made.changes.every((it) => passing.has(keyOf(it)));
  const standing = writes.filter((call) => stands(call) && !isPassing(call));
  const setbacks = writes.flatMap(undoProblemsOf);
  return {
    changes: netOfRecords(changes),
    unlisted: writes.reduce((sum, call) => sum + unlistedOf(call), 0),
    state: netOfState(writes.flatMap(stateOf)),
    done: standing.filter(isUnseen).map(callOf),
    failed: problems.filter(({ status }) => status !== "unknown"),
    unknown: [...problems, ...setbacks].filter(({ status }) => status === "unknown"),
    notUndone: setbacks.filter(({ status }) => status !== "unknown"),
    edited: standing.filter(({ edits }) => edits).map(callOf),
    standing: standing.toReversed().map((call) => {
      const undo = (!call.problem && (call.receipt?.undo ?? call.note?.late?.undo)) || undefined;
      const isUndone = undoneRowsOf(call);
      const own = call.made.changes.filter(({ id }) => !isUndone(id));
      return { ...callOf(call), changes: own, unlisted: unlistedOf(call), ...(undo && { undo }) };
    }),
    counts: { reads, writes: all.length, undone: writes.filter((it) => it.note?.undone).length },
  };
}

function triesIn(
  turn: readonly UIMessage[],
  notes: ReadonlyMap<string, CallNote>,
): { tries: Try[]; reads: number } {
  const tries: Try[] = [];
  let [step, reads] = [0, 0];
  for (const part of turn.flatMap(({ parts }) => parts)) {
    if (part.type === "step-start") step++;
    if (!isToolUIPart(part) || isRepeat(part)) continue;
    const note = notes.get(part.toolCallId);
    if (isRead(part, note)) reads++;
    else {
      const result = resultOf(part, note);
      if (result.receipt ?? result.problem) tries.push({ ...result, step });
    }
  }
  return { tries, reads };
}

function isUndoneBy({ note }: Try, call: Try): boolean {
  const { input } = call.part;
  const isNoted = Boolean(note?.undone ?? note?.undoRows);
  return isNoted && isUndo(call) && isObject(input) && input.callId === note?.callId;
}

/** Once a later call has set the same values, it no longer matters whether this one arrived. */
function isOverwritten(call: Try, later: Try[]): boolean {
  const id = call.receipt?.action.record;
  if (call.problem?.status !== "unknown" || id === undefined) return false;
  return later.some((it) => hasSetTheSame(call, it, id));
}

/** Whether something that the call did is still in effect. */
function stands({ note, problem, rows, made, receipt }: Try): boolean {
  if (note?.undone) return false;
  if (made.changes.length + made.state.length + made.unlisted > 0) return true;
  // A declared change was verified, so with nothing to list, the rows had those values already.
  const isIdle = note?.attempt ?? (rows && note?.declared);
  return !problem && (rows?.ok ?? 1) > 0 && (receipt?.undo !== undefined || !isIdle);
}

function isUnseen({ made }: Try): boolean {
  return made.changes.length + made.state.length + made.unlisted === 0;
}

function changesOf(call: Try): Reversible<TurnChange>[] {
  const isUndone = undoneRowsOf(call);
  return [
    ...call.made.changes.map((it) => ({ ...it, isReversed: isUndone(it.id) })),
    ...takenBack(call).changes.map((it) => ({ ...it, isReversed: true })),
  ];
}

function stateOf(call: Try): Reversible<TurnSummary["state"][number]>[] {
  const isReversed = Boolean(call.note?.undone ?? call.note?.undoRows?.ok);
  return [
    ...call.made.state.map((it) => ({ ...it, isReversed })),
    ...takenBack(call).state.map((it) => ({ ...it, isReversed: true })),
  ];
}

/** Later calls may have started from a change that the page showed only for a while. */
function takenBack({ made, tried }: Try): Pick<TurnSummary, "changes" | "state"> {
  return made === tried ? { changes: [], state: [] } : tried;
}

function undoneRowsOf({ note }: Try): (id: string) => boolean {
  const { undone, undoneIds, undoRows } = note ?? {};
  if (undone || !undoRows?.ok) return () => Boolean(undone);
  const ids = new Set(undoneIds ?? undoRows.list.map(({ id }) => id));
  // An older note names only the rows that the undo missed.
  return (id) => ids.has(id) === (undoneIds !== undefined);
}

function unlistedOf(call: Try): number {
  const { note, made } = call;
  if (note?.undone) return 0;
  const isUndone = undoneRowsOf(call);
  const beyond = (note?.undoRows?.ok ?? 0) - made.changes.filter(({ id }) => isUndone(id)).length;
  return Math.max(0, made.unlisted - Math.max(0, beyond));
}

function callOf(call: CallResult): TurnCall {
  const { part, note, receipt, edits } = call;
  const { id = getToolName(part), record = note?.record } = receipt?.action ?? {};
  const description = isUndo(call) ? note?.undoneAction : receipt?.action.description;
  return {
    toolCallId: part.toolCallId,
    ...(note && { callId: note.callId }),
    action: id,
    ...(description !== undefined && { description }),
    ...(record !== undefined && { record }),
    ...(note?.label !== undefined && { label: note.label }),
    ...(isUndo(call) && { isUndo: true }),
    ...(edits && { edits }),
    ...(note?.late?.ok && !receipt?.ok && { isLate: true }),
    ...(receipt?.ok && isInDoubt(receipt, note) && { unconfirmed: true }),
  };
}

/**
 * No warning casts doubt on a declared change, which was seen in its row,
 * unless the page shows that change ahead of an outcome.
 */
export function isInDoubt(
  { warnings = [], outcome }: Receipt,
  note: CallNote | undefined,
): boolean {
  return !warnings.every(castsNoDoubt) && !(note?.declared && outcome === undefined);
}

function problemsOf(call: Try, later: Try[]): [TurnProblem, unknown][] {
  const { problem, rows, part } = call;
  const isOpen = (status: TurnProblem["status"], id?: string): boolean =>
    status === "unknown" ? !isOverwritten(call, later) : !isMadeGood(call, later, id);
  const problems = rows
    ? rowProblemsOf(rows, isOpen)
    : problem && isOpen(problem.status)
      ? [problem]
      : [];
  return problems
    .filter((it) => !areAllMadeGood(it, call, later))
    .map((it) => [{ ...callOf(call), ...it }, part.input]);
}

/** Only the first rows are listed. If those were made good, the later calls' counts speak for the rest. */
function areAllMadeGood(
  { status, rows }: Pick<TurnProblem, "status" | "rows">,
  call: Try,
  later: Try[],
): boolean {
  if (!rows || !call.rows || rows.list.length > 0 || status === "unknown") return false;
  const tries = later.filter(({ part }) => getToolName(part) === getToolName(call.part));
  const { failed, notSent, list } = call.rows;
  const isListed = list.some((row) => ROW_STATUSES[row.status] === status);
  return isListed && tries.reduce((sum, it) => sum + (it.rows?.ok ?? 0), 0) >= failed + notSent;
}

function rowProblemsOf(
  rows: RowStanding,
  isOpen: (status: TurnProblem["status"], id: string) => boolean,
): Pick<TurnProblem, "status" | "code" | "rows">[] {
  return (["failed", "unknown", "notSent"] as const).flatMap((kind) => {
    const status = ROW_STATUSES[kind];
    const listed = rows.list.filter((row) => row.status === kind);
    const open = listed.filter(({ id }) => isOpen(status, id));
    const count = rows[kind] - listed.length + open.length;
    const list = open.map((row) => {
      const { id, label } = row;
      const reason = rowReason(row);
      return { id, ...(label !== undefined && { label }), ...(reason && { reason }) };
    });
    return count > 0
      ? { status, ...(open[0] && { code: open[0].code }), rows: { count, list } }
      : [];
  });
}

/** A call that failed in the same way each time is one problem. Each unknown one may have run. */
function distinct(problems: [TurnProblem, input: unknown][]): TurnProblem[] {
  const keyed = problems.map(([problem, input]): [string, TurnProblem] => {
    const { status, action, toolCallId } = problem;
    return [JSON.stringify([status, action, status === "unknown" ? toolCallId : input]), problem];
  });
  return [...new Map(keyed).values()];
}

function undoProblemsOf(call: Try): TurnProblem[] {
  const { undone, undoRows, undoSetback } = call.note ?? {};
  if (undone || !undoSetback) return [];
  const missed =
    undoRows && undoSetback.code === "ROWS_FAILED" && rowProblemsOf(undoRows, () => true);
  const { unconfirmed: _, ...subject } = callOf(call);
  return (missed || [problemIn(undoSetback)]).map((it) => ({
    ...subject,
    // It is the undo whose outcome is unknown, and the call that was not undone.
    ...(it.status === "unknown" && { isUndo: true }),
    ...it,
  }));
}
