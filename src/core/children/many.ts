// The stages before the run, for a call of many rows. A row that may not go ahead is set aside, and
// the rest go on.
import { errorOf } from "../../../machines/call.setup.js";
import type { ChartCode } from "../../../machines/explain.js";
import type { ReceiptError } from "../../../machines/receipt.js";
import type { Location } from "../actions/locate.js";
import type { ParsedArgs } from "../args/parse.js";
import { rowArgs } from "../args/splitRows.js";
import type { Report, Rows, ValidCall } from "../call/call.js";
import { askPolicies, decide } from "../call/policy.js";
import { getReady, isStillThere } from "../call/run.js";
import { validate } from "../call/validate.js";
import type { CleanUp } from "../chart.js";
import type { PolicyDecision } from "../executor.types.js";
import { whyPending } from "../outcome/pending.js";
import { locateCalled, whyMissing } from "../resources/calledRows.js";
import type { Runtime } from "../runtime.js";

/** Too many rows are refused before any is parsed. */
export function validateRows(call: ValidCall, runtime: Runtime): void {
  const { records } = call.held.sent.value ?? {};
  const { many } = runtime.limits;
  if (!Array.isArray(records) || records.length <= many) return validate(call, runtime);
  const detail = `One call takes at most ${many} records, and this one has ${records.length}. Send fewer at a time`;
  call.send({ type: "args.overLimit", detail });
}

/** One row's verdict is enough to prompt for all. If no row is left, the call ends instead. */
export function askForEachRow(call: ValidCall, runtime: Runtime): void {
  const rows = (call.held.rows ??= createRows(call, runtime));
  let verdict: PolicyDecision = "allow";
  let unanswered = 1;
  function answered(): void {
    if (--unanswered === 0 && hasRowsLeft(call, rows)) call.send(decide(call, runtime, verdict));
  }

  for (const id of rows.open) {
    const location = rows.locate(id);
    const { output } = (!location.refusal && location.args) || argsOfRow(call, id);
    const pending = whyPending(runtime, call.held.found, output);
    if (pending) refuse(call, id, "ACTION_UNAVAILABLE", pending);
    if (pending || !isAvailable(call, id, location)) continue;
    unanswered++;
    askPolicies(call, runtime, id, output, (given) => {
      if (typeof given === "object") refuse(call, id, "PERMISSION_DENIED", given.deny);
      else if (given === "confirm") verdict = given;
      answered();
    });
  }
  answered();
}

/** A row has no prompt of its own. The one prompt for all the rows has listed it, or there was none. */
export function askForRow(call: ValidCall, runtime: Runtime): void {
  const { found, args } = call.held;
  askPolicies(call, runtime, found.row, args.output, (verdict) => {
    const report = decide(call, runtime, verdict);
    if (report.type !== "policy.confirm") return call.send(report);
    const detail = "this row has come to need an approval that the person was not asked for";
    call.send(
      call.parent?.facts().approved ? { type: "policy.allow" } : { type: "policy.deny", detail },
    );
  });
}

/** The check is not asked here, since it is about one row. */
export function snapshotRows(call: ValidCall, runtime: Runtime): CleanUp | void {
  if (isStillThere(call, runtime) && screenRows(call)) return getReady(call, runtime);
}

/**
 * Sets aside the fetched rows that are missing or unavailable, and those that changed after the
 * person saw them.
 *
 * @returns whether any row is left. If none is, the call has been ended.
 */
export function screenRows(call: ValidCall): boolean {
  const rows = call.held.rows as Rows;
  for (const id of call.facts().fetches ? rows.open : []) {
    const missing = whyMissing(call, id);
    if (missing) refuse(call, id, "ACTION_NOT_FOUND", missing);
    else isAvailable(call, id, rows.locate(id));
  }
  for (const id of call.held.approval?.staleRows() ?? []) {
    refuse(call, id, "APPROVAL_STALE", "The record changed after the person saw it");
  }
  return hasRowsLeft(call, rows);
}

/** What one row's callbacks get: the call's arguments, with `record` in the place of `records`. */
export function argsOfRow({ held }: ValidCall, record: string): ParsedArgs {
  return { input: {}, output: rowArgs(held.args.output, record) };
}

export function failRow(rows: Rows, id: string, error: ReceiptError): void {
  rows.open.delete(id);
  rows.failures.set(id, error);
}

/** The rows that are still open by now have succeeded. */
export function reportOf(
  type: "rows.done" | "rows.refused",
  { all, open, failures, calls }: Rows,
): Report {
  const failed = all.flatMap((id) => {
    const error = failures.get(id);
    return error ? { id, code: error.code, message: error.message } : [];
  });
  const ran = [...calls.values()].some(({ info: { receipt } }) => receipt?.ran !== false);
  const message = `${failed.length} of ${all.length} rows failed, and \`rows\` says why. Do not repeat the rows that succeeded.`;
  return {
    type,
    ran,
    extras: { rows: { ok: open.size, failed } },
    ...(failed.length > 0 && { error: { code: "ROWS_FAILED", message } }),
  };
}

function createRows(call: ValidCall, runtime: Runtime): Rows {
  const { args, found } = call.held;
  const all = args.output.records as string[];
  return {
    all,
    open: new Set(all),
    failures: new Map(),
    calls: new Map(),
    locate: found.locateRow ?? ((id) => locateCalled(call, runtime, id)),
  };
}

/** If the row is not available, it is set aside. */
function isAvailable(call: ValidCall, id: string, { refusal }: Location): boolean {
  const code = refusal?.type === "lookup.notFound" ? "ACTION_NOT_FOUND" : "ACTION_UNAVAILABLE";
  if (refusal) refuse(call, id, code, refusal.detail);
  return !refusal;
}

function refuse(call: ValidCall, id: string, code: ChartCode, cause: string): void {
  failRow(call.held.rows as Rows, id, errorOf(code, call.facts(), cause));
}

function hasRowsLeft(call: ValidCall, rows: Rows): boolean {
  if (rows.open.size === 0) call.send(reportOf("rows.refused", rows));
  return rows.open.size > 0;
}
