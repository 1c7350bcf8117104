import { type ReactElement, useMemo } from "react";
import type { FieldMoves, RecordChanges, RowStanding } from "../../core/index.js";
import { useHost } from "../../react/context.js";
import { excerpt } from "../../ui/excerpt.js";
import { useWording } from "../../ui/form/wording.js";
import { labelOf } from "../callNotes.js";
import type { AssistantLabels } from "../labels.js";

const MAX_LINES = 3;
const MAX_VALUE = 40;

interface ChangedValuesProps {
  actionId: string;
  /** The called row, which the chat's row has named already. */
  record: string | undefined;
  changes: RecordChanges;
  /** Rows that did not succeed. The page may have shown their change all the same. */
  missed: RowStanding["list"] | undefined;
  labels: AssistantLabels;
}

interface Line {
  field: string;
  move: FieldMoves[string];
  ids: string[];
}

/** The old and new values of what a call set. Rows with the same change share a line. */
export function ChangedValues({
  actionId,
  record,
  changes,
  missed,
  labels,
}: ChangedValuesProps): ReactElement | null {
  const host = useHost();
  const { nameOf, describe } = useWording();
  const [lines, names] = useMemo(() => {
    const all = linesOf(changes.updated.filter(({ id }) => !missed?.some((it) => it.id === id)));
    const ids = all.slice(0, MAX_LINES).map((line) => line.ids[0] as string);
    return [all, ids.map((id) => (id === record ? "" : (labelOf(host, actionId, id) ?? id)))];
  }, [host, actionId, record, changes, missed]);
  if (lines.length === 0) return null;
  // The receipt may have the values of only the first rows, so a count of them would be too low.
  const isCut = Boolean(changes.omitted?.updated) || changes.updated.some(({ values }) => !values);

  return (
    <div className="sh-call-values">
      {lines.slice(0, MAX_LINES).map(({ field, move, ids }, index) => {
        const [from, to] = [describe(field, move[0]), describe(field, move[1])];
        const name = names[index] as string;
        const several = isCut ? labels.andOthers(name) : labels.confirm.records(ids.length);
        const subject = ids.length > 1 ? several : name;
        return (
          <p key={index}>
            <span className="sh-muted">{nameOf(field)}: </span>
            <bdi>{excerpt(from, to, MAX_VALUE)}</bdi> → <bdi>{excerpt(to, from, MAX_VALUE)}</bdi>
            {subject && <span className="sh-muted"> · {subject}</span>}
          </p>
        );
      })}
      {lines.length > MAX_LINES && (
        <p className="sh-muted">{labels.more(lines.length - MAX_LINES, isCut)}</p>
      )}
    </div>
  );
}

/** The most common change comes first. */
function linesOf(updated: RecordChanges["updated"]): Line[] {
  const lines = new Map<string, Line>();
  for (const { id, values = {} } of updated) {
    for (const [field, move] of Object.entries(values)) {
      const key = JSON.stringify([field, move]);
      lines.set(key, { field, move, ids: [...(lines.get(key)?.ids ?? []), id] });
    }
  }
  return [...lines.values()].sort((a, b) => b.ids.length - a.ids.length);
}
