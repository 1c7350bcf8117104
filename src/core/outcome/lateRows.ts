import type { Rows, ValidCall } from "../call/call.js";
import { noteStanding } from "../children/standing.js";
import type { History } from "../history/history.js";
import type { Runtime } from "../runtime.js";
import { isUnknown, reportLate } from "./late.js";

const MAX_NAMED = 20;

/** Sums up the late results of a call's rows as its own. It is `ok` once every row has succeeded. */
export function followLateRows(
  call: ValidCall,
  rows: Rows,
  history: History,
  runtime: Runtime,
): void {
  let isDue = false;

  function sumUp(): void {
    isDue = false;
    const unknown = [...rows.calls].filter(
      ([, { info }]) => info.late ?? (info.receipt && isUnknown(info.receipt)),
    );
    const idsWith = (ok?: boolean): string[] =>
      unknown.filter(([, { info }]) => info.late?.ok === ok).map(([id]) => id);
    const [succeeded, failed, open] = [idsWith(true), idsWith(false), idsWith(undefined)];
    const sentences = [
      sentence("Rows that succeeded after the call had ended", succeeded),
      sentence("Rows that failed after the call had ended", failed),
      sentence("Rows whose outcome is still unknown", open),
    ];
    const type = succeeded.length === rows.failures.size ? "late.accepted" : "late.refused";
    noteStanding(call, runtime);
    reportLate(call, runtime, { type, detail: sentences.flat().join(" ") });
  }

  history.updates.on(({ late }) => {
    if (!late || isDue) return;
    isDue = true;
    void call.entry.receipt.then(sumUp);
  });
}

function sentence(subject: string, ids: string[]): string[] {
  if (ids.length === 0) return [];
  const more = ids.length > MAX_NAMED ? ` and ${ids.length - MAX_NAMED} more` : "";
  return [`${subject}: ${ids.slice(0, MAX_NAMED).join(", ")}${more}.`];
}
