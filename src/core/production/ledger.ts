// The old and new values of all that a call has changed. Nothing here is cut, or masked yet.
import type { Json } from "../../../machines/json.js";
import type { FieldMoves } from "../../../machines/receipt.js";
import { recordTypeOf } from "../actions/declaration.js";
import type { Call, ValidCall } from "../call/call.js";
import { captureFor } from "../changes/snapshot.js";
import { catchUp } from "../commits.js";
import type { AuditEntry, AuditRecord } from "../executor.types.js";
import { comparePages, type PageDiff, type PageSnapshot } from "../records/changes.js";
import type { Position } from "../records/diff.js";
import { changedFields, type FieldChange, hasChanged } from "../records/fieldChanges.js";
import { idOfKey } from "../records/keys.js";
import { fieldsIn, withStep } from "../records/narrow.js";
import { labelOf, WHOLE } from "../records/slice.js";
import { typed } from "../records/source.js";
import { withCalledRows } from "../resources/calledRows.js";
import { diffOf } from "../resources/serverRows.js";
import type { Runtime } from "../runtime.js";

export type Changes = Pick<AuditEntry, "records" | "state">;

type Change = Omit<AuditRecord, "called">;

/** Changes by name. */
interface Ledger {
  records: Map<string, Change>;
  state: Map<string, AuditEntry["state"][number]>;
}

interface Account {
  /** How many calls had begun once it had. Steps and rows share the number of their call. */
  readonly order: number;
  own: Ledger;
  /** What its rows have changed. The page may not show them, and a stopped call fetches nothing. */
  readonly rows: Ledger;
  /** The names of the changed records that it, its steps or its rows were called for. */
  readonly called: Set<string>;
  /** What the late results of its steps and rows have brought since its own last one. */
  news?: Ledger | undefined;
}

const MAX_REMEMBERED = 10_000;

const accounts = new WeakMap<Call, Account>();
/** By name, the order of the call that changed it last. */
const writers = new WeakMap<Runtime, Map<string, number>>();
let calls = 0;

export function openLedger(call: Call, runtime: Runtime): void {
  if (!writers.has(runtime)) writers.set(runtime, new Map());
  const order = call.parent ? accountOf(call.parent).order : ++calls;
  accounts.set(call, { order, own: empty(), rows: empty(), called: new Set() });
}

/** Takes the comparison from which the receipt is made. */
export function noteComparison(call: Call, diff: PageDiff, runtime: Runtime): void {
  const account = accountOf(call);
  // What has changed during a read is someone else's work.
  if (!call.facts().isWrite) return;
  account.own = ledgerOf(diff);
  const last = writers.get(runtime) as Map<string, number>;
  for (const name of [...account.own.records.keys(), ...account.own.state.keys()])
    last.set(name, Math.max(account.order, last.get(name) ?? 0));
  for (const oldest of last.keys()) {
    if (last.size <= MAX_REMEMBERED) break;
    last.delete(oldest);
  }
}

export function changesAtEnd(call: Call): Changes {
  const { own, rows } = accountOf(call);
  if (call.row) add(accountOf(call.parent as Call).rows, { ...own, state: new Map() });
  return listed(call, add(rows, own));
}

/** For a late success, what the call has changed. For a late failure, what has gone back. */
export function changesOfLate(call: ValidCall, runtime: Runtime, isOk: boolean): Changes {
  const account = accountOf(call);
  const changes = account.news ?? (call.facts().isWrite ? lookAgain(call, runtime, isOk) : empty());
  account.news = undefined;
  if (call.parent) add((accountOf(call.parent).news ??= empty()), changes);
  return listed(call, changes);
}

function listed(call: Call, { records, state }: Ledger): Changes {
  const { called } = accountOf(call);
  for (const [name, record] of records) if (isCalledFor(call, record)) called.add(name);
  if (call.parent) for (const name of called) accountOf(call.parent).called.add(name);
  return {
    records: Array.from(records, ([name, record]) => ({ ...record, called: called.has(name) })),
    state: [...state.values()],
  };
}

function isCalledFor({ held: { found, target } }: Call, { type, id }: Change): boolean {
  const { created } = target ?? {};
  if (id === created?.id && type === created.type) return true;
  return id === found?.row && (recordTypeOf(found.owner.declared) ?? type) === type;
}

function lookAgain(call: ValidCall, runtime: Runtime, isOk: boolean): Ledger {
  const { before, after, server, target, found } = call.held;
  const { own, order } = accountOf(call);
  const isOvertaken = (name: string): boolean => (writers.get(runtime)?.get(name) ?? 0) > order;
  // The rollback that follows a refusal may not be rendered yet.
  catchUp(runtime);
  const page = captureFor(call, runtime);
  let diff = comparePages(before ?? page, page);
  if (server?.isKnown()) diff = withCalledRows(call, diff);
  const created = target?.created;
  if (created && isOk) {
    const row = new Map([[created.id, created.record]]);
    diff = withStep(diff, diffOf(created.type as string, new Map(), row));
  }

  // Others have used the page since. Only a call with no known subject may have changed any of it.
  const hasShown = call.entry.info.receipt?.ok || (after && own.records.size > 0);
  const isOpen = found.row === undefined && !created && !hasShown;
  const now = ledgerOf(diff);
  const fresh = empty();
  for (const [name, record] of now.records) {
    if (!(isOpen || isCalledFor(call, record) || own.records.has(name))) continue;
    const declared = Object.entries(record.values).filter(([it]) => it in (target?.values ?? {}));
    if (!isOvertaken(name)) fresh.records.set(name, record);
    else if (!own.records.has(name) && declared.length > 0)
      fresh.records.set(name, { ...record, values: Object.fromEntries(declared) });
  }
  for (const [name, move] of now.state)
    if (isOpen && !isOvertaken(name)) fresh.state.set(name, move);
  if (isOk) return add(own, fresh);

  // A run that outlived its call may have done part of its work before it failed.
  const isPartial = !after && !call.entry.info.receipt?.ok;
  for (const name of own.records.keys()) fresh.records.delete(name);
  for (const name of own.state.keys()) fresh.state.delete(name);
  return add(isPartial ? fresh : empty(), takenBack(call, page, isOvertaken));
}

function takenBack(call: Call, page: PageSnapshot, isOvertaken: (name: string) => boolean): Ledger {
  const { records, state } = accountOf(call).own;
  const back = empty();
  for (const [name, record] of records) {
    const { type, id, change } = record;
    const fields = fieldsIn(page.records, type, id);
    const moves = Object.entries(record.values).flatMap(([field, [from, to]]): FieldChange[] => {
      if (change !== "updated") return [{ field, from: to, to: from }];
      const value = fields?.[field] ?? null;
      const isBack = hasChanged(to, value) && !(isOvertaken(name) && hasChanged(from, value));
      return fields && isBack ? [{ field, from: to, to: value }] : [];
    });
    const reverse = change === "updated" ? change : fields ? "added" : "removed";
    if (change === "updated" ? moves.length > 0 : reverse !== change)
      back.records.set(name, { ...record, change: reverse, values: movesOf(moves) });
  }
  for (const [name, { key, from, to }] of state) {
    if (!hasChanged(from, page.state.values.get(key) ?? null))
      back.state.set(name, { key, from: to, to: from });
  }
  return back;
}

function ledgerOf({ before, after, records, state, latestState = state }: PageDiff): Ledger {
  const ledger = empty();
  for (const { type, added, removed, updated } of records) {
    function note(
      key: string,
      change: AuditRecord["change"],
      moves: FieldChange[],
      more = {},
    ): void {
      const record = { ...typed(type), id: idOfKey(key), ...more, change, values: movesOf(moves) };
      ledger.records.set(JSON.stringify([type, key]), record);
    }
    function noteWhole(key: string, { slice, index }: Position, isAdded: boolean): void {
      const shown = fieldsIn((isAdded ? after : before).records, type, key);
      const fields = { ...shown, ...slice.rows?.[index] };
      const moves = isAdded ? changedFields({}, fields) : changedFields(fields, {});
      note(key, isAdded ? "added" : "removed", moves, {
        ...labelOf(slice.label, slice.items[index]),
        ...(slice.view !== WHOLE && { mayHaveMoved: true }),
      });
    }
    for (const [key, position] of added) noteWhole(key, position, true);
    for (const [key, position] of removed) noteWhole(key, position, false);
    for (const [key, moves] of updated) note(key, "updated", moves);
  }
  for (const move of latestState) ledger.state.set(`state ${move.key}`, move);
  return ledger;
}

function movesOf(changes: FieldChange[]): FieldMoves {
  return Object.fromEntries(
    changes.map(({ field, from = null, to = null }): [string, [Json, Json]] => [field, [from, to]]),
  );
}

function add(ledger: Ledger, { records, state }: Ledger): Ledger {
  for (const [name, record] of records) ledger.records.set(name, record);
  for (const [name, move] of state) ledger.state.set(name, move);
  return ledger;
}

function empty(): Ledger {
  return { records: new Map(), state: new Map() };
}

function accountOf(call: Call): Account {
  return accounts.get(call) as Account;
}
