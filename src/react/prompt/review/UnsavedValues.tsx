import { type ReactElement, useId } from "react";
import type { UnsavedValue } from "../../../core/index.js";
import { useWording } from "../../../ui/form/wording.js";
import type { ConfirmLabels } from "../labels.js";
import { Value } from "./Value.js";

interface UnsavedValuesProps {
  values: readonly UnsavedValue[];
  heading: string;
  labels: ConfirmLabels;
}

/** What the page's forms hold that the call would send, or may lose. */
export function UnsavedValues({
  values,
  heading,
  labels,
}: UnsavedValuesProps): ReactElement | null {
  const { nameOf, describe } = useWording();
  const id = useId();

  function textOf({ field, value }: UnsavedValue): string {
    if (typeof value === "boolean") return value ? labels.checked : labels.unchecked;
    return value === undefined ? labels.hidden : describe(field, value);
  }

  if (values.length === 0) return null;
  return (
    <div className="sh-prompt-record sh-prompt-unsaved" role="group" aria-labelledby={id}>
      <p id={id}>{heading}</p>
      <dl>
        {values.map((it, index) => (
          <div key={index}>
            <dt>{it.label || nameOf(it.field)}</dt>
            <dd>
              <Value text={textOf(it)} />
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
