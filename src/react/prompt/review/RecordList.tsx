import { memo, type ReactElement } from "react";
import { clip, propertiesOf } from "../../../core/host.js";
import type { ConfirmRequest, Json, RecordInfo } from "../../../core/index.js";
import { useWording } from "../../../ui/form/wording.js";
import type { ConfirmLabels } from "../labels.js";
import { isBlank, RecordName } from "./RecordCard.js";
import { filterOf, ownArgsOf } from "./rowArgs.js";
import { Value } from "./Value.js";

const MAX_FIELDS = 3;

interface RecordListProps {
  request: ConfirmRequest;
  limit: number;
  isAmbiguous: boolean;
  /** The id of the heading. */
  titleId: string;
  labels: ConfirmLabels;
}

/**
 * The rows of a `many` call that does not say what it sets: a few fields to know each by, and its
 * own arguments. It is memoised, because each key in an argument renders the prompt.
 */
export const RecordList = memo(function RecordList({
  request,
  limit,
  isAmbiguous,
  titleId,
  labels,
}: RecordListProps): ReactElement {
  const { nameOf, describe } = useWording();
  const own = ownArgsOf(request);
  const named = new Set([
    ...Object.keys(propertiesOf(request.inputSchema)),
    ...(filterOf(request) ?? []).map(({ field }) => field),
  ]);
  const textOf = (name: string, value: Json): string =>
    request.sensitive.includes(name) ? labels.hidden : describe(name, value);

  /** The fields that the call names come first. */
  function briefOf({ label, fields }: RecordInfo): string {
    return Object.entries(fields)
      .filter(([name, value]) => named.has(name) || !(isBlank(value) || value === label))
      .sort(([a], [b]) => +named.has(b) - +named.has(a))
      .slice(0, MAX_FIELDS)
      .map(([name, value]) => `${nameOf(name)}: ${clip(textOf(name, value), 40)}`)
      .join(" · ");
  }

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls by keyboard
    <ul className="sh-prompt-rows" aria-labelledby={titleId} tabIndex={0}>
      {request.records?.slice(0, limit).map((record) => (
        <li key={record.id}>
          <RecordName record={record} isAmbiguous={isAmbiguous} />
          <p className="sh-muted">{briefOf(record)}</p>
          {Object.entries(own.get(record.id) ?? {}).map(([name, value]) => (
            <div key={name}>
              {nameOf(name)} → <Value text={textOf(name, value)} isNew />
            </div>
          ))}
        </li>
      ))}
    </ul>
  );
});
