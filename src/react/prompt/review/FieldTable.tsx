import type { ReactElement } from "react";
import { useWording } from "../../../ui/form/wording.js";
import type { ConfirmLabels } from "../labels.js";
import type { SharedMove } from "./moves.js";
import { Value } from "./Value.js";

const MAX_OLD_VALUES = 4;

interface FieldTableProps {
  moves: SharedMove[];
  isUndo: boolean;
  labels: ConfirmLabels;
}

/** The changes of one row, or those that all rows share. */
export function FieldTable({ moves, isUndo, labels }: FieldTableProps): ReactElement {
  const { nameOf } = useWording();
  return (
    <table className="sh-prompt-table sh-prompt-fields" aria-label={labels.changes}>
      <thead>
        <tr>
          <th scope="col">{labels.field}</th>
          <th scope="col">{labels.oldValue}</th>
          <th scope="col">{isUndo ? labels.restoredValue : labels.newValue}</th>
        </tr>
      </thead>
      <tbody>
        {moves.map(({ field, from, to, isSame }) => {
          const listed = from.length > MAX_OLD_VALUES ? from.slice(0, MAX_OLD_VALUES - 1) : from;
          return (
            <tr key={field}>
              <th scope="row">{nameOf(field)}</th>
              <td>
                {listed.map(([text, count]) => (
                  <div key={text}>
                    <Value text={text} other={to} />
                    {from.length > 1 && <span className="sh-muted"> ×{count}</span>}
                  </div>
                ))}
                {listed !== from && (
                  <div className="sh-muted">{labels.otherValues(from.length - listed.length)}</div>
                )}
              </td>
              <td>
                {isSame ? (
                  <span className="sh-muted">{labels.unchanged}</span>
                ) : (
                  <Value text={to} other={from[0]?.[0]} isNew />
                )}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
