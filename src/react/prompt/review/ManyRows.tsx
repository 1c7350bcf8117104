import { type ReactElement, useId, useState } from "react";
import type { ConfirmRequest } from "../../../core/index.js";
import { useWording } from "../../../ui/form/wording.js";
import type { ConfirmLabels } from "../labels.js";
import { conditionInWords } from "./conditions.js";
import { FieldTable } from "./FieldTable.js";
import { isUnchanged, type RowMoves, sharedMovesOf } from "./moves.js";
import { RecordList } from "./RecordList.js";
import { filterOf } from "./rowArgs.js";
import { RowTable } from "./RowTable.js";

/** Thousands of rows at once would freeze the page. The counts always cover all of them. */
const ROWS_AT_ONCE = 500;

interface ManyRowsProps {
  request: ConfirmRequest;
  labels: ConfirmLabels;
  /** Empty if the action does not say what it sets. */
  changed: RowMoves[];
}

/** The count and the filter, then what all rows share, and then each row. */
export function ManyRows({ request, changed, labels }: ManyRowsProps): ReactElement {
  const id = useId();
  const wording = useWording();
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  const byId = new Map(changed.map((row) => [row.id, row]));
  // An undo may put back the values of some rows, and restore others whole.
  const rows = (request.records ?? []).map(
    ({ fields: _fields, ...name }): RowMoves => byId.get(name.id) ?? { ...name, moves: [] },
  );
  const shared = sharedMovesOf(rows);
  const unchanged = rows.filter(isUnchanged).length;
  const left = rows.length - limit;
  const conditions = filterOf(request)?.map((it) => conditionInWords(it, wording, labels));
  const list = {
    isAmbiguous: new Set(rows.map(({ label }) => label)).size < rows.length,
    titleId: id,
    labels,
  };

  return (
    <>
      <div className="sh-prompt-count">
        <p>
          <strong id={id}>{labels.records(rows.length)}</strong>
          {unchanged > 0 && (
            <span className="sh-muted"> · {labels.unchangedRecords(unchanged)}</span>
          )}
        </p>
        {conditions && <p>{labels.filter(conditions)}</p>}
      </div>
      {shared.length > 0 && (
        <FieldTable moves={shared} isUndo={request.undoes !== undefined} labels={labels} />
      )}
      {changed.length > 0 ? (
        <RowTable rows={rows.slice(0, limit)} shared={shared} {...list} />
      ) : (
        <RecordList request={request} limit={limit} {...list} />
      )}
      {left > 0 && (
        <button
          type="button"
          className="sh-link sh-prompt-more"
          onClick={({ currentTarget }) => {
            setLimit(limit + ROWS_AT_ONCE);
            // The button goes with the last rows, and the focus would fall to the page.
            if (left <= ROWS_AT_ONCE) (currentTarget.previousSibling as HTMLElement).focus();
          }}
        >
          {labels.showMore(Math.min(left, ROWS_AT_ONCE), left)}
        </button>
      )}
    </>
  );
}
