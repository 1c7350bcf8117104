import { type ReactElement, useEffect, useRef, useState } from "react";
import { callMachine } from "../../../machines/call.js";
import type { CallInfo } from "../../core/index.js";
import { useCalls } from "../../react/useCalls.js";
import { CallHeading } from "../calls/CallHeading.js";
import { Expectation } from "../calls/Expectation.js";
import { Timeline } from "../calls/Timeline.js";
import { waitOf } from "../calls/waitOf.js";
import { useLabels } from "../labels.js";
import { CallChart } from "./CallChart.js";
import { Chart } from "./Chart.js";

interface LiveChartProps {
  onDiagnose: (call: CallInfo) => void;
}

/** Follows the call that holds the queue, down into a flow's step; or else one that waits, or the last. */
export function LiveChart({ onDiagnose }: LiveChartProps): ReactElement {
  const labels = useLabels();
  const calls = useCalls();
  const started = calls.filter(({ receipt, timeline }) => !receipt && timeline.length > 1);
  const call =
    started.findLast(({ actor }) => !waitOf(actor.getSnapshot())) ??
    started.at(-1) ??
    calls.findLast(({ flowCallId }) => flowCallId === undefined);
  if (call) return <Followed key={call.actor.sessionId} call={call} onDiagnose={onDiagnose} />;
  return (
    <div className="sh-stack">
      <p className="sh-muted">{labels.noCalls}</p>
      <Chart machine={callMachine} path={[]} />
    </div>
  );
}

function Followed({ call, onDiagnose }: LiveChartProps & { call: CallInfo }): ReactElement {
  const [step, setStep] = useState<number>();
  const pane = useRef<HTMLDivElement>(null);
  const stage = call.timeline.length;
  // A sheet on a phone is shorter than the chart.
  useEffect(() => {
    if (stage > 1)
      pane.current?.querySelector('[data-status="lit"]')?.scrollIntoView?.({ block: "nearest" });
  }, [stage]);
  return (
    <div ref={pane} className="sh-stack">
      <CallHeading call={call} onDiagnose={onDiagnose} />
      <CallChart call={call} step={step} />
      <Expectation call={call} />
      <Timeline call={call} step={step} onStep={setStep} onDiagnose={onDiagnose} />
    </div>
  );
}
