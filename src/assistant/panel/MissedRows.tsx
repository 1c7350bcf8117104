import { type ReactElement, useMemo } from "react";
import type { RowStanding } from "../../core/index.js";
import { useHost } from "../../react/context.js";
import { labelOf } from "../callNotes.js";
import type { AssistantLabels } from "../labels.js";
import { rowReason } from "../standing.js";

type Row = RowStanding["list"][number];

/** A list this short is open from the start. */
const MAX_OPEN = 3;

interface MissedRowsProps {
  actionId: string;
  rows: RowStanding;
  /** Whether these are the rows of an undo. */
  isUndo: boolean;
  labels: AssistantLabels;
}

/** The rows of a `many` call that did not succeed, in a list for each way in which they stand. */
export function MissedRows({ actionId, rows, isUndo, labels }: MissedRowsProps): ReactElement {
  const host = useHost();
  const named = useMemo(
    () => rows.list.map((row) => ({ ...row, name: row.label ?? labelOf(host, actionId, row.id) })),
    [host, actionId, rows.list],
  );
  const titles = {
    failed: isUndo ? labels.notUndoneRows : labels.failedRows,
    unknown: labels.unknownRows,
    notSent: labels.notSentRows,
  };

  function whyOf(row: Row): string {
    const { status, code } = row;
    if (status === "notSent") return "";
    if (status === "unknown") return labels.noAnswer;
    if (isUndo && code === "ACTION_UNAVAILABLE") return labels.changedSince;
    const kind = labels.errors[code] ?? labels.stages.failed;
    const given = rowReason(row);
    return given ? labels.because(kind, given) : kind;
  }

  return (
    <>
      {(["failed", "unknown", "notSent"] as const).map((status) => {
        const listed = named.filter((row) => row.status === status);
        const unlisted = rows[status] - listed.length;
        return (
          listed.length > 0 && (
            <details key={status} open={rows[status] <= MAX_OPEN}>
              <summary>{titles[status]}</summary>
              <ul>
                {listed.map((row) => (
                  <li key={row.id}>
                    {row.name ?? row.id}
                    {whyOf(row) && <span className="sh-muted"> · {whyOf(row)}</span>}
                  </li>
                ))}
                {unlisted > 0 && <li className="sh-muted">{labels.more(unlisted)}</li>}
              </ul>
            </details>
          )
        );
      })}
    </>
  );
}
