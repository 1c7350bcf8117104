import { useSelector } from "@xstate/react";
import type { ReactElement } from "react";
import { type AnyAction, promiseOf, SOME_CHANGE } from "../../core/host.js";
import type { CallInfo } from "../../core/index.js";
import { builtInOf } from "../../dom/builtIn.js";
import { useHost } from "../../react/context.js";
import { useLabels } from "../labels.js";
import { Original } from "../Original.js";
import type { Promised } from "../wording.js";

/** What was promised and, while that is unmet, the last reason why. */
export function Expectation({ call }: { call: CallInfo }): ReactElement | null {
  const labels = useLabels();
  const [owner] = useHost().ownersOf(call.actionId);
  const snapshot = useSelector(call.actor, (current) => current);
  const { expect, problem, ran, isOutcomePending, isCheckDue, isMany } = snapshot.context;
  if (expect === undefined || !ran) return null;
  // A call waits for its outcome once the check has held, unless the check itself was put off.
  const hasWaited =
    snapshot.matches({ diff: "awaitingOutcome" }) ||
    (isOutcomePending && call.receipt?.error?.code === "OUTCOME_UNKNOWN");
  const isMet = call.late?.ok ?? (call.receipt?.ok || (hasWaited && !isCheckDue && !isMany));
  const promised = labels.isReadable(expect)
    ? undefined
    : promisedBy(call, expect, owner?.declared);
  const reason = isMet ? null : problem;
  const isReasonFolded = reason !== null && !labels.isReadable(reason);
  return (
    <div className="sh-card" role="group" aria-label={labels.expectation}>
      <div className="sh-row">
        <span className="sh-grow">{(promised && labels.promises[promised]) ?? expect}</span>
        <span className="sh-badge" data-tone={isMet ? "good" : call.receipt ? "bad" : "wait"}>
          {isMet ? labels.met : labels.unmet}
        </span>
      </div>
      {reason && !isReasonFolded && (
        <p className="sh-reason">{labels.because(labels.lastReason, reason)}</p>
      )}
      <Original
        texts={[...(promised === "other" ? [expect] : []), ...(isReasonFolded ? [reason] : [])]}
      />
    </div>
  );
}

/** What the library promised for the call. It is `undefined` if the app wrote the expectation. */
function promisedBy(call: CallInfo, expect: string, declared?: AnyAction): Promised | undefined {
  if (call.undoes !== undefined) return "undo";
  if (expect === SOME_CHANGE) return "change";
  if (!declared) return "other";
  const name = builtInOf(declared)?.name;
  if (name === "openPage" || name === "showList") return name;
  if (declared.expect || !promiseOf(declared)) return undefined;
  return declared.creates ? "create" : declared.deletes ? "delete" : "update";
}
