import type { ReactElement } from "react";
import type { ConfirmRequest, RecordInfo } from "../../../core/index.js";
import { useWording } from "../../../ui/form/wording.js";
import { useHost } from "../../context.js";
import type { ConfirmLabels } from "../labels.js";
import type { Edited } from "../useEdited.js";
import { FieldTable } from "./FieldTable.js";
import { ManyRows } from "./ManyRows.js";
import { movesOf, sharedMovesOf } from "./moves.js";
import { RecordCard } from "./RecordCard.js";
import { UnsavedValues } from "./UnsavedValues.js";

interface ReviewProps {
  request: ConfirmRequest;
  edited: Edited;
  /** Whether the call would leave a page that has unsaved values. */
  isLeaving: boolean;
  labels: ConfirmLabels;
}

/** What a call is about: its row or rows, and their old and new values. */
export function Review({ request, edited, isLeaving, labels }: ReviewProps): ReactElement {
  const { action, record, records, undoes, stale, unsaved = [] } = request;
  const { describe } = useWording();
  const rows = movesOf(request, edited, useHost().page.secrets, {
    describe,
    hidden: labels.hidden,
  });
  const isUndo = undoes !== undefined;
  const moves = records ? [] : sharedMovesOf(rows);

  /** The table has the other fields, but only as they were when the person was asked. */
  function cardOf({ fields, ...name }: RecordInfo): RecordInfo {
    const others = Object.entries(fields).filter(
      ([field]) => stale || !moves.some((it) => it.field === field),
    );
    return { ...name, fields: Object.fromEntries(others) };
  }

  return (
    <>
      {(["sent", "lost"] as const).map((risk) => (
        <UnsavedValues
          key={risk}
          values={unsaved.filter((it) => it.risk === risk)}
          heading={
            risk === "sent"
              ? labels.unsavedSent
              : isLeaving
                ? labels.unsavedLeft
                : labels.unsavedLost
          }
          labels={labels}
        />
      ))}
      {action.record !== undefined && (
        <RecordCard
          title={labels.record}
          record={cardOf(record ?? { id: action.record, fields: {} })}
        />
      )}
      {isUndo && rows.length > 0 && <p className="sh-prompt-overwrites">{labels.overwrites}</p>}
      {moves.length > 0 && <FieldTable moves={moves} isUndo={isUndo} labels={labels} />}
      {records && <ManyRows request={request} changed={rows} labels={labels} />}
    </>
  );
}
