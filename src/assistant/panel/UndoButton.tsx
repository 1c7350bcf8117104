import type { ReactElement } from "react";
import type { FailureReceipt } from "../../core/index.js";
import { useExecutor } from "../../react/context.js";
import { clickedCalls } from "../../react/prompt/clickedCalls.js";
import { useCalls } from "../../react/useCalls.js";
import type { AssistantLabels } from "../labels.js";
import { whyNot } from "./describeCall.js";

interface UndoButtonProps {
  callId: string;
  isUndone: boolean;
  labels: AssistantLabels;
}

/** Undoes a call with the assistant's own rights. It stays when it is spent, and so keeps the focus. */
export function UndoButton({ callId, isUndone, labels }: UndoButtonProps): ReactElement {
  const executor = useExecutor();
  const attempt = useCalls().findLast(({ undoes }) => undoes === callId);
  const isUndoing = attempt !== undefined && !attempt.receipt;
  const isOff = isUndone || isUndoing;

  function undo(): void {
    if (isOff) return;
    void executor.undo(callId, { caller: "assistant" });
    const started = executor.calls().findLast(({ undoes }) => undoes === callId);
    if (started) clickedCalls.add(started.actor);
  }

  return (
    <>
      {!isUndone && attempt?.receipt?.ok === false && (
        <p className="sh-problem">{problemOf(attempt.receipt, labels)}</p>
      )}
      <button type="button" className="sh-link" aria-disabled={isOff} onClick={undo}>
        {isUndoing ? labels.undoing : labels.undo}
      </button>
    </>
  );
}

function problemOf(receipt: FailureReceipt, labels: AssistantLabels): string {
  if (receipt.error.code === "ACTION_UNAVAILABLE") return labels.cannotUndo;
  return labels.undoOf(whyNot(receipt, labels));
}
