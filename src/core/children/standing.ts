// How the rows of a `many` call stand: for the model in the receipt, and for the person in `CallInfo.rows`.
import { errorOf } from "../../../machines/call.setup.js";
import type { ChartCode } from "../../../machines/explain.js";
import type { Receipt } from "../../../machines/receipt.js";
import type { Call, Report, RowFailure, Rows, ValidCall } from "../call/call.js";
import type { RowStanding } from "../executor.types.js";
import type { Exposed } from "../records/exposed.js";
import { calledRecord } from "../resources/calledRows.js";

type Named = RowFailure & { id: string };

const MAX_DONE_ROWS = 500;

export function failRow(call: Call, page: Exposed, id: string, failure: RowFailure): void {
  const rows = call.held.rows as Rows;
  rows.open.delete(id);
  rows.failures.set(id, { ...failure, ...labelOf(call as ValidCall, page, id) });
}

/** Sets a row aside before its turn. */
export function refuseRow(
  call: Call,
  page: Exposed,
  id: string,
  code: ChartCode,
  reason: string,
  appReason?: string,
): void {
  const error = errorOf(code, call.facts(), reason);
  failRow(call, page, id, { ...error, status: "failed", reason, appReason });
}

/** The rows that are still open by now have succeeded. */
export function reportOf(type: "rows.done" | "rows.refused", rows: Rows): Report {
  const { all, open, failures, calls } = rows;
  const { list, failed, unknown, notSent } = tally(all, (id) => failures.get(id));
  const ran = [...calls.values()].some(({ info: { receipt } }) => receipt?.ran !== false);
  const counts = [
    failed && `${failed} failed`,
    unknown && `${unknown} ran with an unknown outcome (read them before trying again)`,
    notSent && `${notSent} were never sent ("${list.at(-notSent)?.id}" and those after it)`,
  ];
  const advice = open.size > 0 ? " Do not repeat the rows that succeeded." : "";
  const message = `${list.length} of ${all.length} rows did not succeed: ${counts.filter(Boolean).join(", ")}. \`rows\` says why.${advice}`;
  const results = {
    ok: open.size,
    ...(unknown > 0 && { unknown }),
    ...(notSent > 0 && { notSent }),
    failed: list.map(({ reason: _reason, appReason: _appReason, status, ...row }) => ({
      ...row,
      ...(status !== "failed" && { status }),
    })),
  };
  return {
    type,
    ran,
    extras: { rows: results },
    ...(list.length > 0 && { error: { code: "ROWS_FAILED", message } }),
  };
}

/** Called when the call ends, however it ends, and after each late result of a row. */
export function noteStanding(call: Call, page: Exposed): void {
  const { rows } = call.held;
  if (!rows) return;
  const { code = "CANCELLED" } = call.facts().error ?? {};
  for (const id of rows.open) {
    const started = rows.calls.get(id)?.info;
    if (started?.receipt?.ok) continue;
    const status = started?.actor.getSnapshot().context.ran ? "unknown" : "notSent";
    failRow(call, page, id, { code, message: "", status });
  }
  const { list, ...counts } = tally(rows.all, (id) => {
    const failure = rows.failures.get(id);
    const { info, lateCause } = rows.calls.get(id) ?? {};
    if (!info?.late) return failure;
    if (info.late.ok) return undefined;
    const { detail: reason, appReason } = lateCause ?? { detail: info.late.message };
    return { ...failure, code: "OUTCOME_FAILED", message: "", status: "failed", reason, appReason };
  });
  call.entry.doneRows = [...rows.calls.values()]
    .filter(({ info }) => info.late?.ok ?? info.receipt?.ok)
    .slice(0, MAX_DONE_ROWS)
    .map(({ info, values = [], attempt = [], label }) => ({
      receipt: info.receipt as Receipt,
      values,
      attempt,
      label,
    }));
  const standing: RowStanding = { ok: rows.all.length - list.length, ...counts, list };
  call.note({ rows: standing });
}

function tally(
  ids: readonly string[],
  failureOf: (id: string) => RowFailure | undefined,
): Record<RowFailure["status"], number> & { list: Named[] } {
  const all = ids.flatMap((id) => {
    const failure = failureOf(id);
    return failure ? { id, ...failure } : [];
  });
  const having = (status: RowFailure["status"]): Named[] =>
    all.filter((row) => row.status === status);
  const [failed, unknown, notSent] = [having("failed"), having("unknown"), having("notSent")];
  return {
    failed: failed.length,
    unknown: unknown.length,
    notSent: notSent.length,
    list: [...failed, ...unknown, ...notSent],
  };
}

function labelOf({ held }: ValidCall, page: Exposed, id: string): { label?: string } {
  try {
    const label = calledRecord(page, held, id)?.label;
    return label === undefined ? {} : { label };
  } catch {
    // A row that cannot be read is still named by its id.
    return {};
  }
}
