// Which rows of a `many` call may go ahead. A row that may not is set aside, and the rest go on.
import { errorOf } from "../../../machines/call.setup.js";
import type { ChartCode } from "../../../machines/explain.js";
import type { Directory } from "../actions/availability.js";
import { locate } from "../actions/locate.js";
import { askPolicies, type PoliciesNeeds, type Verdict } from "../call/askPolicies.js";
import type { Rows, ValidCall } from "../call/call.js";
import { whyPending } from "../call/pending.js";
import { argsOfRow, failRow, reportOf } from "./results.js";

/** One row's verdict is enough to prompt for all. If no row is left, the call ends instead. */
export function askForEachRow(
  call: ValidCall,
  runtime: PoliciesNeeds & Directory,
  onVerdict: (verdict: Verdict) => void,
): void {
  const rows = (call.held.rows ??= createRows(call, runtime));
  let verdict: Verdict = "allow";
  let unanswered = 1;
  function answered(): void {
    if (--unanswered === 0 && hasRowsLeft(call, rows)) onVerdict(verdict);
  }

  for (const id of rows.open) {
    const { output } = argsOfRow(call, id);
    const pending = whyPending(runtime, call.held.found, output);
    if (pending) refuse(call, id, "ACTION_UNAVAILABLE", pending);
    if (pending || !admitRow(call, rows, id)) continue;
    unanswered++;
    askPolicies(call, runtime, id, output, (given) => {
      if (typeof given === "object") refuse(call, id, "PERMISSION_DENIED", given.deny);
      else if (given === "confirm") verdict = given;
      answered();
    });
  }
  answered();
}

/**
 * Sets aside the fetched rows that are missing or unavailable, and those that changed after the person saw them.
 *
 * @returns whether any row is left. If none is, the call has been ended.
 */
export function screenRows(call: ValidCall): boolean {
  const { server, approval } = call.held;
  const rows = call.held.rows as Rows;
  for (const id of rows.open) {
    if (server && !server.get(id) && !call.undoes) {
      refuse(call, id, "ACTION_NOT_FOUND", `The server has no ${server.type} "${id}"`);
    } else if (server) admitRow(call, rows, id);
  }
  for (const id of approval?.staleRows() ?? []) {
    refuse(call, id, "APPROVAL_STALE", "The record changed after the person saw it");
  }
  return hasRowsLeft(call, rows);
}

function createRows(call: ValidCall, runtime: Directory): Rows {
  const { args, found } = call.held;
  const all = args.output.records as string[];
  return {
    all,
    open: new Set(all),
    failures: new Map(),
    calls: new Map(),
    locate:
      found.locateRow ??
      ((id) => locate(runtime, call.actionId, id, call.held.server?.get(id)?.fields)),
  };
}

/** If the row is not available, it is set aside. */
function admitRow(call: ValidCall, rows: Rows, id: string): boolean {
  const { refusal } = rows.locate(id);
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
