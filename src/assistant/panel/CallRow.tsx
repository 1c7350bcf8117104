import { useSelector } from "@xstate/react";
import { getToolName } from "ai";
import { memo, type ReactElement, useState } from "react";
import { offersUndo, UNDO_CALL } from "../../core/host.js";
import type { CallInfo } from "../../core/index.js";
import { useExecutor, useHost } from "../../react/context.js";
import { openDiagnostics } from "../../react/diagnosticsLink.js";
import { Progress } from "../../ui/Progress.js";
import type { CallNote } from "../callNotes.js";
import type { AssistantLabels } from "../labels.js";
import { standingOf } from "../standing.js";
import { receiptOf, type ToolPart } from "../turn.js";
import { ChangedValues } from "./ChangedValues.js";
import { explanationOf, statusOf, titleOf } from "./describeCall.js";
import { MissedRows } from "./MissedRows.js";
import { UndoButton } from "./UndoButton.js";

interface CallRowProps {
  part: ToolPart;
  call: CallInfo | undefined;
  note: CallNote | undefined;
  isLive: boolean;
  labels: AssistantLabels;
}

/** One tool call: its stage while it lives, then how it ended. Never its arguments. */
export const CallRow = memo(function CallRow({
  part,
  call,
  note,
  isLive,
  labels,
}: CallRowProps): ReactElement {
  const executor = useExecutor();
  const host = useHost();
  const [showsReceipt, setShowsReceipt] = useState(false);
  const snapshot = useSelector(call?.actor, (current) => current);
  const receipt = call?.receipt ?? note?.receipt ?? receiptOf(part);
  const stage = call?.timeline.at(-1)?.state ?? (isLive ? "queued" : undefined);
  const rows = note?.rows ?? (receipt?.rows && standingOf(receipt.rows, note?.late));
  const progress = receipt ? undefined : snapshot?.context.progress;
  const facts = { part, snapshot, stage, receipt, note, rows };
  const name = getToolName(part);
  const {
    id = name,
    description,
    record = note?.record,
  } = receipt?.action ?? snapshot?.context.action ?? {};

  const removed = receipt?.changed?.records?.removed.find((it) => it.id === record);
  const label = note?.label ?? (call && host.entryOf(call)?.label) ?? removed?.label;

  function title(): string {
    const [owner] = host.ownersOf(id);
    if (name !== UNDO_CALL || (id === name && owner))
      return titleOf(name, description ?? owner?.declared.desc, labels);
    // The receipt's own description of an undo is English.
    return id === name ? labels.undo : labels.undoOf(titleOf(id, owner?.declared.desc, labels));
  }

  function diagnose(): void {
    // With no devtools on the page, the receipt is the next best thing.
    if (!call || !openDiagnostics(executor, call)) setShowsReceipt(!showsReceipt);
  }

  const [tone, status] = statusOf(facts, labels);
  const explanation = explanationOf(facts, labels);
  // A failed call's values may be an optimistic change that the page has since taken back.
  const stands = ((note?.late?.ok ?? receipt?.ok) || rows) && !note?.undone && !note?.undoRows?.ok;
  const changes = stands ? receipt?.changed?.records : undefined;
  return (
    <div className="sh-call" role="group" aria-label={title()} data-action={name}>
      <strong>{title()}</strong>
      <span className="sh-badge" data-tone={tone}>
        {status}
      </span>
      {record !== undefined && <p>{label ?? record}</p>}
      {explanation && <p className="sh-muted">{explanation}</p>}
      {progress && (
        <Progress
          {...progress}
          name={title()}
          text={labels.confirm.progress(progress.done, progress.total)}
        />
      )}
      {changes && (
        <ChangedValues
          actionId={id}
          record={record}
          changes={changes}
          missed={rows?.list}
          labels={labels}
        />
      )}
      {note?.undoRows && <MissedRows actionId={id} rows={note.undoRows} isUndo labels={labels} />}
      {rows && <MissedRows actionId={id} rows={rows} isUndo={name === UNDO_CALL} labels={labels} />}
      {(call ?? receipt) && (
        <div className="sh-call-links">
          {call && offersUndo(call) && <UndoButton call={call} note={note} labels={labels} />}
          <button type="button" className="sh-link" onClick={diagnose}>
            {labels.diagnostics}
          </button>
        </div>
      )}
      {showsReceipt && <pre>{JSON.stringify(receipt ?? call?.timeline, null, 2)}</pre>}
    </div>
  );
});
