import { type ReactElement, useMemo } from "react";
import type { RowResults } from "../../../machines/receipt.js";
import { useHost } from "../../react/context.js";
import { labelOf } from "../callNotes.js";
import type { AssistantLabels } from "../labels.js";

interface FailedRowsProps {
  actionId: string;
  rows: RowResults;
  labels: AssistantLabels;
}

/** The rows of a `many` call that failed, as far as its receipt lists them. */
export function FailedRows({
  actionId,
  rows: { failed },
  labels,
}: FailedRowsProps): ReactElement | null {
  const host = useHost();
  const names = useMemo(
    () => failed.map(({ id }) => labelOf(host, actionId, id) ?? id),
    [host, actionId, failed],
  );
  if (failed.length === 0) return null;
  return (
    <details>
      <summary>{labels.failedRows}</summary>
      <ul>
        {failed.map(({ id, code }, index) => (
          <li key={id}>
            {names[index]} <span className="sh-muted">· {labels.errors[code]}</span>
          </li>
        ))}
      </ul>
    </details>
  );
}
