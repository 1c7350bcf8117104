import { useSelector } from "@xstate/react";
import { type ReactElement, useEffect, useRef, useState } from "react";
import type { CallInfo } from "../../core/index.js";
import { useHost } from "../../react/context.js";
import { CallChart } from "../chart/CallChart.js";
import { JsonBlock } from "../JsonBlock.js";
import { useLabels } from "../labels.js";
import { CallHeading } from "./CallHeading.js";
import { CopyButton } from "./CopyButton.js";
import { DiffTable } from "./DiffTable.js";
import { Expectation } from "./Expectation.js";
import { Remarks } from "./Remarks.js";
import { Timeline } from "./Timeline.js";
import { useFreshCall } from "./useFreshCall.js";

interface DiagnosticsProps {
  opened: CallInfo;
  onBack: () => void;
  onDiagnose: (call: CallInfo) => void;
}

export function Diagnostics({ opened, onBack, onDiagnose }: DiagnosticsProps): ReactElement {
  const labels = useLabels();
  const host = useHost();
  const call = useFreshCall(opened);
  // Held here, so that the old and new values stay on show after the call has left the history.
  const [entry] = useState(() => host.entryOf(opened));
  const [step, setStep] = useState<number>();
  const back = useRef<HTMLButtonElement>(null);
  // The button that led here is gone, and focus would fall to the page.
  useEffect(() => back.current?.focus(), []);

  const { actor, ...plain } = call;
  const args = useSelector(actor, ({ context }) => context.args);
  const values = entry?.values ?? [];
  return (
    <section className="sh-stack sh-sections" aria-label={labels.diagnostics}>
      <div className="sh-row">
        <button ref={back} type="button" className="sh-link" onClick={onBack}>
          ← {labels.back}
        </button>
        <span className="sh-grow" />
        <CopyButton value={{ ...plain, args, values }} />
      </div>
      <CallHeading call={call} />
      <Remarks call={call} />
      {call.late && <JsonBlock label={labels.late} value={call.late} />}
      {call.rows && <JsonBlock label={labels.rowStanding} value={call.rows} />}
      <Expectation call={call} />
      {call.receipt?.changed && <DiffTable changed={call.receipt.changed} values={values} />}
      {args && Object.keys(args).length > 0 && <JsonBlock label={labels.arguments} value={args} />}
      {call.receipt && <JsonBlock label={labels.receipt} value={call.receipt} />}
      <CallChart call={call} step={step} />
      <Timeline call={call} step={step} onStep={setStep} onDiagnose={onDiagnose} />
    </section>
  );
}
