import { type ReactNode, useMemo } from "react";
import { useWording } from "../../ui/form/wording.js";
import type { AssistantLabels } from "../labels.js";
import type { CallChanges } from "../summary/changes.js";
import { grouped } from "../summary/net.js";
import type { TurnChange } from "../summary/types.js";
import { Move, useRecordName } from "./ChangedValues.js";

const MAX_NAMES = 3;
const MAX_FIELDS = 4;

/** The lines of a turn's net change. Records with the same change share one, and the most come first. */
export function useChangeLines(
  { changes, state, unlisted }: CallChanges,
  labels: AssistantLabels,
): ReactNode[] {
  const words = labels.summary;
  const recordName = useRecordName();
  const { nameOf } = useWording();

  function lineOf(same: TurnChange[]): ReactNode {
    const { kind, fields, values, unconfirmed } = same[0] as TurnChange;
    return (
      <>
        <bdi>{labels.names(same.slice(0, MAX_NAMES).map(recordName), same.length)}</bdi>
        {kind !== "updated" && <span className="sh-muted"> · {words[kind]}</span>}
        {fields.slice(0, MAX_FIELDS).map((field) => {
          const move = Object.hasOwn(values, field) && values[field];
          return (
            <span key={field} className="sh-summary-detail">
              {move ? <Move field={field} move={move} /> : words.edited(nameOf(field))}
            </span>
          );
        })}
        {fields.length > MAX_FIELDS && (
          <span className="sh-summary-detail">{labels.more(fields.length - MAX_FIELDS)}</span>
        )}
        {unconfirmed && <span className="sh-summary-detail">{words.seenOnPage}</span>}
      </>
    );
  }

  const groups = useMemo(
    () =>
      grouped(changes, ({ id: _id, label: _label, ...change }) => JSON.stringify(change)).sort(
        (a, b) => b.length - a.length,
      ),
    [changes],
  );
  return [
    ...groups.map(lineOf),
    ...(unlisted > 0 ? [words.unlisted(unlisted)] : []),
    ...state.map(({ key, from, to }) => <Move key={key} field={key} move={[from, to]} />),
  ];
}
