import type { Json, JsonObject } from "../../../machines/json.js";
import { sameJson } from "../json/compare.js";
import { whyOutOfSight } from "../records/absence.js";
import type { PageDiff } from "../records/changes.js";
import type { Exposed } from "../records/exposed.js";
import { changedFields, hasChanged } from "../records/fieldChanges.js";
import { idOfKey } from "../records/keys.js";
import { recordIds } from "../records/list.js";
import { fieldsIn, keysOf } from "../records/narrow.js";
import type { Slices } from "../records/slice.js";
import { captureState } from "../records/state.js";
import type { ServerRows } from "../resources/serverRows.js";

/** Reads a record now. `undefined` means that it is gone; it throws where that cannot be seen. */
export type ReadRecord = (id: string, type: string | undefined) => JsonObject | undefined;

/** One thing that a call changed. */
export interface Touched {
  /** Such as `the record "t1"`. */
  name: string;
  is: (moment: "before" | "after", read: ReadRecord, page: Exposed) => boolean;
}

/**
 * The records that a call changed. If there are none, their order or the exposed state stands in:
 * beside records those are mostly derived, and any later call would move them.
 */
export function touchedBy(diff: PageDiff, server: ServerRows | undefined): Touched[] {
  const records = diff.records.flatMap((changes) => {
    const { type } = changes;
    const keys = keysOf(changes);
    // Other rows of the type have only moved up or down the list's pages.
    if (server && type === server.type) {
      return keys
        .filter(server.covers)
        .map((id) => touchedRecord(id, type, server.before(id)?.fields, server.get(id)?.fields));
    }
    return keys.map((key) => touchedOnPage(diff, type, key));
  });
  if (records.length > 0) return records;
  return [
    ...diff.records
      .filter(({ reordered }) => reordered)
      .map(({ type }) => touchedOrder(diff, type)),
    ...diff.state.map(touchedState),
  ];
}

function touchedOnPage(diff: PageDiff, type: string | undefined, key: string): Touched {
  const id = idOfKey(key);
  const { records } = diff.before;
  const after = diff.latest?.(type, key) ?? fieldsIn(diff.after.records, type, key);
  const record = touchedRecord(id, type, fieldsIn(records, type, key), after);
  if (after) return record;
  // A deleted record is still gone only where the page could show that it is back.
  return {
    ...record,
    is: (moment, read, page) =>
      record.is(moment, read, page) &&
      (moment === "before" || !whyOutOfSight(page, records, id, type)),
  };
}

function touchedRecord(
  id: string,
  type: string | undefined,
  before?: JsonObject,
  after?: JsonObject,
): Touched {
  const own = new Set(
    before && after ? changedFields(before, after).map(({ field }) => field) : [],
  );
  return {
    name: `the record "${id}"`,
    is(moment, read) {
      const [then, now] = [{ before, after }[moment], read(id, type)];
      if (!then || !now) return then === now;
      // A source that has mounted or unmounted since may expose more fields, or fewer.
      return changedFields(then, now).every(
        ({ field, from, to }) => !own.has(field) && (from === undefined || to === undefined),
      );
    },
  };
}

function touchedOrder(diff: PageDiff, type: string | undefined): Touched {
  const orderIn = (slices: Slices): string[] => [
    ...new Set(
      [...slices.values()].flatMap((slice) => (slice.type === type ? slice.keys.list : [])),
    ),
  ];
  const orders = { before: orderIn(diff.before.records), after: orderIn(diff.after.records) };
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
