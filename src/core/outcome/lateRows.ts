import type { Rows, ValidCall } from "../call/call.js";
import { noteStanding } from "../children/standing.js";
import type { History } from "../history/history.js";
import { listSome } from "../json/text.js";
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
    const idsWith = (ok?: boolean): string[] =>
      [...rows.calls].flatMap(
        ([
          id,
          {
            info: { late, receipt },
          },
        ]) => (late?.ok === ok && (late ?? (receipt && isUnknown(receipt))) ? id : []),
      );
    const [succeeded, failed, open] = [idsWith(true), idsWith(false), idsWith(undefined)];
    const sentences = [
      sentence("Rows that succeeded after the call had ended", succeeded),
      sentence("Rows that failed after the call had ended", failed),
      sentence("Rows whose outcome is still unknown", open),
    ];
    const isMadeGood = (id: string): unknown => rows.calls.get(id)?.info.late?.ok;
    const isOk = failed.length === 0 && [...rows.failures.keys()].every(isMadeGood);
    const type = isOk ? "late.accepted" : "late.refused";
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
  return ids.length > 0 ? [`${subject}: ${listSome(ids, MAX_NAMED)}.`] : [];
}
