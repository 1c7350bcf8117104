// The stages before the run, for a call of many rows. A row that may not go ahead is set aside, and
// the rest go on.
import { stricter, type Verdict } from "../../../machines/verdict.js";
import { READ_PAGE } from "../actions/checkDeclaration.js";
import { CodedError } from "../actions/codedError.js";
import { recordTypeOf } from "../actions/declaration.js";
import type { Location } from "../actions/locate.js";
import { RECORD_CHANGED } from "../approval/shown.js";
import type { ParsedArgs } from "../args/parse.js";
import { filterIn, MAX_MATCHES, rowArgs, splitRows } from "../args/splitRows.js";
import type { Report, Rows, ValidCall } from "../call/call.js";
import { askAboutRead, askPolicies, reportVerdict } from "../call/policy.js";
import { getReady, isStillThere } from "../call/run.js";
import { validate } from "../call/validate.js";
import type { CleanUp } from "../chart.js";
import { messageOf } from "../json/text.js";
import { endOfWrites } from "../outcome/earlierWrites.js";
import { whyPending } from "../outcome/pending.js";
import type { Condition, Query } from "../query/query.js";
import { calledRecord, locateCalled, whyMissing } from "../resources/calledRows.js";
import { findRows, mismatches } from "../resources/matchRows.js";
import type { Runtime } from "../runtime.js";
import { refuseRow, reportOf } from "./standing.js";

/** Too many rows are refused before any is parsed. */
export function validateRows(call: ValidCall, runtime: Runtime): void {
  const { found, sent } = call.held;
  const { rows, each } = splitRows(found.owner.declared, sent.value ?? {});
  const list = [each, sent.value?.records, rows?.records].find(Array.isArray) ?? [];
  const { many } = runtime.limits;
  if (list.length <= many) return validate(call, runtime);
  const detail = `One call takes at most ${many} records, and this one has ${list.length}. Send fewer at a time`;
  call.send({ type: "args.overLimit", detail });
}

/** Finding the rows is a read, so the policies are first asked about it as about `read_page`. */
export function matchRows(call: ValidCall, runtime: Runtime): CleanUp {
  const { held } = call;
  const asking = new AbortController();
  const type = recordTypeOf(held.found.owner.declared);
  const where = filterOf(call) as Condition[];

  async function match(verdict: Verdict): Promise<Report> {
    await endOfWrites(call, runtime);
    asking.signal.throwIfAborted();
    if (verdict === "confirm") call.send({ type: "rows.restricted" });
    const { ids, where: kept } = await findRows(runtime, type, where, asking.signal);
    if (ids.length === 0)
      return { type: "args.invalid", detail: "where: 0 rows match, so nothing ran" };
    if (ids.length > MAX_MATCHES) {
      const detail = `More than ${MAX_MATCHES} rows match, which is the most for one call. Narrow \`where\``;
      return { type: "args.overLimit", detail };
    }
    held.rows = { ...createRows(call, runtime, ids), where: kept };
    return { type: "fetch.done" };
  }

  function answer(verdict: Verdict): void {
    if (typeof verdict === "object") return reportVerdict(call, runtime, verdict);
    void match(verdict)
      .catch((thrown: unknown): Report => ({
        type: thrown instanceof CodedError ? "args.invalid" : "fetch.failed",
        detail: messageOf(thrown),
      }))
      .then(call.send);
  }

  const read = { id: READ_PAGE, desc: "", kind: "read" } as const;
  askAboutRead(call, runtime, { type, where } as Query, answer, read);
  return () => asking.abort();
}

/** One row's verdict is enough to prompt for all. If no row is left, the call ends instead. */
export function askForEachRow(call: ValidCall, runtime: Runtime): void {
  const { held, send } = call;
  const isFiltered = filterOf(call) !== undefined;
  if (isFiltered && !held.rows) return send({ type: "rows.filtered" });
  const rows = (held.rows ??= createRows(call, runtime, held.args.output.records as string[]));
  let verdict: Verdict = isFiltered ? "confirm" : "allow";
  let denial: Verdict | undefined;
  let unanswered = 1;
  function answered(): void {
    if (--unanswered > 0) return;
    const { count } = held.args.output;
    const miscount = `count: ${rows.all.length} rows match, not ${count as number}, so nothing ran. Make sure that \`where\` selects the rows that you mean`;
    // A caller who may change none of the matches is not told which they are, or how many.
    if (isFiltered && denial && rows.open.size === 0) reportVerdict(call, runtime, denial);
    else if (isFiltered && count !== rows.all.length)
      send({ type: "rows.miscounted", detail: miscount });
    else if (hasRowsLeft(call, rows)) reportVerdict(call, runtime, verdict);
  }

  for (const id of rows.open) {
    const location = rows.locate(id);
    const { output } = (!location.refusal && location.args) || argsOfRow(call, id);
    const pending = whyPending(runtime, held.found, output);
    if (pending) refuseRow(call, runtime, id, "ACTION_UNAVAILABLE", pending);
    if (pending || !isAvailable(call, runtime, id, location)) continue;
    unanswered++;
    askPolicies(call, runtime, id, output, (given) => {
      if (typeof given === "object")
        refuseRow(call, runtime, id, "PERMISSION_DENIED", (denial = given).deny, given.appReason);
      else verdict = stricter(verdict, given);
      answered();
    });
  }
  answered();
}

/** The check is not asked here, since it is about one row. */
export function snapshotRows(call: ValidCall, runtime: Runtime): CleanUp | void {
  if (isStillThere(call, runtime) && screenRows(call, runtime)) return getReady(call, runtime);
}

/**
 * Sets aside the fetched rows that are missing or unavailable, those that changed after the person
 * saw them, and those that no longer match the filter.
 *
 * @returns whether any row is left. If none is, the call has been ended.
 */
export function screenRows(call: ValidCall, runtime: Runtime): boolean {
  const rows = call.held.rows as Rows;
  for (const id of call.facts().fetches ? rows.open : []) {
    const missing = whyMissing(call, id);
    if (missing) refuseRow(call, runtime, id, "ACTION_NOT_FOUND", missing);
    else isAvailable(call, runtime, id, rows.locate(id));
  }
  for (const id of call.held.approval?.staleRows() ?? []) {
    refuseRow(call, runtime, id, "APPROVAL_STALE", RECORD_CHANGED);
  }
  const { where } = rows;
  if (where) {
    const records = [...rows.open].flatMap((id) => calledRecord(runtime, call.held, id) ?? []);
    for (const { id } of mismatches(runtime, records, where))
      refuseRow(call, runtime, id, "ACTION_UNAVAILABLE", "the record no longer matches the filter");
  }
  return hasRowsLeft(call, rows);
}

/** What one row's callbacks get. */
export function argsOfRow({ held }: ValidCall, record: string): ParsedArgs {
  return { input: {}, output: rowArgs(held.args.output, record) };
}

/** An undo has the arguments of another call, but its rows are known. */
function filterOf({ held }: ValidCall): Condition[] | undefined {
  return held.found.args ? undefined : filterIn(held.args.output);
}

function createRows(call: ValidCall, runtime: Runtime, all: string[]): Rows {
  return {
    all,
    open: new Set(all),
    failures: new Map(),
    calls: new Map(),
    locate: call.held.found.locateRow ?? ((id) => locateCalled(call, runtime, id)),
  };
}

/** If the row is not available, it is set aside. */
function isAvailable(
  call: ValidCall,
  runtime: Runtime,
  id: string,
  { refusal }: Location,
): boolean {
  const code = refusal?.type === "lookup.notFound" ? "ACTION_NOT_FOUND" : "ACTION_UNAVAILABLE";
  if (refusal) refuseRow(call, runtime, id, code, refusal.detail, refusal.appReason);
  return !refusal;
}

function hasRowsLeft(call: ValidCall, rows: Rows): boolean {
  if (rows.open.size === 0) call.send(reportOf("rows.refused", rows));
  return rows.open.size > 0;
}
