import { type ReactElement, useId } from "react";
import type { CallInfo } from "../../core/index.js";
import { useCalls } from "../../react/useCalls.js";
import { useLabels } from "../labels.js";
import { useNow } from "../useNow.js";
import { wordFor } from "../wording.js";
import { CallHeading } from "./CallHeading.js";
import { stepsOf } from "./steps.js";

interface TimelineProps {
  call: CallInfo;
  /** The position that the chart shows; `undefined` follows the call. */
  step: number | undefined;
  onStep: (step: number | undefined) => void;
  onDiagnose: (call: CallInfo) => void;
}

/** The time in each stage. Choosing a stage takes the chart back to it. */
export function Timeline({ call, step, onStep, onDiagnose }: TimelineProps): ReactElement {
  const labels = useLabels();
  const id = useId();
  const calls = useCalls();
  const now = useNow(!call.receipt);
  const last = call.timeline.length - 1;
  const shown = step ?? last;
  const go = (to: number): void => onStep(to >= last ? undefined : Math.max(0, to));
  const start = call.timeline[0]?.at ?? now;
  const end = call.receipt
    ? (call.timeline[last]?.at ?? now)
    : Math.max(now, call.timeline[last]?.at ?? now);
  const share = (milliseconds: number): string => `${(100 * milliseconds) / (end - start || 1)}%`;

  function stagesOf(owner: CallInfo): ReactElement {
    const { timeline, receipt } = owner;
    return (
      <ol className="sh-timeline">
        {timeline.map(({ state, at }, index) => {
          const isEnd = receipt && index === timeline.length - 1;
          const spent = isEnd ? 0 : Math.max(0, (timeline[index + 1]?.at ?? now) - at);
          const cells = (
            <>
              <code>{wordFor(labels.stateNames, state)}</code>
              <span className="sh-track">
                <span style={{ left: share(at - start), width: share(spent) }} />
              </span>
              <span>{isEnd ? "" : formatDuration(spent)}</span>
            </>
          );
          const steps = state === "run" ? stepsOf(owner, calls) : [];
          return (
            <li key={index}>
              {owner === call ? (
                <button
                  type="button"
                  className="sh-stage"
                  aria-current={index === shown && "step"}
                  onClick={() => go(index)}
                >
                  {cells}
                </button>
              ) : (
                <div className="sh-stage">{cells}</div>
              )}
              {steps.length > 0 && (
                <ol className="sh-nested" aria-label={labels.steps}>
                  {steps.map((inner) => (
                    <li key={inner.actor.sessionId} aria-label={inner.actionId}>
                      <CallHeading call={inner} onDiagnose={onDiagnose} />
                      <details>
                        <summary>{labels.timeline}</summary>
                        {stagesOf(inner)}
                      </details>
                    </li>
                  ))}
                </ol>
              )}
            </li>
          );
        })}
      </ol>
    );
  }

  return (
    <div role="group" aria-labelledby={id}>
      <div className="sh-row">
        <h3 id={id} className="sh-grow">
          {labels.timeline}
        </h3>
        <button
          type="button"
          className="sh-link"
          aria-disabled={shown === 0}
          onClick={() => go(shown - 1)}
        >
          {labels.previous}
        </button>
        <button
          type="button"
          className="sh-link"
          aria-disabled={shown === last}
          onClick={() => go(shown + 1)}
        >
          {labels.next}
        </button>
      </div>
      {stagesOf(call)}
    </div>
  );
}

function formatDuration(milliseconds: number): string {
  return milliseconds < 1000
    ? `${milliseconds.toFixed(1)} ms`
    : `${(milliseconds / 1000).toFixed(2)} s`;
}
