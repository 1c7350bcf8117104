import type { ReactElement } from "react";
import type { CallInfo } from "../../core/index.js";
import { useLabels } from "../labels.js";

/** A receipt's error and warnings, which a developer should not have to find in its JSON. */
export function Remarks({ call: { receipt } }: { call: CallInfo }): ReactElement {
  const labels = useLabels();
  return (
    <>
      {receipt?.ok === false && <p className="sh-problem">{receipt.error.message}</p>}
      {receipt?.error?.code === "EXPECTATION_FAILED" && (
        <p className="sh-muted">{labels.slowHint}</p>
      )}
      {receipt?.warnings?.map((warning, index) => (
        <p key={index} className="sh-reason">
          {warning}
        </p>
      ))}
    </>
  );
}
