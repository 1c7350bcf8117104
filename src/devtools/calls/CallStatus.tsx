import { useSelector } from "@xstate/react";
import type { ReactElement } from "react";
import type { CallInfo } from "../../core/index.js";
import { useLabels } from "../labels.js";
import { wordFor } from "../wording.js";
import { waitOf } from "./waitOf.js";

/** The call's state while it lives, then how it ended, and any late result. */
export function CallStatus({ call }: { call: CallInfo }): ReactElement {
  const labels = useLabels();
  const { receipt, timeline, late } = call;
  const wait = useSelector(call.actor, waitOf);
  const progress = useSelector(call.actor, ({ context }) => context.progress);
  const tone = receipt ? (receipt.ok ? "good" : "bad") : "wait";
  return (
    <>
      <span className="sh-badge" data-tone={tone}>
        {receipt?.ok === false
          ? wordFor(labels.errors, receipt.error.code)
          : wordFor(labels.stateNames, wait ?? timeline.at(-1)?.state ?? "")}
      </span>
      {progress && !receipt && (
        // Inside a live region, every new number would be read out.
        <span className="sh-badge" aria-live="off">
          {progress.done}/{progress.total}
        </span>
      )}
      {receipt?.ok && receipt.warnings && (
        <span className="sh-badge" data-tone="wait">
          {labels.warned}
        </span>
      )}
      {late && (
        <span className="sh-badge" data-tone={late.ok ? "good" : "bad"}>
          {late.ok ? labels.lateSuccess : labels.lateFailure}
        </span>
      )}
    </>
  );
}
