import type { JsonObject } from "../../../machines/json.js";
import { type Args, recordTypeOf } from "../actions/declaration.js";
import type { Owner } from "../actions/owner.js";
import type { Target, ValidCall } from "../call/call.js";
import type { Entry } from "../history/history.js";
import { sameJson } from "../json/compare.js";
import { toJson } from "../json/toJson.js";
import type { PageDiff } from "../records/changes.js";
import { itemOf } from "../records/keep.js";
import { fullRecord } from "../resources/calledRows.js";
import type { Runtime } from "../runtime.js";
import { promiseOf } from "./declared.js";
import {
  type Moved,
  movedIn,
  ownFieldsOf,
  type Touched,
  touchedBesideRecords,
  touchedRecord,
} from "./touched.js";

/** What is kept of a call so that it can be undone. It goes when the call leaves the history. */
export interface Undoable {
  readonly owner: Owner;
  readonly args: Args;
  readonly data: unknown;
  /** The row that an undo is about: the called one, or the one that the call created. */
  readonly row: string | undefined;
  /** The called row as it was. */
  readonly before: Target["before"];
  readonly change: RowUndo | undefined;
  /** The rows that the call added. An edit of a hidden field would be lost with them too. */
  readonly newRows: readonly NewRow[];
  /** What else the call changed. */
  readonly touched: readonly Touched[];
  /** Whether the call unmounted its own declaration, as deleting a row does. */
  readonly removedOwner: boolean;
  /** For a `many` call, the calls of its rows. */
  readonly rows: ReadonlyMap<string, Entry> | undefined;
  /** The undos that were tried. */
  readonly attempts: Set<Entry>;
}

/** What the call did to its row. */
export interface RowUndo extends Moved {
  /** For an update, the fields that the undo puts back. */
  own?: readonly string[];
  /** Whether the action said what it changes. */
  isDeclared: boolean;
  /** Whether all of this is known to be the call's own doing. */
  isCertain: boolean;
}

interface NewRow extends RowUndo {
  /** The whole item as JSON. */
  item: unknown;
}

/**
 * Keeps what an undo needs. A call that was confirmed long after its run has no `diff`, since the
 * page then shows other calls' changes too.
 *
 * @returns whether there is anything to undo.
 */
export function keepForUndo(
  call: ValidCall,
  runtime: Runtime,
  diff: PageDiff | undefined,
): boolean {
  const { entry, held } = call;
  const { found, args, result, server, rows, target } = held;
  const { declared } = found.owner;
  if (!declared.undo) return false;

  const isDeclared = promiseOf(declared) !== undefined;
  const moved = diff && !rows ? movedIn(diff, server?.diff() && server) : [];
  const called = moved.find(
    ({ id, type }) => id === found.row && (recordTypeOf(declared) ?? type) === type,
  );
  const added = isDeclared ? [target?.created ?? []].flat() : moved.filter((it) => !it.before);
  const newRows = added.map((it) => newRowOf(call, runtime, it));
  // An undo that has to ask about a new row shows that row.
  const shownRow = newRows.find(
    ({ type, isCertain }) =>
      isDeclared ||
      !(isCertain || found.row !== undefined || runtime.resources.has(type as string)),
  );
  const change = rows
    ? undefined
    : (shownRow ??
      (isDeclared
        ? declaredChange(call, called)
        : observedChange(call, diff ? called : movedByNow(call, runtime))));
  const others = isDeclared
    ? []
    : moved.filter((it) => it !== called).map((it) => touchedRecord(it));
  const touched =
    diff && !rows && !isDeclared && moved.length === 0 ? touchedBesideRecords(diff) : others;
  const isMounted = [...(runtime.registry.get(call.actionId)?.values() ?? [])].includes(
    found.owner,
  );
  const undoable: Undoable = {
    owner: found.owner,
    args: args.output,
    data: result,
    row: change?.id ?? found.row,
    before: declared.creates ? undefined : target?.before,
    change,
    newRows,
    touched,
    removedOwner: undoableOf(entry)?.removedOwner ?? !isMounted,
    rows: rows?.calls,
    attempts: undoableOf(entry)?.attempts ?? new Set(),
  };
  entry.undoable = undoable;

  if (rows) return rowsLeft(undoable).length > 0;
  const wasSoAlready = call.facts().baseline === "met";
  if (change || isDeclared || (wasSoAlready && target?.before)) return Boolean(change);
  // Only a check of its own can verify the undo of a change that the page does not show.
  return touched.length > 0 || Boolean(declared.undo.check && !wasSoAlready);
}

/** Someone may have edited the row while the call waited for its outcome. */
function newRowOf(
  { held, entry, facts }: ValidCall,
  runtime: Runtime,
  { id, type }: Moved,
): NewRow {
  const checked = held.target?.created?.record;
  const now = fullRecord(runtime, held, id, type) ?? checked;
  const item = itemOf(now);
  const earlier = undoableOf(entry)?.newRows.find((it) => it.id === id && it.type === type);
  // A row on the server is first read after the outcome, so it may hold such an edit already.
  const isFirstReadLate = facts().hasOutcome && held.others?.has(type as string);
  const first = earlier ?? { item: itemOf(checked ?? now), isCertain: !isFirstReadLate };
  const isCertain = first.isCertain && sameJson(first.item, item);
  return { id, type, after: now?.row.fields, item, isDeclared: Boolean(checked), isCertain };
}

function declaredChange({ held }: ValidCall, called: Moved | undefined): RowUndo | undefined {
  const { before, values } = held.target ?? {};
  const { declared } = held.found.owner;
  if (!before || declared.creates) return undefined;
  const row = {
    ...called,
    isDeclared: true,
    isCertain: true,
    id: held.found.row as string,
    type: recordTypeOf(declared),
    before: before.fields,
  };
  if (!values) return { ...row, after: undefined };
  const own = Object.keys(values);
  const isChanged = own.some((name) => !sameJson(before.fields[name] ?? null, values[name]));
  return isChanged ? { ...row, after: { ...before.fields, ...values }, own } : undefined;
}

function movedByNow({ held }: ValidCall, runtime: Runtime): Moved | undefined {
  const before = held.target?.before?.fields;
  const [id, type] = [held.found.row as string, recordTypeOf(held.found.owner.declared)];
  const after = before && fullRecord(runtime, held, id, type)?.row.fields;
  return sameJson(before, after) ? undefined : { id, type, before, after };
}

/** Without `sets`, all that differs in the row counts as the call's, though others may have edited it. */
function observedChange(call: ValidCall, moved: Moved | undefined): RowUndo | undefined {
  if (!moved?.before) return moved && { ...moved, isDeclared: false, isCertain: true };
  if (!moved.after) return { ...moved, isDeclared: false, isCertain: true };
  const { held, entry } = call;
  const { baseline, fetches } = call.facts();
  const own = ownFieldsOf(moved);
  const earlier = undoableOf(entry)?.change;
  const args = toJson(held.args.output, Infinity).json as JsonObject;
  // The check turned true on these very values, so a lone field that it reads is what it asked for.
  const wasChecked =
    baseline === "unmet" &&
    (fetches || !(held.after ?? entry.info.receipt)) &&
    own.length === 1 &&
    own.every((name) => held.target?.checked.has(name));
  const isOwn = (name: string): boolean =>
    [
      held.target?.atOnce,
      name in args && args,
      earlier?.isCertain && earlier.own?.includes(name) && earlier.after,
    ].some((known) => known && sameJson(known[name], moved.after?.[name]));
  // If the row was as promised all along, the call may have changed nothing that an undo should touch.
  if (baseline === "met" ? !own.some(isOwn) : own.length === 0) return undefined;
  const isCertain = baseline !== "met" && (own.every(isOwn) || wasChecked);
  return { ...moved, own, isDeclared: false, isCertain };
}

/** Whether the receipt or the late result offers an undo, and the page has not taken the change back. */
export function offersUndo({ receipt, late }: Entry["info"]): boolean {
  const isTakenBack = late?.ok === false && !receipt?.rows;
  return !isTakenBack && (receipt?.undo ?? late?.undo) !== undefined;
}

export function offeredUndo(entry: Entry): Undoable | undefined {
  return offersUndo(entry.info) ? undoableOf(entry) : undefined;
}

function undoableOf(entry: Entry): Undoable | undefined {
  return entry.undoable as Undoable | undefined;
}

/** The rows of a `many` call that changed something, and have not been undone. */
export function rowsLeft({ rows }: Undoable): [id: string, undoable: Undoable][] {
  return [...(rows ?? [])].flatMap(([id, entry]) => {
    const undoable = offeredUndo(entry);
    return undoable && !isUndone(undoable) ? [[id, undoable]] : [];
  });
}

/** Whether some of what the undo would put back may be someone else's change. */
export function isInDoubt(undoable: Undoable): boolean {
  return [undoable, ...rowsLeft(undoable).map(([, row]) => row)].some((it) =>
    [it.change, ...it.newRows].some((row) => row?.isCertain === false),
  );
}

/** A second try would add the row twice, since the first gave it a new id. */
export function isRestoredInPart({ change, attempts }: Undoable): boolean {
  const isAdded = ({ info }: Entry): boolean =>
    Boolean(
      info.receipt?.changed?.records?.added.some(
        ({ id, type }) => id !== change?.id && type === (change?.type ?? type),
      ),
    );
  return Boolean(change && !change.after && [...attempts].some(isAdded));
}

export function isUndone(undoable: Undoable): boolean {
  if (undoable.rows) return rowsLeft(undoable).length === 0;
  return [...undoable.attempts].some(({ info }) => info.late?.ok ?? info.receipt?.ok);
}
