import type { ReactElement } from "react";
import type { CallInfo } from "../../core/index.js";
import { useExecutor } from "../../react/context.js";
import { useCalls } from "../../react/useCalls.js";
import { useLabels } from "../labels.js";

export function UndoLink({ call: { callId } }: { call: CallInfo }): ReactElement {
  const labels = useLabels();
  const executor = useExecutor();
  const attempts = useCalls().filter(({ undoes }) => undoes === callId);
  const isUndone = attempts.some(({ receipt, late }) => receipt?.ok || late?.ok);
  return (
    <button
      type="button"
      className="sh-link"
      aria-disabled={isUndone}
      onClick={() => isUndone || void executor.undo(callId, { caller: "devtools" })}
    >
      {isUndone ? labels.undone : labels.undo}
    </button>
  );
}
