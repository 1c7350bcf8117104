import { useSelector } from "@xstate/react";
import type { ReactElement } from "react";
import type { ReceiptError } from "../../../machines/receipt.js";
import type { CallInfo } from "../../core/index.js";
import { useLabels } from "../labels.js";
import { Original } from "../Original.js";

/** A receipt's error and warnings, which a developer should not have to find in its JSON. */
export function Remarks({ call: { receipt, actor } }: { call: CallInfo }): ReactElement {
  const labels = useLabels();
  const cause = useSelector(actor, ({ context }) => context.appReason || context.cause);
  const { error, warnings = [] } = receipt ?? {};
  const folded = warnings.filter((it) => !labels.isReadable(it));
  const isErrorFolded = error !== undefined && !labels.isReadable(error.message);

  /** The cause and the fields' errors are often the app's own words. */
  function explain({ code, fields = {} }: ReceiptError): string {
    const causes = [cause ?? [], Object.values(fields)].flat().filter(labels.isReadable);
    return [labels.explanations[code], ...causes].join(" ");
  }

  return (
    <>
      {error && <p className="sh-problem">{isErrorFolded ? explain(error) : error.message}</p>}
      {error?.code === "EXPECTATION_FAILED" && <p className="sh-muted">{labels.slowHint}</p>}
      {warnings.filter(labels.isReadable).map((warning, index) => (
        <p key={index} className="sh-reason">
          {warning}
        </p>
      ))}
      {folded.length > 0 && (
        <p className="sh-reason">
          {labels.warnings(folded.length)}
          {receipt?.ok && !receipt.changed.observed && labels.noChanges}
        </p>
      )}
      <Original texts={isErrorFolded ? [`${error.code}: ${error.message}`, ...folded] : folded} />
    </>
  );
}
