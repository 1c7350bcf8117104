import { useSelector } from "@xstate/react";
import { getToolName } from "ai";
import { memo, type ReactElement, useMemo, useState } from "react";
import { offersUndo, UNDO_CALL } from "../../core/host.js";
import type { CallInfo } from "../../core/index.js";
import { useExecutor, useHost } from "../../react/context.js";
import { openDiagnostics } from "../../react/diagnosticsLink.js";
import { Progress } from "../../ui/Progress.js";
import type { CallNote } from "../callNotes.js";
import type { AssistantLabels } from "../labels.js";
import { resultOf } from "../summary/result.js";
import type { ToolPart } from "../turn.js";
import { ChangedValues, Move } from "./ChangedValues.js";
import { explanationOf, statusOf, titleOfRow } from "./describeCall.js";
import { MissedRows } from "./MissedRows.js";
import { UndoButton } from "./UndoButton.js";

interface CallRowProps {
  part: ToolPart;
  call: CallInfo | undefined;
  note: CallNote | undefined;
  isLive: boolean;
  labels: AssistantLabels;
}

/** One tool call: its stage while it lives, then how it ended. Of its arguments, only the person's edit. */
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
  const result = useMemo(() => resultOf(part, note, call?.receipt), [part, note, call?.receipt]);
  const { receipt, rows, made, tried, edits = {} } = result;
  const stage = call?.timeline.at(-1)?.state ?? (isLive ? "queued" : undefined);
  const progress = receipt ? undefined : snapshot?.context.progress;
  const facts = { ...result, snapshot, stage };
  const name = getToolName(part);
  const { id = name, record = note?.record } = receipt?.action ?? snapshot?.context.action ?? {};

  const removed = receipt?.changed?.records?.removed.find((it) => it.id === record);
  const label = note?.label ?? (call && host.entryOf(call)?.label) ?? removed?.label;

  const title = titleOfRow(part, note, receipt?.action ?? snapshot?.context.action, host, labels);

  function diagnose(): void {
    // With no devtools on the page, the receipt is the next best thing.
    if (!call || !openDiagnostics(executor, call)) setShowsReceipt(!showsReceipt);
  }

  const [tone, status] = statusOf(facts, labels);
  const explanation = explanationOf(facts, labels);
  const stands = receipt && !note?.undone && !note?.undoRows?.ok;
  return (
    <div className="sh-call" role="group" aria-label={title} data-action={name}>
      <strong>{title}</strong>
      <span className="sh-badge" data-tone={tone}>
        {status}
      </span>
      {record !== undefined && <p>{label ?? record}</p>}
      {explanation && <p className="sh-muted">{explanation}</p>}
      {progress && (
        <Progress
          {...progress}
          name={title}
          text={labels.confirm.progress(progress.done, progress.total)}
        />
      )}
      {Object.entries(edits).map(([field, move]) => (
        <p key={field}>
          <span className="sh-muted">{labels.edited} · </span>
          <Move field={field} move={move} />
        </p>
      ))}
      {stands && <ChangedValues record={record} changes={made} labels={labels} />}
      {stands && (
        <ChangedValues record={record} changes={tried} lead={labels.tried} labels={labels} />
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
