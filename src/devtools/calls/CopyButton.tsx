import { type ReactElement, useState } from "react";
import { messageOf } from "../../core/host.js";
import { useLabels } from "../labels.js";

export function CopyButton({ value }: { value: unknown }): ReactElement {
  const labels = useLabels();
  const [outcome, setOutcome] = useState("");

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(JSON.stringify(value, null, 2));
      setOutcome(labels.copied);
    } catch (thrown) {
      setOutcome(labels.because(labels.notCopied, messageOf(thrown)));
    }
  }

  return (
    <>
      <span className="sh-muted" role="status">
        {outcome}
      </span>
      <button type="button" className="sh-link" onClick={() => void copy()}>
        {labels.copy}
      </button>
    </>
  );
}
