import type { ReactElement } from "react";
import type { Condition } from "../../../core/host.js";
import type { JsonObject } from "../../../core/index.js";
import { useWording } from "../../../ui/form/wording.js";
import type { ConfirmLabels } from "../labels.js";
import { conditionInWords } from "./conditions.js";
import { Value } from "./Value.js";

interface DestinationProps {
  args: JsonObject;
  labels: ConfirmLabels;
}

/** The page that a built-in action would open, or the records that it would read or show. */
export function Destination({ args, labels }: DestinationProps): ReactElement | null {
  const wording = useWording();

  function textOf(name: string): string {
    const values = [args[name] ?? []].flat();
    const texts = values.map((it) => {
      if (name === "where" || name === "any")
        return conditionInWords(it as unknown as Condition, wording, labels);
      return name === "fields" ? wording.nameOf(it as string) : wording.describe(name, it);
    });
    return texts.join(", ");
  }

  const lines = Object.entries(labels.destination)
    .map(([name, label]) => [label, textOf(name)] as const)
    .filter(([, text]) => text);
  if (lines.length === 0) return null;
  return (
    <div className="sh-prompt-record">
      <dl>
        {lines.map(([label, text]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              <Value text={text} />
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
