import { memo, type ReactElement, useId } from "react";
import { clip } from "../../core/host.js";
import type { RecordInfo } from "../../core/index.js";
import { useWording } from "../../ui/form/wording.js";
import { isBlank, RecordName } from "./RecordCard.js";

interface RecordListProps {
  title: string;
  records: RecordInfo[];
}

/** Every row of a `many` call. It is memoised, because each key in an argument renders the prompt. */
export const RecordList = memo(function RecordList({
  title,
  records,
}: RecordListProps): ReactElement {
  const id = useId();
  const { nameOf, wordFor } = useWording();
  const isAmbiguous = new Set(records.map(({ label }) => label)).size < records.length;
  return (
    <div className="sh-prompt-records">
      <p id={id}>{title}</p>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls by keyboard */}
      <ul aria-labelledby={id} tabIndex={0}>
        {records.map((record) => (
          <li key={record.id}>
            <RecordName record={record} isAmbiguous={isAmbiguous} />
            <p className="sh-muted">
              {clip(
                Object.entries(record.fields)
                  .filter(([, value]) => !isBlank(value))
                  .map(([name, value]) => `${nameOf(name)}: ${clip(wordFor(name, value), 40)}`)
                  .join(" · "),
                200,
              )}
            </p>
          </li>
        ))}
      </ul>
    </div>
  );
});
