import { useSelector } from "@xstate/react";
import { getToolName } from "ai";
import { memo, type ReactElement, useState } from "react";
import { UNDO_CALL } from "../../core/host.js";
import type { CallInfo } from "../../core/index.js";
import { useExecutor, useHost } from "../../react/context.js";
import { openDiagnostics } from "../../react/diagnosticsLink.js";
import type { CallNote } from "../callNotes.js";
import type { AssistantLabels } from "../labels.js";
import { receiptOf, type ToolPart } from "../turn.js";
import { explanationOf, statusOf, titleOf } from "./describeCall.js";
import { FailedRows } from "./FailedRows.js";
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
  const receipt = call?.receipt ?? receiptOf(part);
  const stage = call?.timeline.at(-1)?.state ?? (isLive ? "queued" : undefined);
  const facts = { part, snapshot, stage, receipt, note };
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
  return (
    <div className="sh-call" role="group" aria-label={title()} data-action={name}>
      <strong>{title()}</strong>
      <span className="sh-badge" data-tone={tone}>
        {status}
      </span>
      {record !== undefined && <p>{label ?? record}</p>}
      {explanation && <p className="sh-muted">{explanation}</p>}
      {receipt?.rows && !note?.late && (
        <FailedRows actionId={id} rows={receipt.rows} labels={labels} />
      )}
      {(call ?? receipt) && (
        <div className="sh-call-links">
          {call?.receipt?.undo !== undefined && (
            <UndoButton callId={call.callId} isUndone={note?.undone === true} labels={labels} />
          )}
          <button type="button" className="sh-link" onClick={diagnose}>
            {labels.diagnostics}
          </button>
        </div>
      )}
      {showsReceipt && <pre>{JSON.stringify(receipt ?? call?.timeline, null, 2)}</pre>}
    </div>
  );
});
