// How the rows of a `many` call stand, for a live call and for one that was stored.
import { isObject, UNKNOWN_CODES } from "../core/host.js";
import type { ErrorCode, JsonObject, LateResult, RowResults, RowStanding } from "../core/index.js";

const COUNTS = ["ok", "failed", "unknown", "notSent"] as const;
const MAX_TOLD = 10;
const QUOTING_CODES: ErrorCode[] = [
  "ACTION_UNAVAILABLE",
  "PERMISSION_DENIED",
  "EXECUTION_FAILED",
  "OUTCOME_FAILED",
];

/** For a conversation that holds only the receipt. There is none if a late result has outdated it. */
export function standingOf(
  { ok, failed, omitted = [], ...counts }: RowResults,
  late: LateResult | undefined,
): RowStanding | undefined {
  const missed = failed.length + omitted.length;
  if (late?.ok) return { ok: ok + missed, failed: 0, unknown: 0, notSent: 0, list: [] };
  if (late) return undefined;
  const list = failed.map(({ id, label, code, status }): RowStanding["list"][number] => ({
    id,
    ...(label !== undefined && { label }),
    // A stored receipt without counts does not say whether a cancelled row had started, so it may have.
    status: status ?? (UNKNOWN_CODES.includes(code) ? "unknown" : "failed"),
    code,
  }));
  const listed = (wanted: string): number => list.filter(({ status }) => status === wanted).length;
  // The omitted rows have no code. After an unknown one, they are not known to have failed.
  const guessed = listed("unknown") > 0 && !counts.notSent ? listed("unknown") + omitted.length : 0;
  const { unknown = guessed, notSent = 0 } = counts;
  const known = Math.max(listed("failed"), missed - unknown - notSent);
  return { ok, failed: known, unknown, notSent, list };
}

/** What the person is told of why a row failed. An older conversation has stored only the whole cause. */
export function rowReason({ code, reason, appReason }: RowStanding["list"][number]): string {
  return appReason ?? (QUOTING_CODES.includes(code) ? (reason ?? "") : "");
}

/** Stored data may be damaged, and masking may have turned a count into text. */
export function isStanding(stored: unknown): stored is RowStanding {
  const isRow = (row: unknown): boolean =>
    isObject(row) &&
    [row.id, row.status, row.code, row.label ?? "", row.reason ?? "", row.appReason ?? ""].every(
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
  const list = standing.list.slice(0, MAX_TOLD).map(({ appReason: _forPerson, ...row }) => row);
  return {
    ...Object.fromEntries(counts.map((count) => [count, standing[count]])),
    ...(standing.list.length > 0 && { list }),
  };
}
