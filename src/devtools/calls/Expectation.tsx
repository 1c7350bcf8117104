import { useSelector } from "@xstate/react";
import type { ReactElement } from "react";
import type { CallInfo } from "../../core/index.js";
import { useLabels } from "../labels.js";

/** What was promised and, while that is unmet, the last reason why. */
export function Expectation({ call }: { call: CallInfo }): ReactElement | null {
  const labels = useLabels();
  const snapshot = useSelector(call.actor, (current) => current);
  const { expect, problem, ran, isOutcomePending, isCheckDue, isMany } = snapshot.context;
  if (expect === undefined || !ran) return null;
  // A call waits for its outcome once the check has held, unless the check itself was put off.
  const hasWaited =
    snapshot.matches({ diff: "awaitingOutcome" }) ||
    (isOutcomePending && call.receipt?.error?.code === "OUTCOME_UNKNOWN");
  const isMet = call.late?.ok ?? (call.receipt?.ok || (hasWaited && !isCheckDue && !isMany));
  return (
    <div className="sh-card" role="group" aria-label={labels.expectation}>
      <div className="sh-row">
        <span className="sh-grow">{expect}</span>
        <span className="sh-badge" data-tone={isMet ? "good" : call.receipt ? "bad" : "wait"}>
          {isMet ? labels.met : labels.unmet}
        </span>
      </div>
      {!isMet && problem && (
        <p className="sh-reason">
          {labels.lastReason}: {problem}
        </p>
      )}
    </div>
  );
}
