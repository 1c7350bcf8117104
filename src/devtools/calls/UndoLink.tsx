import type { ReactElement } from "react";
import { isUndone, offeredUndo } from "../../core/host.js";
import type { CallInfo } from "../../core/index.js";
import { returnFocusAfter } from "../../dom/layers/panelFocus.js";
import { useExecutor, useHost } from "../../react/context.js";
import { useCalls } from "../../react/useCalls.js";
import { useLabels } from "../labels.js";

export function UndoLink({ call }: { call: CallInfo }): ReactElement {
  const labels = useLabels();
  const executor = useExecutor();
  // Any call may be the undo that spends this one.
  useCalls();
  const entry = useHost().entryOf(call);
  const undoable = entry && offeredUndo(entry);
  const isSpent = undoable !== undefined && isUndone(undoable);
  return (
    <button
      type="button"
      className="sh-link"
      aria-disabled={isSpent}
      onClick={() =>
        isSpent || returnFocusAfter(() => executor.undo(call.callId, { caller: "devtools" }))
      }
    >
      {isSpent ? labels.undone : labels.undo}
    </button>
  );
}
