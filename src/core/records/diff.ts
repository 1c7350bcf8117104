import type { Json, JsonObject } from "../../../machines/json.js";
import { sameJson } from "../json/compare.js";
import { changedFields, type FieldChange } from "./fieldChanges.js";
import { getOrCreate } from "./getOrCreate.js";
import { hasSameIdentity } from "./identity.js";
import { isMoved, type Move } from "./move.js";
import type { Slice, Slices } from "./slice.js";
import { typed } from "./source.js";

/** Where in a snapshot a record was. */
export interface Position {
  slice: Pick<Slice, "view" | "items" | "label"> & Partial<Pick<Slice, "rows">>;
  index: number;
}

/** The changes to the records of one type, by key. */
export interface TypeDiff {
  type: string | undefined;
  added: Map<string, Position>;
  removed: Map<string, Position>;
  updated: Map<string, FieldChange[]>;
  reordered: boolean;
  viewChanged: { type?: string; from: Json; to: Json }[];
}

/** One source before and after. A side is missing if the source was not mounted then. */
type Pair = [from: Slice | undefined, to: Slice | undefined];

/** The rows of the records that entered a source, or of those that left one, by key. */
type Unmatched = Map<string, (JsonObject | undefined)[]>;

/** Compares two snapshots whole, in time linear in the number of records and sources. */
export function diffRecords(before: Slices, after: Slices, move?: Move): TypeDiff[] {
  const byType = new Map<string | undefined, Pair[]>();
  const mounted = new Set(after.values());
  for (const [source, from] of before) {
    const to = after.get(source);
    const isSame = to && hasSameIdentity(from, to);
    if (isSame) mounted.delete(to);
    getOrCreate(byType, from.type, () => []).push([from, isSame ? to : undefined]);
  }
  for (const to of mounted) getOrCreate(byType, to.type, () => []).push([undefined, to]);
  return [...byType].map(([type, pairs]) => diffType(type, pairs, move));
}

function diffType(type: string | undefined, pairs: Pair[], move?: Move): TypeDiff {
  const added: TypeDiff["added"] = new Map();
  const removed: TypeDiff["removed"] = new Map();
  const updated: TypeDiff["updated"] = new Map();
  const views = new Map<string, TypeDiff["viewChanged"][0]>();
  const entered: Unmatched = new Map();
  const left: Unmatched = new Map();
  let reordered = false;

  function noteUpdate(key: string, changes: FieldChange[]): void {
    const known = updated.get(key) ?? [];
    const fresh = changes.filter(({ field }) => !known.some((other) => other.field === field));
    if (fresh.length > 0) updated.set(key, [...known, ...fresh]);
  }

  /** A record that passed from one source to another is compared on the fields that both expose. */
  function noteMove(key: string, from: JsonObject = {}, to: JsonObject = {}): void {
    const shared = changedFields(from, to).filter(
      (it) => it.from !== undefined && it.to !== undefined,
    );
    noteUpdate(key, shared);
  }

  for (const [from, to] of pairs) {
    // An unreadable source says nothing either way; the receipt warns of it.
    if ((from && from.view === undefined) || (to && to.view === undefined)) continue;
    const view = { ...typed(type), from: from?.view ?? null, to: to?.view ?? null };
    const moved = move && from && to && sameJson(view.from, view.to) && isMoved(move, from, to);
    if (moved) [view.from, view.to] = [move.from, move.to];
    const sameView = !moved && sameJson(view.from, view.to);
    if (!sameView) views.set(JSON.stringify(view), view);

    const sameKeys = from?.keys === to?.keys;
    let lastIndex = -1;
    for (let index = 0; to && index < to.rows.length; index++) {
      const key = to.keys.list[index] as string;
      const row = to.rows[index];
      const oldIndex = sameKeys ? index : from?.keys.index.get(key);
      if (oldIndex === undefined) {
        getOrCreate(entered, key, () => []).push(row);
        if (sameView) added.set(key, { slice: to, index });
        continue;
      }
      if (oldIndex < lastIndex && sameView) reordered = true;
      lastIndex = oldIndex;
      const oldRow = from?.rows[oldIndex];
      if (oldRow !== row && oldRow && row) noteUpdate(key, changedFields(oldRow, row));
    }

    if (sameKeys) continue;
    from?.keys.list.forEach((key, index) => {
      if (to?.keys.index.has(key)) return;
      getOrCreate(left, key, () => []).push(from.rows[index]);
      if (sameView || (moved && move.deletes(key))) removed.set(key, { slice: from, index });
    });
  }

  // Comparing each row with the other side merged finds what comparing every two rows would.
  for (const [key, newRows] of entered) {
    const oldRows = left.get(key);
    if (!oldRows) continue;
    const [from, to] = [oldRows, newRows].map((rows) => rows.reduce((a, b) => ({ ...a, ...b })));
    for (const row of newRows) noteMove(key, from, row);
    for (const row of oldRows) noteMove(key, row, to);
  }

  // A record that is new to one source, or gone from it, may still be known through another.
  if (pairs.length > 1 && added.size + removed.size > 0) {
    for (const [from, to] of pairs) {
      from?.keys.list.forEach((key) => added.delete(key));
      to?.keys.list.forEach((key) => removed.delete(key));
    }
  }
  return { type, added, removed, updated, reordered, viewChanged: [...views.values()] };
}
