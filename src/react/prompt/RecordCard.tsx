import type { ReactElement } from "react";
import { clip } from "../../core/host.js";
import type { Json, RecordInfo } from "../../core/index.js";

export function RecordCard({ title, record }: { title: string; record: RecordInfo }): ReactElement {
  return (
    <div className="sh-prompt-record" role="group" aria-label={title}>
      <p>
        <RecordName record={record} />
      </p>
      <dl>
        {Object.entries(record.fields).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{textOfValue(value, 200)}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

/** The id shows only where there is no label, or where the label does not tell records apart. */
export function RecordName({
  record: { id, label },
  isAmbiguous = false,
}: {
  record: RecordInfo;
  isAmbiguous?: boolean;
}): ReactElement {
  if (!label?.trim()) return <code>{id}</code>;
  return (
    <>
      <strong title={id}>{clip(label, 200)}</strong>
      {isAmbiguous && <code> {id}</code>}
    </>
  );
}

export function textOfValue(value: Json, limit: number): string {
  return clip(typeof value === "string" ? value : JSON.stringify(value), limit);
}
