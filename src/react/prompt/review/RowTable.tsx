import { memo, type ReactElement } from "react";
import { sameJson } from "../../../core/host.js";
import { useWording } from "../../../ui/form/wording.js";
import type { ConfirmLabels } from "../labels.js";
import { isUnchanged, type RowMoves, type SharedMove } from "./moves.js";
import { RecordName } from "./RecordCard.js";
import { Value } from "./Value.js";

interface RowTableProps {
  rows: RowMoves[];
  /** These are shown once, above this table, so a row gives only its old value. */
  shared: SharedMove[];
  isAmbiguous: boolean;
  /** The id of the heading. */
  titleId: string;
  labels: ConfirmLabels;
}

/** Each row of a `many` call with its own values. */
export function RowTable({
  rows,
  shared,
  isAmbiguous,
  titleId,
  labels,
}: RowTableProps): ReactElement {
  const { nameOf } = useWording();
  const fields = new Set(rows.flatMap(({ moves }) => moves.map(({ field }) => field)));
  const isShared = (field: string): boolean => shared.some((it) => it.field === field);
  const titleOf = (field: string): string =>
    isShared(field) ? labels.oldValueOf(nameOf(field)) : nameOf(field);
  const [onlyField] = fields.size === 1 ? fields : [];

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls by keyboard
    <div className="sh-prompt-rows" role="group" aria-labelledby={titleId} tabIndex={0}>
      <table className="sh-prompt-table" aria-labelledby={titleId}>
        <thead>
          <tr>
            <th
              scope="col"
              className={fields.size === 1 && shared.length === 1 ? "sh-prompt-wide" : undefined}
            >
              {labels.record}
            </th>
            <th scope="col">{onlyField === undefined ? labels.changes : titleOf(onlyField)}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ moves, ...record }) => (
            <Row
              key={record.id}
              record={record}
              isAmbiguous={isAmbiguous}
              mark={isUnchanged({ moves, ...record }) ? labels.unchanged : ""}
              lines={moves.map(({ field, from, to = "…", isSame }) => ({
                title: onlyField === undefined ? titleOf(field) : "",
                from,
                ...(!isShared(field) && !isSame && { to }),
              }))}
            />
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface RowProps {
  record: Omit<RowMoves, "moves">;
  isAmbiguous: boolean;
  mark: string;
  lines: { title: string; from: string; to?: string }[];
}

/** It is compared by value, because each key in an argument makes every row's changes anew. */
const Row = memo(function Row({ record, isAmbiguous, mark, lines }: RowProps): ReactElement {
  return (
    <tr data-unchanged={mark ? "" : undefined}>
      <th scope="row">
        <RecordName record={record} isAmbiguous={isAmbiguous} />
      </th>
      <td>
        {mark && <em className="sh-prompt-mark">{mark}</em>}
        {lines.map(({ title, from, to }, index) => (
          <div key={index}>
            {title && <span className="sh-muted">{title}: </span>}
            <Value text={from} other={to} />
            {to !== undefined && (
              <>
                {" → "}
                <Value text={to} other={from} isNew />
              </>
            )}
          </div>
        ))}
      </td>
    </tr>
  );
}, sameJson);
