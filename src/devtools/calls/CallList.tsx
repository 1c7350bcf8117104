import type { ReactElement } from "react";
import type { CallInfo } from "../../core/executor.types.js";
import { useCalls } from "../../react/useCalls.js";
import { useLabels } from "../labels.js";
import { CallStatus } from "./CallStatus.js";

export function CallList({ onDiagnose }: { onDiagnose: (call: CallInfo) => void }): ReactElement {
  const labels = useLabels();
  const calls = useCalls().toReversed();
  if (calls.length === 0) return <p className="sh-muted">{labels.noCalls}</p>;
  return (
    <ol className="sh-stack">
      {calls.map((call) => (
        <li key={call.actor.sessionId} className="sh-card sh-row" aria-label={call.actionId}>
          <span className="sh-grow">
            <code className="sh-name">{call.actionId}</code>{" "}
            <span className="sh-muted">{call.caller}</span>
          </span>
          <CallStatus call={call} />
          <button type="button" className="sh-link" onClick={() => onDiagnose(call)}>
            {labels.diagnostics}
          </button>
        </li>
      ))}
    </ol>
  );
}
