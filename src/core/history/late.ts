import type { JsonObject } from "../../../machines/json.js";
import type { Receipt } from "../../../machines/receipt.js";
import type { Runtime } from "../runtime.js";
import type { Entry, History } from "./history.js";

const MAX_LISTED = 10;

const UNKNOWN: unknown[] = ["OUTCOME_UNKNOWN", "EXECUTION_TIMEOUT", "CANCELLED"];

/** Whether the call ran, and ended without learning what came of it. */
export function isUnknown({ ran, error }: Receipt): boolean {
  return ran === true && UNKNOWN.includes(error?.code);
}

export function noteLate(
  { history, secrets, notify }: Pick<Runtime, "history" | "secrets" | "notify">,
  entry: Entry,
  ok: boolean,
  message: string,
): void {
  history.update(entry, { ...entry.info, late: { ok, message: secrets.quote(message) } });
  notify();
}

/** The latest late results, for `read_page`. */
export function listLate(history: History): JsonObject[] {
  const results = history.list().flatMap(({ callId, actionId, receipt, late }) => {
    const record = receipt?.action.record;
    return late
      ? { callId, action: actionId, ...(record !== undefined && { record }), ...late }
      : [];
  });
  return results.slice(-MAX_LISTED);
}
