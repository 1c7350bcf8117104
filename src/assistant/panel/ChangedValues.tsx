import { type ReactElement, useMemo } from "react";
import type { FieldMoves } from "../../core/index.js";
import { useHost } from "../../react/context.js";
import { excerpt } from "../../ui/excerpt.js";
import { useWording } from "../../ui/form/wording.js";
import { labelOfType } from "../callNotes.js";
import type { AssistantLabels } from "../labels.js";
import type { CallChanges } from "../summary/changes.js";
import { grouped } from "../summary/net.js";
import type { TurnChange } from "../summary/types.js";

const MAX_LINES = 3;
const MAX_VALUE = 40;

interface ChangedValuesProps {
  /** The called row, which the chat's row has named already. */
  record: string | undefined;
  changes: CallChanges;
  /** Goes before each line. */
  lead?: string;
  labels: AssistantLabels;
}

interface Line {
  field: string;
  move: FieldMoves[string];
  /** The first of the records that have this change. The exposed state has none. */
  change?: TurnChange;
  count: number;
}

/** The old and new values of what a call set. Rows with the same change share a line. */
export function ChangedValues({
  record,
  changes: { changes, state, unlisted },
  lead,
  labels,
}: ChangedValuesProps): ReactElement | null {
  const nameOf = useRecordName();
  const ofRecords = useMemo(() => linesOf(changes), [changes]);
  // Beside records, the state is mostly a count or a sum of them.
  const ofState = (changes.length > 0 ? [] : state).map(({ key, from, to }): Line => ({
    field: key,
    move: [from, to],
    count: 0,
  }));
  const lines = [...ofRecords, ...ofState];
  if (lines.length === 0) return null;
  // With the values of only the first rows, a count of them would be too low.
  const isCut = unlisted > 0 || changes.some((it) => it.fields[0] && !(it.fields[0] in it.values));

  function subjectOf({ change, count }: Line): string {
    if (!change || (count === 1 && change.id === record)) return "";
    if (count === 1) return nameOf(change);
    return isCut ? labels.andOthers(nameOf(change)) : labels.confirm.records(count);
  }

  return (
    <div className="sh-call-values">
      {lines.slice(0, MAX_LINES).map((line, index) => (
        <p key={index}>
          {lead && <span className="sh-muted">{lead} · </span>}
          <Move field={line.field} move={line.move} />
          {subjectOf(line) && <span className="sh-muted"> · {subjectOf(line)}</span>}
        </p>
      ))}
      {lines.length > MAX_LINES && (
        <p className="sh-muted">{labels.more(lines.length - MAX_LINES, isCut)}</p>
      )}
    </div>
  );
}

/** The most common change comes first. */
function linesOf(changes: TurnChange[]): Line[] {
  const moves = changes.flatMap((change) =>
    Object.entries(change.values).map(([field, move]): Line => ({ field, move, change, count: 1 })),
  );
  return grouped(moves, ({ field, move }) => JSON.stringify([field, move]))
    .map((same) => ({ ...(same[0] as Line), count: same.length }))
    .sort((a, b) => b.count - a.count);
}

export function Move({ field, move }: { field: string; move: FieldMoves[string] }): ReactElement {
  const { nameOf, describe } = useWording();
  const [from, to] = [describe(field, move[0]), describe(field, move[1])];
  return (
    <>
      <span className="sh-muted">{nameOf(field)}: </span>
      <bdi>{excerpt(from, to, MAX_VALUE)}</bdi> → <bdi>{excerpt(to, from, MAX_VALUE)}</bdi>
    </>
  );
}

/** A stored conversation may have no label for a record that the page still shows. */
export function useRecordName(): (record: Pick<TurnChange, "type" | "id" | "label">) => string {
  const host = useHost();
  return ({ type, id, label }) => label ?? labelOfType(host, type, id) ?? id;
}
