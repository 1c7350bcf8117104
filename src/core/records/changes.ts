import type { Json, JsonObject } from "../../../machines/json.js";
import type { Changes, RecordChanges } from "../../../machines/receipt.js";
import { diffRecords, type Position, type TypeDiff } from "./diff.js";
import { hasChanged } from "./fieldChanges.js";
import { idOfKey } from "./keys.js";
import type { Intent } from "./move.js";
import { labelOf, type Slices, WHOLE } from "./slice.js";
import { typed } from "./source.js";
import type { StateSnapshot } from "./state.js";

const MAX_VALUES_PER_RECORD = 50;

export const PARTLY_LOADED =
  "Only part of the list is loaded: a record added or removed may just have entered or left that part.";

export interface PageSnapshot {
  records: Slices;
  state: StateSnapshot;
  actions: readonly string[];
  intent: Intent;
}

/** The whole comparison of two snapshots. */
export interface PageDiff {
  before: PageSnapshot;
  after: PageSnapshot;
  records: TypeDiff[];
  state: { key: string; from: Json; to: Json }[];
  /**
   * The state after the outcome, which the receipt shows. An undo goes by `state`, because these
   * values may hold what someone else did in the meantime.
   */
  latestState?: PageDiff["state"];
  /** The actions that mounted, and those that unmounted. */
  added: string[];
  removed: string[];
  /** The fields of the records that were compared again, later than `after`. */
  latest?: (type: string | undefined, key: string) => JsonObject | undefined;
}

/** A changed field's old and new value. Receipts show these only for the fields of `sets`. */
export interface FieldValues {
  type?: string;
  id: string;
  field: string;
  from: Json | undefined;
  to: Json | undefined;
}

export interface PageChanges {
  changed: Changes;
  values: FieldValues[];
  warnings: string[];
}

export function comparePages(before: PageSnapshot, after: PageSnapshot): PageDiff {
  const [from, to] = [before.state.visit, after.state.visit];
  const move =
    from && to && from !== to ? { ...before.intent, from: from.path, to: to.path } : undefined;
  return {
    before,
    after,
    records: diffRecords(before.records, after.records, move),
    state: diffState(before.state, after.state),
    added: missingFrom(before.actions, after.actions),
    removed: missingFrom(after.actions, before.actions),
  };
}

/** Cuts the lists of a comparison to `limit`. Nothing is masked yet. */
export function describeChanges(
  {
    before,
    after,
    records: diffs,
    state: first,
    latestState: state = first,
    added,
    removed,
  }: PageDiff,
  limit: number,
): PageChanges {
  const problems = new Set([...problemsOf(before), ...problemsOf(after)]);
  const warnings = [...problems].slice(0, limit);
  const values: FieldValues[] = [];

  function cut<Entry>(name: string, entries: Entry[]): Entry[] {
    if (entries.length > limit)
      warnings.push(`${entries.length - limit} more ${name} are left out.`);
    return entries.slice(0, limit);
  }

  function describeRecords(): RecordChanges {
    const omitted = { added: 0, removed: 0, updated: 0 };
    function list<Value, Entry>(
      name: keyof typeof omitted,
      pick: (diff: TypeDiff) => Map<string, Value>,
      describe: (value: Value, record: { type?: string; id: string }) => Entry,
    ): Entry[] {
      const entries: Entry[] = [];
      for (const diff of diffs) {
        omitted[name] += pick(diff).size;
        for (const [key, value] of pick(diff)) {
          if (entries.length >= limit) break;
          entries.push(describe(value, { ...typed(diff.type), id: idOfKey(key) }));
        }
      }
      omitted[name] -= entries.length;
      return entries;
    }
    function labelled(
      { slice, index }: Position,
      record: { id: string },
    ): RecordChanges["added"][0] {
      const { label } = labelOf(slice.label, slice.items[index]);
      return label === undefined ? record : { ...record, label };
    }

    const viewChanged = cut(
      "view changes",
      diffs.flatMap((diff) => diff.viewChanged),
    );
    return {
      added: list("added", (diff) => diff.added, labelled),
      removed: list("removed", (diff) => diff.removed, labelled),
      updated: list(
        "updated",
        (diff) => diff.updated,
        (changes, record) => {
          for (const change of changes.slice(0, MAX_VALUES_PER_RECORD))
            values.push({ ...record, ...change });
          return { ...record, fields: changes.map(({ field }) => field) };
        },
      ),
      reordered: diffs.some((diff) => diff.reordered),
      ...(omitted.added + omitted.removed + omitted.updated > 0 && { omitted }),
      ...(viewChanged.length > 0 && { viewChanged }),
    };
  }

  const actionsChanged = added.length + removed.length > 0;

  if (diffs.some(crossesView)) warnings.push(PARTLY_LOADED);

  const changed: Changes = {
    observed: diffs.some(hasChanges) || state.length > 0 || actionsChanged,
    ...(diffs.length > 0 && { records: describeRecords() }),
    ...(state.length > 0 && { state: cut("state changes", state) }),
    ...(actionsChanged && {
      actions: { added: cut("added actions", added), removed: cut("removed actions", removed) },
    }),
  };
  return { changed, values, warnings };
}

/** A key that mounted or unmounted changes from or to `null`. */
export function diffState(
  before: StateSnapshot,
  after: StateSnapshot,
): { key: string; from: Json; to: Json }[] {
  if (before === after) return [];
  return [...new Set([...before.values.keys(), ...after.values.keys()])]
    .filter((key) => !before.unreadable.has(key) && !after.unreadable.has(key))
    .map((key) => ({
      key,
      from: before.values.get(key) ?? null,
      to: after.values.get(key) ?? null,
    }))
    .filter(({ from, to }) => hasChanged(from, to));
}

function crossesView({ added, removed }: TypeDiff): boolean {
  return [...added.values(), ...removed.values()].some(({ slice }) => slice.view !== WHOLE);
}

export function hasChanges({ added, removed, updated, reordered, viewChanged }: TypeDiff): boolean {
  return reordered || added.size + removed.size + updated.size + viewChanged.length > 0;
}

function problemsOf({ records, state }: PageSnapshot): string[] {
  return [...records.values(), state].flatMap(({ problems }) => problems);
}

function missingFrom(known: readonly string[], ids: readonly string[]): string[] {
  if (known === ids) return [];
  const set = new Set(known);
  return ids.filter((id) => !set.has(id));
}
