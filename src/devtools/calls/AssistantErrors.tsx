import type { ReactElement } from "react";
import { assistantErrorsOf } from "../../react/assistantErrors.js";
import { useLabels } from "../labels.js";
import { Original } from "../Original.js";
import { useLive } from "../useLive.js";

export function AssistantErrors(): ReactElement | null {
  const labels = useLabels();
  const errors = useLive(assistantErrorsOf);
  if (errors.length === 0) return null;
  return (
    <div className="sh-card sh-stack" role="group" aria-label={labels.assistantErrors}>
      <h3>{labels.assistantErrors}</h3>
      {errors.filter(labels.isReadable).map((message, index) => (
        <code key={index} className="sh-problem">
          {message}
        </code>
      ))}
      <Original texts={errors.filter((it) => !labels.isReadable(it))} />
    </div>
  );
}
