import type { Rows, ValidCall } from "../call/call.js";
import { getOrCreate } from "../records/getOrCreate.js";

/** Rows tend to share a warning, so each text is passed on once. */
export function passOnWarnings(call: ValidCall, { calls }: Rows): void {
  const rowsOf = new Map<string, string[]>();
  for (const [id, { info }] of calls) {
    for (const warning of info.receipt?.warnings ?? [])
      getOrCreate(rowsOf, warning, () => []).push(id);
  }
  for (const [warning, [first, ...others]] of rowsOf) {
    const more = others.length > 0 ? ` and ${others.length} more` : "";
    call.send({ type: "warning", detail: `Row "${first}"${more}: ${warning}` });
  }
}
