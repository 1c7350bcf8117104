import { type ReactElement, useId } from "react";
import { format, JsonBlock } from "../JsonBlock.js";
import { useLabels } from "../labels.js";
import { useLive } from "../useLive.js";
import { readModelView } from "./modelView.js";

export function ModelPane(): ReactElement {
  const labels = useLabels();
  const id = useId();
  const { tools, sections, left } = useLive(readModelView);
  return (
    <div className="sh-stack sh-sections">
      <div role="group" aria-labelledby={id}>
        <h3 id={id}>{labels.tools}</h3>
        {tools.map(({ name, description, inputSchema }) => (
          <details key={name} className="sh-tool">
            <summary>
              <code className="sh-name">{name}</code>{" "}
              <span className="sh-muted">{description}</span>
            </summary>
            <pre className="sh-json">{format(inputSchema)}</pre>
          </details>
        ))}
      </div>
      <JsonBlock label={labels.state} value={sections.state ?? []} />
      {sections.scopes && <JsonBlock label={labels.region} value={sections.scopes} />}
      {sections.views && <JsonBlock label={labels.view} value={sections.views} />}
      {sections.forms && <JsonBlock label={labels.forms} value={sections.forms} />}
      {sections.late && <JsonBlock label={labels.late} value={sections.late} />}
      {sections.resources && <JsonBlock label={labels.resources} value={sections.resources} />}
      {sections.types && <JsonBlock label={labels.recordTypes} value={sections.types} />}
      <JsonBlock label={labels.records} value={sections.records} />
      {left > 0 && <p className="sh-muted">{labels.more(left)}</p>}
    </div>
  );
}
