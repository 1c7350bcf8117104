import type { Json, JsonObject } from "../../../machines/json.js";
import { sameJson } from "../json/compare.js";
import { changedFields, type FieldChange } from "./fields.js";
import type { Slice, Slices } from "./slice.js";
import { type RecordSource, typed } from "./source.js";

/** Where in a snapshot a record was. */
export interface Position {
  slice: Slice;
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

/** Compares two snapshots whole, in time linear in the number of records. */
export function diffRecords(before: Slices, after: Slices): TypeDiff[] {
  const types = new Set([...before.values(), ...after.values()].map(({ type }) => type));
  return [...types].map((type) => diffType(type, ofType(before, type), ofType(after, type)));
}

function ofType(slices: Slices, type: string | undefined): Slices {
  return new Map([...slices].filter(([, slice]) => slice.type === type));
}

function diffType(type: string | undefined, before: Slices, after: Slices): TypeDiff {
  const diff: TypeDiff = {
    type,
    added: new Map(),
    removed: new Map(),
    updated: new Map(),
    reordered: false,
    viewChanged: [],
  };

  function noteUpdate(key: string, changes: FieldChange[]): void {
    const known = diff.updated.get(key) ?? [];
    const fresh = changes.filter(({ field }) => !known.some((other) => other.field === field));
    if (fresh.length > 0) diff.updated.set(key, [...known, ...fresh]);
  }

  /** A record that passed from one source to another is compared on the fields that both expose. */
  function noteMove(key: string, from?: JsonObject, to?: JsonObject): void {
    if (!from || !to) return;
    const shared = changedFields(from, to).filter(
      (it) => it.from !== undefined && it.to !== undefined,
    );
    noteUpdate(key, shared);
  }

  /** A record that is new to one source, or gone from it, may still be known through another. */
  function noteUnmatched(side: "added" | "removed", at: Position, sameView: boolean): void {
    const key = at.slice.keys.list[at.index] as string;
    const [ownSide, otherSide] = side === "added" ? [after, before] : [before, after];
    let knownElsewhere = false;
    for (const [source, { keys, rows }] of otherSide) {
      const index = keys.index.get(key);
      if (index === undefined) continue;
      knownElsewhere = true;
      // A source that holds the record on both sides makes its own comparison.
      const moved = side === "added" && !ownSide.get(source)?.keys.index.has(key);
      if (moved) noteMove(key, rows[index], at.slice.rows[at.index]);
    }
    if (sameView && !knownElsewhere) diff[side].set(key, at);
  }

  function compareSource(source: RecordSource): void {
    const from = before.get(source);
    const to = after.get(source);
    // An unreadable source says nothing either way; the receipt warns of it.
    if ((from && from.view === undefined) || (to && to.view === undefined)) return;
    const view = { ...typed(type), from: from?.view ?? null, to: to?.view ?? null };
    const sameView = sameJson(view.from, view.to);
    if (!sameView && !diff.viewChanged.some((other) => sameJson(other, view))) {
      diff.viewChanged.push(view);
    }
    if (!to) return;

    const sameKeys = from?.keys === to.keys;
    let matched = 0;
    let lastIndex = -1;
    for (let index = 0; index < to.rows.length; index++) {
      const key = to.keys.list[index] as string;
      const oldIndex = sameKeys ? index : from?.keys.index.get(key);
      if (oldIndex === undefined) {
        noteUnmatched("added", { slice: to, index }, sameView);
        continue;
      }
      matched++;
      if (oldIndex < lastIndex && sameView) diff.reordered = true;
      lastIndex = oldIndex;
      const oldRow = from?.rows[oldIndex];
      const row = to.rows[index];
      if (oldRow !== row && oldRow && row) noteUpdate(key, changedFields(oldRow, row));
    }

    if (!from || !sameView || matched === from.rows.length) return;
    from.keys.list.forEach((key, index) => {
      if (!to.keys.index.has(key)) noteUnmatched("removed", { slice: from, index }, sameView);
    });
  }

  for (const source of new Set([...before.keys(), ...after.keys()])) compareSource(source);
  return diff;
}
