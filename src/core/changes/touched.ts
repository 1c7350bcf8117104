// What a call changed, in a form that can be looked at again: before its undo, and after.
import type { Json, JsonObject } from "../../../machines/json.js";
import { sameJson } from "../json/compare.js";
import { whyOutOfSight } from "../records/absence.js";
import type { PageDiff } from "../records/changes.js";
import type { Exposed } from "../records/exposed.js";
import { changedFields, hasChanged } from "../records/fieldChanges.js";
import { idOfKey } from "../records/keys.js";
import { recordIds } from "../records/list.js";
import { fieldsIn, keysOf } from "../records/narrow.js";
import { holdersOf, type Slices } from "../records/slice.js";
import { captureState } from "../records/state.js";
import type { ServerRows } from "../resources/serverRows.js";

/** Reads a record now. `undefined` means that it is gone; it throws where that cannot be seen. */
export type ReadRecord = (id: string, type: string | undefined) => JsonObject | undefined;

/** One thing that a call changed. It holds no snapshot, since it is kept as long as the history. */
export interface Touched {
  /** Such as `the record "t1"`. */
  name: string;
  is: (moment: "before" | "after", read: ReadRecord, page: Exposed) => boolean;
}

/** A record before and after a call. A side is missing if it was not there then. */
export interface Moved {
  id: string;
  type: string | undefined;
  before?: JsonObject | undefined;
  after?: JsonObject | undefined;
  /** For a record that left the page, the lists that held it. */
  holders?: Slices;
}

export function movedIn(diff: PageDiff, server: ServerRows | undefined): Moved[] {
  return diff.records.flatMap((changes): Moved[] => {
    const { type } = changes;
    const keys = keysOf(changes);
    // Other rows of the type have only moved up or down the list's pages.
    if (server && type === server.type) {
      return keys.filter(server.covers).map((id) => ({
        id,
        type,
        before: server.before(id)?.fields,
        after: server.get(id)?.fields,
      }));
    }
    return keys.map((key) => {
      const after = diff.latest?.(type, key) ?? fieldsIn(diff.after.records, type, key);
      const before = fieldsIn(diff.before.records, type, key);
      const holders = !after && { holders: holdersOf(diff.before.records, idOfKey(key)) };
      return { id: idOfKey(key), type, before, after, ...holders };
    });
  });
}

export function ownFieldsOf({ before, after }: Moved): string[] {
  return before && after ? changedFields(before, after).map(({ field }) => field) : [];
}

/**
 * With `own`, only those fields are looked at. Without, any edit counts, because the app's undo is
 * not told how the record is now, and may write all of it.
 */
export function touchedRecord(moved: Moved, own?: readonly string[]): Touched {
  const { id, type, holders } = moved;
  const changed = own ?? ownFieldsOf(moved);
  return {
    name: `the record "${id}"`,
    is(moment, read, page) {
      const [then, now] = [moved[moment], read(id, type)];
      // A deleted record is still gone only where the page could show that it is back.
      if (!then || !now)
        return (
          then === now && !(holders && moment === "after" && whyOutOfSight(page, holders, id, type))
        );
      // A source that has mounted or unmounted since may expose more fields, or fewer.
      return changedFields(then, now).every(({ field, from, to }) =>
        changed.includes(field)
          ? (from ?? null) === (to ?? null)
          : own || from === undefined || to === undefined,
      );
    },
  };
}

/**
 * Stands in for a call that changed no record. Beside records, their order and the exposed state
 * are mostly derived, and any later call would move them.
 */
export function touchedBesideRecords(diff: PageDiff): Touched[] {
  const reordered = diff.records
    .filter((it) => it.reordered)
    .map(({ type }) => touchedOrder(diff, type));
  return [...reordered, ...diff.state.map(touchedState)];
}

function touchedOrder({ before, after }: PageDiff, type: string | undefined): Touched {
  return orderOf(type, { before: idsIn(before.records, type), after: idsIn(after.records, type) });
}

function idsIn(slices: Slices, type: string | undefined): string[] {
  return [...new Set([...slices.values()].flatMap((it) => (it.type === type ? it.keys.list : [])))];
}

function orderOf(type: string | undefined, orders: { before: string[]; after: string[] }): Touched {
  return {
    name: "the order of the records",
    is: (moment, _, page) => sameJson(recordIds(page, type), orders[moment]),
  };
}

function touchedState({ key, from, to }: { key: string; from: Json; to: Json }): Touched {
  return {
    name: `the state "${key}"`,
    is: (moment, _, page) =>
      !hasChanged(moment === "before" ? from : to, captureState(page).values.get(key) ?? null),
  };
}
