import type { ReactElement } from "react";
import { offersUndo } from "../../core/host.js";
import type { CallInfo } from "../../core/index.js";
import { useLabels } from "../labels.js";
import { wordFor } from "../wording.js";
import { CallStatus } from "./CallStatus.js";
import { UndoLink } from "./UndoLink.js";

interface CallHeadingProps {
  call: CallInfo;
  onDiagnose?: (call: CallInfo) => void;
}

export function CallHeading({ call, onDiagnose }: CallHeadingProps): ReactElement {
  const labels = useLabels();
  return (
    <div className="sh-row sh-call-heading">
      <span className="sh-grow">
        <code className="sh-name">{call.actionId}</code>{" "}
        <span className="sh-muted sh-origin">
          {call.flowCallId === undefined ? wordFor(labels.callers, call.caller) : call.callId}
          {call.undoes !== undefined && ` · ${labels.undoes(call.undoes)}`}
        </span>
      </span>
      <CallStatus call={call} />
      {onDiagnose && (
        <button type="button" className="sh-link" onClick={() => onDiagnose(call)}>
          {labels.diagnostics}
        </button>
      )}
      {offersUndo(call) && <UndoLink call={call} />}
    </div>
  );
}
