import type { ReactElement } from "react";
import { clip } from "../../../core/host.js";
import type { Json, RecordInfo } from "../../../core/index.js";
import { useWording } from "../../../ui/form/wording.js";

export function RecordCard({ title, record }: { title: string; record: RecordInfo }): ReactElement {
  const { nameOf, describe } = useWording();
  return (
    <div className="sh-prompt-record" role="group" aria-label={title}>
      <p>
        <RecordName record={record} />
      </p>
      <dl>
        {Object.entries(record.fields).map(([name, value]) => (
          <div key={name}>
            <dt>{nameOf(name)}</dt>
            <dd>{isBlank(value) ? "—" : clip(describe(name, value), 200)}</dd>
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
  record: Pick<RecordInfo, "id" | "label">;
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

export function isBlank(value: Json): boolean {
  return value === "" || value === null;
}
