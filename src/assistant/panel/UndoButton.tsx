import { useSelector } from "@xstate/react";
import type { ReactElement } from "react";
import type { FailureReceipt } from "../../core/index.js";
import { useExecutor, useHost } from "../../react/context.js";
import { clickedCalls } from "../../react/prompt/clickedCalls.js";
import { useCalls } from "../../react/useCalls.js";
import { Progress } from "../../ui/Progress.js";
import type { CallNote } from "../callNotes.js";
import type { AssistantLabels } from "../labels.js";
import { whyNot } from "./describeCall.js";

interface UndoButtonProps {
  callId: string;
  note: CallNote | undefined;
  labels: AssistantLabels;
}

/** Undoes a call with the assistant's own rights. It stays when it is spent, and so keeps the focus. */
export function UndoButton({ callId, note, labels }: UndoButtonProps): ReactElement {
  const executor = useExecutor();
  const host = useHost();
  const attempt = useCalls().findLast(({ undoes }) => undoes === callId);
  const progress = useSelector(attempt?.actor, (snapshot) => snapshot?.context.progress);
  const isUndone = note?.undone === true;
  const isUndoing = attempt !== undefined && !attempt.receipt;
  const isOff = isUndone || isUndoing;

  function undo(): void {
    if (isOff) return;
    void executor.undo(callId, { caller: "assistant" });
    const started = executor.calls().findLast(({ undoes }) => undoes === callId);
    if (started) clickedCalls.add(started.actor);
  }

  function problemOf(receipt: FailureReceipt): string {
    if (receipt.error.code !== "ACTION_UNAVAILABLE") return labels.undoOf(whyNot(receipt, labels));
    const isOffered = [...host.ownersOf(receipt.action.id)].some(({ declared }) => declared.undo);
    return isOffered ? labels.cannotUndo : labels.cannotUndoHere;
  }

  // The rows that an undo missed are listed above, each with its reason.
  const failure = !isUndone && !attempt?.receipt?.rows && attempt?.receipt;
  return (
    <>
      {failure && !failure.ok && <p className="sh-problem">{problemOf(failure)}</p>}
      {isUndoing && progress && (
        <Progress
          {...progress}
          name={labels.undoing}
          text={labels.confirm.progress(progress.done, progress.total)}
        >
          <button
            type="button"
            className="sh-link"
            onClick={() => attempt.actor.send({ type: "cancel" })}
          >
            {labels.stop}
          </button>
        </Progress>
      )}
      <button type="button" className="sh-link" aria-disabled={isOff} onClick={undo}>
        {isUndoing
          ? labels.undoing
          : note?.undoRows?.ok && !isUndone
            ? labels.undoRest
            : labels.undo}
      </button>
    </>
  );
}
