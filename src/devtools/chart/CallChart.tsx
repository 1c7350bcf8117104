import { useSelector } from "@xstate/react";
import type { ReactElement } from "react";
import { callMachine } from "../../../machines/call.js";
import type { CallInfo } from "../../core/index.js";
import { useHost } from "../../react/context.js";
import { useLabels } from "../labels.js";
import { useNow } from "../useNow.js";
import { wordFor } from "../wording.js";
import { Chart } from "./Chart.js";
import { deadlineOf, keysOf } from "./deadline.js";

interface CallChartProps {
  call: CallInfo;
  /** A position in the timeline to show in place of the present. */
  step: number | undefined;
}

export function CallChart({ call, step }: CallChartProps): ReactElement {
  const labels = useLabels();
  const host = useHost();
  const snapshot = useSelector(call.actor, (current) => current);
  const { timeline, receipt } = call;
  const now = useNow(!receipt);
  const states = timeline.map(({ state }) => state);

  if (step !== undefined && step < states.length - 1) {
    return <Chart machine={callMachine} path={states.slice(0, step + 1)} />;
  }
  if (receipt) {
    const note = receipt.ok ? undefined : wordFor(labels.errors, receipt.error.code);
    return (
      <Chart machine={callMachine} path={states} note={note} tone={receipt.ok ? "good" : "bad"} />
    );
  }
  const stageAt = timeline.at(-1)?.at ?? now;
  const since = host.entryOf(call)?.since ?? stageAt;
  const deadline = deadlineOf(snapshot, stageAt, since);
  const note =
    deadline === undefined
      ? undefined
      : labels.timeLeft(Math.max(0, deadline - Math.max(now, since)) / 1000);
  return (
    <Chart
      machine={callMachine}
      path={states}
      subStates={keysOf(snapshot.value).slice(1)}
      note={note}
    />
  );
}
