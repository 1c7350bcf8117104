import { getToolName } from "ai";
import { clip, isAboutSize, READ_PAGE, UNDO_CALL } from "../../core/host.js";
import type {
  CallInfo,
  CallState,
  FailureReceipt,
  Receipt,
  RowStanding,
} from "../../core/index.js";
import type { CallNote } from "../callNotes.js";
import type { AssistantLabels } from "../labels.js";
import type { ToolPart } from "../turn.js";

// A receipt's messages and warnings are advice for the model. These functions word it for the person.

type Tone = "good" | "bad" | "wait";

/** What a row knows of its call. */
export interface CallFacts {
  part: ToolPart;
  /** Missing before the call starts, and once it has left the history. */
  snapshot: ReturnType<CallInfo["actor"]["getSnapshot"]> | undefined;
  stage: CallState | undefined;
  receipt: Receipt | undefined;
  note: CallNote | undefined;
  rows: RowStanding | undefined;
}

const OPEN_PAGE = "open_page";

const sentences = new Intl.Segmenter("en", { granularity: "sentence" });

/** The first sentence of the action's description. The rest tells the model how to use it. */
export function titleOf(
  name: string,
  description: string | undefined,
  labels: AssistantLabels,
): string {
  if (name === READ_PAGE) return labels.readPage;
  if (name === OPEN_PAGE) return labels.openPage;
  const [first] = sentences.segment(description ?? "");
  return clip(first?.segment.trim().replace(/[.。]$/, "") || name.replaceAll("_", " "), 120);
}

export function statusOf(
  { part, snapshot, stage, receipt, note, rows }: CallFacts,
  labels: AssistantLabels,
): [Tone, string] {
  const { succeeded, failed } = labels.stages;
  if (note?.undone) return ["wait", labels.undone];
  if (note?.undoRows?.ok) return ["wait", labels.partlyUndone];
  if (rows?.failed) return ["bad", labels.errors.ROWS_FAILED];
  if (rows?.unknown) return ["wait", labels.errors.OUTCOME_UNKNOWN];
  if (rows?.notSent) return ["bad", rows.ok > 0 ? labels.partlyDone : labels.errors.CANCELLED];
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
  { part, stage, receipt, note, rows }: CallFacts,
  labels: AssistantLabels,
): string {
  if (!receipt) {
    if (part.state === "output-error") return labels.malformedCall;
    return part.state === "input-available" && !stage ? labels.interrupted : "";
  }
  if (rows && (!receipt.ok || rows.failed > 0 || note?.undoRows))
    return countsOf(rows, note?.undoRows, labels);
  if (note?.undone) return "";
  if (note?.late?.ok === false) return receipt.ok ? labels.takenBack : labels.lateFailure;
  if (note?.late && !receipt.ok) return labels.lateSuccess;
  const { changed } = receipt;
  const count = (list: "added" | "removed" | "updated"): number =>
    changed?.records ? changed.records[list].length + (changed.records.omitted?.[list] ?? 0) : 0;
  // These expectations are the library's own English, and the rest of the row says as much.
  const name = getToolName(part);
  const isOurs =
    note?.declared || name === OPEN_PAGE || (name === UNDO_CALL && receipt.action.id !== UNDO_CALL);
  return [
    receipt.ok ? !isOurs && receipt.expect : whyNot(receipt, labels),
    receipt.ok && isInDoubt(receipt, note) && labels.checkResult,
    rows
      ? labels.rows(rows.ok, 0)
      : labels.changes(count("added"), count("removed"), count("updated")),
  ]
    .filter(Boolean)
    .join(receipt.ok ? " · " : " ");
}

/**
 * A receipt that was cut casts no doubt. Nor does any warning of a declared change, which was seen
 * in its row, unless the page shows that change ahead of an outcome.
 */
function isInDoubt({ warnings = [], outcome }: Receipt, note: CallNote | undefined): boolean {
  return !warnings.every(isAboutSize) && !(note?.declared && outcome === undefined);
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

export function whyNot({ error, ran, changed }: FailureReceipt, labels: AssistantLabels): string {
  if (error.code === "CANCELLED" && ran) return labels.cancelledLate;
  if (error.code === "EXECUTION_FAILED" && !changed?.observed) return labels.failedUnchanged;
  // A field's error is the app's own text, written for the person.
  const fields = Object.values(error.fields ?? {}).join(" · ");
  return `${labels.explanations[error.code] ?? ""} ${fields}`.trim();
}
