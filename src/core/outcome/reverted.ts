// Whether the page has gone back to how it was before a call.
import type { JsonObject } from "../../../machines/json.js";
import { SOME_CHANGE } from "../../../machines/receipt.js";
import { type Expectation, recordTypeOf } from "../actions/declaration.js";
import type { ValidCall } from "../call/call.js";
import { captureFor } from "../changes/snapshot.js";
import { sameJson } from "../json/compare.js";
import { comparePages, diffState, type PageDiff, type PageSnapshot } from "../records/changes.js";
import { diffRecords, type TypeDiff } from "../records/diff.js";
import { changedFields, hasChanged } from "../records/fieldChanges.js";
import { fieldsIn, keysOf } from "../records/narrow.js";
import type { Slice, Slices } from "../records/slice.js";
import type { Runtime } from "../runtime.js";
import { type Others, recentsOf, replacedUnder } from "./recent.js";

/** One thing that a call changed, and what has become of it. */
export interface Fate {
  /** For a record. Anything else is exposed state, or the order of a list. */
  record?: { type: string | undefined; key: string };
  /** For an update, the fields that have their old values again. */
  fields?: string[];
  /** For an update, the record as it is now. */
  row?: JsonObject | undefined;
  /** Whether the old state shows in it, and whether the new one does. Out of view, neither does. */
  isBack: boolean;
  isKept: boolean;
}

export function fatesOf(
  diff: PageDiff,
  now: Pick<PageSnapshot, "records" | "state">,
  others?: Others,
): Fate[] {
  // A navigation is lost wherever the app goes next, and not only if it goes back.
  if (diff.before.intent.onlyNavigates) {
    const isKept = now.state.visit?.path === diff.after.state.visit?.path;
    return [{ isKept, isBack: !isKept }];
  }
  const records = diff.records.flatMap((it) =>
    recordFates(it, diff.before.records, now.records, others),
  );
  if (records.length > 0) return records;
  // Beside records, the state is mostly derived from them.
  const state = (diff.latestState ?? diff.state).filter(({ key }) => now.state.values.has(key));
  const shows = (side: "from" | "to"): boolean =>
    state.some((it) => !hasChanged(it[side], now.state.values.get(it.key)));
  if (!shows("from")) return [{ isBack: false, isKept: shows("to") }];
  // What the call changed may have been only a sign of work, and the result has come since.
  const hasResult =
    diffRecords(diff.before.records, now.records).some((it) => keysOf(it).length > 0) ||
    diffState(diff.before.state, now.state).some(({ key }) => !state.some((it) => it.key === key));
  return [{ isBack: true, isKept: shows("to") || hasResult }];
}

function recordFates(
  { type, added, removed, updated, reordered }: TypeDiff,
  before: Slices,
  now: Slices,
  others: Others | undefined,
): Fate[] {
  const lists = [...before].flatMap(([source, then]): [Slice, Slice | undefined][] =>
    then.type === type ? [[then, now.get(source)]] : [],
  );
  const isInView = lists.every(([then, list]) => sameJson(then.view, list?.view));
  const has = (key: string): boolean => fieldsIn(now, type, key) !== undefined;
  // A new row may get the server's id in place of its own, or move to another page of the list.
  const hasGrown = (): boolean =>
    lists.some(
      ([then, list]) =>
        (list?.total ?? 0) > (then.total ?? Infinity) ||
        list?.keys.list.some((key) => !then.keys.index.has(key) && !others?.haveChanged(type, key)),
    );

  const fates = [
    ...Array.from(added.keys(), (key): Fate => {
      const isKept = has(key);
      return { record: { type, key }, isKept, isBack: !isKept && isInView && !hasGrown() };
    }),
    ...Array.from(removed.keys(), (key): Fate => {
      const isBack = has(key);
      return { record: { type, key }, isBack: isInView && isBack, isKept: isInView && !isBack };
    }),
    ...Array.from(updated, ([key, changes]): Fate => {
      const row = fieldsIn(now, type, key);
      const showing = (side: "from" | "to"): string[] =>
        changes.flatMap((it) => (row && !hasChanged(it[side], row[it.field]) ? it.field : []));
      const older = changes.filter(
        (it) =>
          row &&
          hasChanged(it.to, row[it.field]) &&
          others?.haveReplaced(type, key, it, row[it.field]),
      );
      const fields = [...showing("from"), ...older.map(({ field }) => field)];
      const hasResult = (): boolean =>
        changedFields(fieldsIn(before, type, key) ?? {}, row ?? {}).some(
          ({ field, from, to }) =>
            from !== undefined &&
            to !== undefined &&
            !changes.some((it) => it.field === field) &&
            !others?.haveChanged(type, key, field),
        );
      return {
        record: { type, key },
        fields,
        row,
        isBack: fields.length > 0,
        isKept: showing("to").length > 0 || (fields.length > 0 && hasResult()),
      };
    }),
  ];
  if (fates.length > 0 || !reordered || !isInView) return fates;
  const isBack = lists.every(([then, list]) => sameJson(then.keys.list, list?.keys.list));
  return [{ isBack, isKept: !isBack }];
}

/** A field such as `isSaving` goes back by design, so only a check can judge a change that is back in part. */
export function isWhollyBack({ isBack, isKept }: Fate): boolean {
  return isBack && !isKept;
}

/** Keeps the page as it is just before the app hears an answer. */
export function noteAnswer(call: ValidCall, runtime: Runtime, isRefusal: boolean): void {
  const { expect, changed } = call.facts();
  const requests = call.held.requests as NonNullable<ValidCall["held"]["requests"]>;
  const page = captureFor(call, runtime);
  requests.answer = { page, at: runtime.now(), isRefusal };
  // A store that tells React from a timer shows its optimistic value only after the first comparison.
  // Once another call has run, or one about this row has been answered, it may be that call's.
  const isLatest = call.history.entries().at(-1) === call.entry;
  if (expect !== undefined || changed?.observed || !isLatest) return;
  const ranAt = call.entry.info.timeline.findLast(({ state }) => state === "run")?.at ?? 0;
  const isShared = [...recentsOf(runtime).calls.keys()].some(
    ({ held: { requests: other } }) =>
      other !== requests && other?.row === requests.row && (other?.answer?.at ?? -1) > ranAt,
  );
  if (!isShared) requests.shown ??= page;
}

/** For a call that waits for its outcome: whether the page has taken back what it showed at first. */
export function hasLostChange(call: ValidCall, runtime: Runtime, wasLost = false): boolean {
  const { before, after } = call.held;
  if (!before || !after) return false;
  const shown = call.held.requests?.shown ?? after;
  const others = { haveChanged: () => false, haveReplaced: replacedUnder(call, runtime) };
  const fates = fatesOf(comparePages(before, shown), captureFor(call, runtime), others);
  // A change that was lost is not brought back by a later call's change to the same thing.
  return (wasLost || fates.some(isWhollyBack)) && !fates.some(({ isKept }) => isKept);
}

/** The least that a write promises. It is asked only where the call's effect is in doubt. */
export function someChange(call: ValidCall, runtime: Runtime): Expectation {
  const { after, found, server } = call.held;
  const { row } = found;
  return {
    desc: SOME_CHANGE,
    check({ record }) {
      if (row !== undefined && server) return !sameJson(record(row), server.before(row)?.fields);
      if (after)
        return (
          !hasLostChange(call, runtime, call.facts().isCheckDue) ||
          "the page has taken the change back"
        );
      return showsChange(call, runtime);
    },
  };
}

/** Other calls may have run since, so a row action is judged by its own row. */
export function showsChange(call: ValidCall, runtime: Runtime): boolean {
  const { before, found } = call.held;
  const { row } = found;
  const { records, state } = comparePages(before as PageSnapshot, captureFor(call, runtime));
  const isOwn = (it: TypeDiff): boolean =>
    (recordTypeOf(found.owner.declared) ?? it.type) === it.type;
  return row === undefined
    ? state.length > 0 || records.some((it) => it.reordered || keysOf(it).length > 0)
    : records.some((it) => isOwn(it) && keysOf(it).includes(row));
}
