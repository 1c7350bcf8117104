import { getToolName } from "ai";
import { type Host, READ_PAGE, UNDO_CALL } from "../../core/host.js";
import type {
  CallInfo,
  CallState,
  FailureReceipt,
  Receipt,
  RowStanding,
} from "../../core/index.js";
import { builtInAction } from "../../react/builtInAction.js";
import type { CallNote } from "../callNotes.js";
import type { AssistantLabels } from "../labels.js";
import { keyOf } from "../summary/changes.js";
import { type CallResult, OPEN_PAGE } from "../summary/result.js";
import { isInDoubt } from "../summary/summarize.js";
import { firstSentence } from "../title.js";
import { FIND_ACTIONS } from "../tools/Toolbox.js";
import type { ToolPart } from "../turn.js";

// A receipt's messages and warnings are advice for the model. These functions word it for the person.

type Tone = "good" | "bad" | "wait";

/** What a row knows of its call. */
export interface CallFacts extends CallResult {
  /** Missing before the call starts, and once it has left the history. */
  snapshot: ReturnType<CallInfo["actor"]["getSnapshot"]> | undefined;
  stage: CallState | undefined;
}

export function titleOf(
  name: string,
  description: string | undefined,
  host: Host,
  labels: AssistantLabels,
): string {
  if (name === READ_PAGE) return labels.readPage;
  if (name === OPEN_PAGE) return labels.openPage;
  const [owner] = host.ownersOf(name);
  const builtIn = builtInAction(host, name);
  if (!builtIn) return firstSentence(name, description ?? owner?.declared.desc);
  const { name: verb, type, words } = builtIn;
  const isOfRecords = verb === "create" || verb === "update" || verb === "delete";
  if (isOfRecords) return labels.records[verb](type);
  return labels[verb] ?? words?.[labels.language]?.title ?? name;
}

export function titleOfRow(
  part: ToolPart,
  note: CallNote | undefined,
  action: Receipt["action"] | undefined,
  host: Host,
  labels: AssistantLabels,
): string {
  const name = getToolName(part);
  const { id = name, description } = action ?? {};
  const [owner] = host.ownersOf(id);
  if (id === FIND_ACTIONS && !note) return labels.findActions;
  if (name !== UNDO_CALL || (id === name && owner)) return titleOf(name, description, host, labels);
  // The receipt's own description of an undo is English.
  return id === name ? labels.undo : labels.undoOf(titleOf(id, note?.undoneAction, host, labels));
}

export function statusOf(
  { part, snapshot, stage, receipt, note, rows, problem }: CallFacts,
  labels: AssistantLabels,
): [Tone, string] {
  const { succeeded, failed } = labels.stages;
  if (note?.undone) return ["wait", labels.undone];
  if (note?.undoRows?.ok) return ["wait", labels.partlyUndone];
  if (rows?.failed) return ["bad", labels.errors.ROWS_FAILED];
  if (rows?.unknown) return ["wait", labels.errors.OUTCOME_UNKNOWN];
  if (rows?.notSent) return ["bad", rows.ok > 0 ? labels.partlyDone : labels.errors.CANCELLED];
  if (note?.step && problem?.status === "unknown") return ["wait", labels.errors.OUTCOME_UNKNOWN];
  if (problem?.isUnsure) return ["bad", labels.notSaved];
  if (note?.late)
    return note.late.ok
      ? ["good", succeeded]
      : ["bad", receipt?.rows ? labels.errors.ROWS_FAILED : failed];
  if (receipt?.ok)
    return isInDoubt(receipt, note) ? ["wait", labels.unconfirmed] : ["good", succeeded];
  if (receipt) {
    const { code } = receipt.error;
    return [code === "OUTCOME_UNKNOWN" ? "wait" : "bad", labels.errors[code] ?? failed];
  }
  if (part.state === "output-error") return ["bad", failed];
  if (part.state === "output-available") return ["good", succeeded];
  if (
    snapshot?.matches({ diff: "awaitingOutcome" }) ||
    snapshot?.matches({ run: "awaitingWrites" })
  )
    return ["wait", labels.awaitingOutcome];
  if (snapshot?.matches({ run: "handingOff" })) return ["wait", labels.handingOff];
  return ["wait", stage ? labels.stages[stage] : labels.unanswered];
}

export function explanationOf(
  { part, stage, receipt, note, rows, problem, made }: CallFacts,
  labels: AssistantLabels,
): string {
  if (!receipt) {
    if (part.state === "output-error") return labels.malformedCall;
    return part.state === "input-available" && !stage ? labels.interrupted : "";
  }
  if (rows && (!receipt.ok || rows.failed > 0 || note?.undoRows))
    return countsOf(rows, note?.undoRows, labels);
  if (note?.undone) return "";
  const { reason } = problem ?? {};
  if (note?.step && problem?.status === "unknown") return labels.explanations.OUTCOME_UNKNOWN;
  if (problem?.isUnsure) return labels.mayNotBeSaved;
  if (note?.late?.ok === false) {
    if (reason) return labels.because(labels.refusedBecause, reason);
    return receipt.ok ? labels.takenBack : labels.lateFailure;
  }
  if (note?.late && !receipt.ok) return labels.lateSuccess;
  const { records } = receipt.changed ?? {};
  const count = (kind: "added" | "removed" | "updated"): number =>
    // A change that was refused may have been on the page only for a while.
    problem || records?.omitted?.[kind] === undefined
      ? new Set(made.changes.filter((it) => it.kind === kind).map(keyOf)).size
      : records[kind].length + records.omitted[kind];
  // These expectations are the library's own English, and the rest of the row says as much.
  const name = getToolName(part);
  const isOurs =
    note?.declared || name === OPEN_PAGE || (name === UNDO_CALL && receipt.action.id !== UNDO_CALL);
  return [
    receipt.ok ? !isOurs && receipt.expect : whyNot(receipt, reason, labels),
    receipt.ok && isInDoubt(receipt, note) && labels.checkResult,
    rows
      ? labels.rows(rows.ok, 0)
      : labels.changes(count("added"), count("removed"), count("updated")),
  ]
    .filter(Boolean)
    .join(receipt.ok ? " · " : " ");
}

/** After an undo, the rows that were done are counted as undone or not. */
function countsOf(
  { ok, failed, unknown, notSent }: RowStanding,
  undo: RowStanding | undefined,
  labels: AssistantLabels,
): string {
  const unconfirmed = unknown + (undo?.unknown ?? 0);
  return [
    undo ? labels.rowsUndone(undo.ok, undo.failed + undo.notSent) : labels.rows(ok, failed),
    undo && failed > 0 && labels.rowsFailed(failed),
    unconfirmed > 0 && labels.rowsUnknown(unconfirmed),
    notSent > 0 && labels.rowsNotSent(notSent),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** `reason` is the app's or the server's own text. */
export function whyNot(
  { error: { code }, ran, changed }: FailureReceipt,
  reason: string | undefined,
  labels: AssistantLabels,
): string {
  const explanation = labels.explanations[code] ?? "";
  if (code === "CANCELLED" && ran) return labels.cancelledLate;
  if (!reason)
    return code === "EXECUTION_FAILED" && !changed?.observed ? labels.failedUnchanged : explanation;
  const sentence = /[.!?。！？…]$/.test(reason) ? reason : `${reason}${labels.fullStop}`;
  if (code === "OUTCOME_FAILED") return labels.because(labels.refusedBecause, sentence);
  if (code === "FORM_INVALID" || code === "PERMISSION_DENIED") return `${explanation} ${reason}`;
  const failure = labels.because(labels.failedBecause, sentence);
  return code === "EXECUTION_FAILED" && !changed?.observed ? failure : `${failure} ${explanation}`;
}
