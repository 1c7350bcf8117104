import { type ReactElement, useCallback } from "react";
import { type Host, listActions } from "../../core/host.js";
import type { CallInfo } from "../../core/index.js";
import { useLabels } from "../labels.js";
import { useLive } from "../useLive.js";
import { ActionCard } from "./ActionCard.js";

export function ActionList({ onDiagnose }: { onDiagnose: (call: CallInfo) => void }): ReactElement {
  const labels = useLabels();
  const { reasons, obstacles } = labels;
  const read = useCallback(
    ({ page }: Host) => listActions({ ...page, reasons, obstacles }),
    [reasons, obstacles],
  );
  // By name, since the order of mounting would make the list jump.
  const actions = useLive(read).toSorted((a, b) => a.id.localeCompare(b.id));
  if (actions.length === 0) return <p className="sh-muted">{labels.noActions}</p>;
  return (
    <ul className="sh-stack">
      {actions.map((action) => (
        <ActionCard key={action.id} action={action} onDiagnose={onDiagnose} />
      ))}
    </ul>
  );
}
