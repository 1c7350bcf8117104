// How the rows of a `many` call stand, for a live call and for one that was stored.
import { isObject } from "../core/host.js";
import type { ErrorCode, JsonObject, LateResult, RowResults, RowStanding } from "../core/index.js";

const COUNTS = ["ok", "failed", "unknown", "notSent"] as const;
const MAX_TOLD = 10;

/** A receipt does not say whether a cancelled row had started, so it may have. */
const UNKNOWN: ErrorCode[] = ["OUTCOME_UNKNOWN", "EXECUTION_TIMEOUT", "CANCELLED"];

/** For a conversation that holds only the receipt. There is none if a late result has outdated it. */
export function standingOf(
  { ok, failed, omitted = [] }: RowResults,
  late: LateResult | undefined,
): RowStanding | undefined {
  const missed = failed.length + omitted.length;
  if (late?.ok) return { ok: ok + missed, failed: 0, unknown: 0, notSent: 0, list: [] };
  if (late) return undefined;
  const list = failed.map(({ id, label, code }): RowStanding["list"][number] => ({
    id,
    ...(label !== undefined && { label }),
    status: UNKNOWN.includes(code) ? "unknown" : "failed",
    code,
  }));
  const listed = list.filter(({ status }) => status === "unknown").length;
  // The omitted rows have no code. After an unknown one, they are not known to have failed.
  const unknown = listed > 0 ? listed + omitted.length : 0;
  return { ok, failed: missed - unknown, unknown, notSent: 0, list };
}

/** Stored data may be damaged, and masking may have turned a count into text. */
export function isStanding(stored: unknown): stored is RowStanding {
  const isRow = (row: unknown): boolean =>
    isObject(row) &&
    [row.id, row.status, row.code, row.label ?? "", row.reason ?? ""].every(
      (it) => typeof it === "string",
    );
  return (
    isObject(stored) &&
    COUNTS.every((count) => typeof stored[count] === "number") &&
    Array.isArray(stored.list) &&
    stored.list.every(isRow)
  );
}

/** For the model: the counts that are not zero, and the first rows that did not succeed. */
export function inBrief(standing: RowStanding): JsonObject {
  const counts = COUNTS.filter((count) => count === "ok" || standing[count] > 0);
  return {
    ...Object.fromEntries(counts.map((count) => [count, standing[count]])),
    ...(standing.list.length > 0 && { list: standing.list.slice(0, MAX_TOLD) }),
  };
}
