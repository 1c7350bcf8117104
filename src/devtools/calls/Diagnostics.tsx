import { type ReactElement, useEffect, useRef } from "react";
import type { CallInfo } from "../../core/executor.types.js";
import { JsonBlock } from "../JsonBlock.js";
import { useLabels } from "../labels.js";
import { CallStatus } from "./CallStatus.js";
import { useFreshCall } from "./useFreshCall.js";

interface DiagnosticsProps {
  opened: CallInfo;
  onBack: () => void;
}

export function Diagnostics({ opened, onBack }: DiagnosticsProps): ReactElement {
  const labels = useLabels();
  const call = useFreshCall(opened);
  const back = useRef<HTMLButtonElement>(null);
  // The button that led here is gone, and focus would fall to the page.
  useEffect(() => back.current?.focus(), []);

  return (
    <section className="sh-stack" aria-label={labels.diagnostics}>
      <div className="sh-row">
        <button ref={back} type="button" className="sh-link" onClick={onBack}>
          ← {labels.back}
        </button>
      </div>
      <div className="sh-row">
        <h3 className="sh-name sh-grow">{call.actionId}</h3>
        <CallStatus call={call} />
      </div>
      {call.receipt && <JsonBlock label={labels.receipt} value={call.receipt} />}
    </section>
  );
}
