import type { ReactElement, ReactNode } from "react";
import type { AssistantLabels } from "../labels.js";

interface ReadsProps {
  /** Each read's title, and whether it succeeded. That is `undefined` while it is live. */
  reads: { title: string; ok: boolean | undefined }[];
  labels: AssistantLabels;
  /** Their rows. */
  children: ReactNode;
}

/** The reads of one reply take one line, which opens to their rows. */
export function Reads({ reads, labels, children }: ReadsProps): ReactElement {
  const failed = reads.filter(({ ok }) => ok === false).length;
  return (
    <details className="sh-reads">
      <summary>
        {reads.length === 1 ? reads[0]?.title : labels.reads(reads.length)}
        {reads.some(({ ok }) => ok === undefined) && "…"}
        {failed > 0 && <span className="sh-problem"> · {labels.readsFailed(failed)}</span>}
      </summary>
      <div>{children}</div>
    </details>
  );
}
