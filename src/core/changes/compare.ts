// What a call changed: its snapshots, and the comparison of them.
import { awaitsOutcome } from "../../../machines/call.setup.js";
import { type FieldMoves, READ_PAGE } from "../../../machines/receipt.js";
import { recordTypeOf } from "../actions/declaration.js";
import type { CallChanges, ValidCall } from "../call/call.js";
import { latestBesideRecords, noteTouched, updated } from "../outcome/sinceOutcome.js";
import { noteComparison } from "../production/ledger.js";
import { comparePages, describeChanges, type PageDiff } from "../records/changes.js";
import type { TypeDiff } from "../records/diff.js";
import { findRecord } from "../records/find.js";
import { onlyTouched, withServerRows, withStep } from "../records/narrow.js";
import {
  fetchedChanges,
  markCalledRows,
  whyUnread,
  withCalledRows,
} from "../resources/calledRows.js";
import { diffOf } from "../resources/serverRows.js";
import type { Runtime } from "../runtime.js";
import { captureFor } from "./snapshot.js";

const MAX_EXAMPLES = 5;

type Comparison = PageDiff & { isTakenBack?: boolean };

export function snapshotBefore(call: ValidCall, runtime: Runtime): void {
  const { held, actor } = call;
  held.before = captureFor(call, runtime);
  markCalledRows(call);
  const [port] = runtime.notices ?? [];
  held.notices = port?.watch();
  if (held.notices) actor.subscribe({ complete: held.notices.stop });
}

export function changesSinceRun(call: ValidCall, runtime: Runtime): CallChanges {
  return describe(compare(call, runtime), call, runtime);
}

export function compare(call: ValidCall, runtime: Runtime): Comparison {
  const diff = withCalledRows(call, compareOnPage(call, runtime));
  const created = !newIdIn(diff, call, runtime) && createdBy(call, runtime);
  return created
    ? { ...diff, ...withServerRows(diff, created, (id) => created.added.has(id)) }
    : diff;
}

/** An optimistic row may get the server's id in place of the one that `run` returned. */
function newIdIn({ records }: PageDiff, { held }: ValidCall, runtime: Runtime): string | undefined {
  const created = held.target?.created;
  if (!created || !held.after || held.others || findRecord(runtime, created.id, created.type))
    return undefined;
  const added = records.find(({ type }) => type === created.type)?.added.keys() ?? [];
  return [...added].find((id) => id !== created.id);
}

/** The new row may be on the server alone, or in a list that has moved to another view. */
function createdBy({ held, facts }: ValidCall, runtime: Runtime): TypeDiff | undefined {
  const created = held.target?.created;
  // The page takes back an optimistic row that the server has refused.
  if (facts().error && created && !held.others && !findRecord(runtime, created.id, created.type))
    return undefined;
  return (
    created && diffOf(created.type as string, new Map(), new Map([[created.id, created.record]]))
  );
}

/** Other calls run while one waits for its outcome. Their changes are not this call's. */
function compareOnPage(call: ValidCall, runtime: Runtime): Comparison {
  const { before, after } = call.held;
  if (after && !call.facts().error) return updated(call, runtime);
  const now = captureFor(call, runtime);
  const diff = comparePages(before ?? now, now);
  if (!after) return diff;
  const first = comparePages(diff.before, after);
  return { ...onlyTouched(diff, first), ...latestBesideRecords(call, first, diff) };
}

export function describe(own: PageDiff, call: ValidCall, runtime: Runtime): CallChanges {
  const { limits } = runtime;
  const { stepChanges = [], notices, rows } = call.held;
  // The caller knows its own rows, so of a list that would be cut anyway a few examples are enough.
  const isLong = rows && rows.all.length > limits.changes;
  const most = isLong ? Math.min(limits.changes, MAX_EXAMPLES) : limits.changes;
  const whole = stepChanges.reduce(withStep, own);
  if (runtime.onAudit) noteComparison(call, whole, runtime);
  call.held.described = whole.records;
  const changes = describeChanges(whole, most);
  for (const record of changes.changed.records?.updated ?? []) {
    const values = declaredMoves(call, own, record);
    if (values) record.values = values;
  }
  // The empty lists would be longer than the answer to a count.
  if (call.actionId === READ_PAGE && !changes.changed.observed) delete changes.changed.records;
  const newId = newIdIn(own, call, runtime);
  if (newId)
    changes.warnings.push(`The new record now has the id "${newId}", and not the one in \`data\`.`);
  const unread = whyUnread(call);
  if (unread) changes.warnings.push(unread);
  return { ...changes, notices: notices?.read() ?? [] };
}

/** The old and new values of the fields that `sets` names, as they were observed. */
function declaredMoves(
  { held: { found, target, rows } }: ValidCall,
  { records }: PageDiff,
  { type, id }: { type?: string; id: string },
): FieldMoves | undefined {
  const { declared } = found.owner;
  if (declared.creates || (recordTypeOf(declared) ?? type) !== type) return undefined;
  if (rows) return rows.calls.get(id)?.info.receipt?.changed?.records?.updated[0]?.values;
  const values = id === found.row && target?.values;
  const moves = (values ? (records.find((it) => it.type === type)?.updated.get(id) ?? []) : [])
    .filter(({ field }) => Object.hasOwn(values as object, field))
    .map(({ field, from = null, to = null }) => [field, [from, to]]);
  return moves.length > 0 ? (Object.fromEntries(moves) as FieldMoves) : undefined;
}

/** Keeps what later comparisons need: this call's own, those of other calls, and that of its flow. */
export function keepComparison(call: ValidCall, diff: PageDiff, runtime: Runtime): void {
  const { held } = call;
  const isFirst = !held.after;
  if (isFirst && awaitsOutcome(call.facts())) startWaiting(call, diff);
  noteTouched(call, diff, runtime, isFirst);
  if (!call.facts().isOutcomePending) passOnToFlow(call, runtime);
}

function startWaiting({ held }: ValidCall, { after }: PageDiff): void {
  held.after = after;
  // What the page says from here on may be about a later call.
  held.notices?.stop();
  held.notices = undefined;
}

/** A flow's own snapshots show only the page. */
function passOnToFlow(call: ValidCall, runtime: Runtime): void {
  if (!call.parent || call.row) return;
  const own = [fetchedChanges(call), createdBy(call, runtime)].filter((diff) => diff !== undefined);
  (call.parent.held.stepChanges ??= []).push(...(call.held.stepChanges ?? []), ...own);
}
