import type { ReactElement } from "react";
import { clip } from "../../core/host.js";
import type { Json, RecordInfo } from "../../core/index.js";

export function RecordCard({ title, record }: { title: string; record: RecordInfo }): ReactElement {
  return (
    <div className="sh-prompt-record" role="group" aria-label={title}>
      <p>
        {record.label !== undefined && <strong>{clip(record.label, 200)}</strong>}{" "}
        <code>{record.id}</code>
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

export function textOfValue(value: Json, limit: number): string {
  return clip(typeof value === "string" ? value : JSON.stringify(value), limit);
}
