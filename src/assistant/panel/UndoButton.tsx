import { useSelector } from "@xstate/react";
import type { ReactElement } from "react";
import type { CallInfo } from "../../core/index.js";
import { useExecutor } from "../../react/context.js";
import { clickedCalls } from "../../react/prompt/clickedCalls.js";
import { useCalls } from "../../react/useCalls.js";
import { Progress } from "../../ui/Progress.js";
import { type CallNote, rowsOf } from "../callNotes.js";
import type { AssistantLabels } from "../labels.js";
import { whyNot } from "./describeCall.js";
import { UndoProblem } from "./UndoProblem.js";

interface UndoButtonProps {
  call: CallInfo;
  note: CallNote | undefined;
  labels: AssistantLabels;
}

/** Undoes a call with the assistant's own rights. It stays when it is spent, and so keeps the focus. */
export function UndoButton({ call, note, labels }: UndoButtonProps): ReactElement {
  const { callId } = call;
  const executor = useExecutor();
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

  // The rows that an undo missed are listed above, each with its reason.
  const failure = !isUndone && attempt && !rowsOf(attempt) && attempt.receipt;
  return (
    <>
      {failure && !failure.ok && (
        <p key={attempt.actor.sessionId} className="sh-problem">
          {failure.error.code === "ACTION_UNAVAILABLE" ? (
            <UndoProblem call={call} labels={labels} />
          ) : (
            labels.undoOf(whyNot(failure, note?.undoSetback?.reason, labels))
          )}
        </p>
      )}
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
