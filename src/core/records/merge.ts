import type { JsonObject } from "../../../machines/json.js";
import { getOrCreate } from "./getOrCreate.js";
import { labelOf, type Slice, WHOLE } from "./slice.js";

/** The readable records of one type, as parallel lists, with the fields of all its sources merged. */
export interface MergedRecords {
  type: string | undefined;
  keys: readonly string[];
  rows: readonly JsonObject[];
  /** Absent if no source has a `label`. */
  labelOfKey: ((key: string) => string | undefined) | undefined;
  /** Its keys are the fields that hold ids of other records. */
  references: object;
  /** Whether there may be more records of the type. */
  isPartial: boolean;
  total: number | undefined;
}

/** Unlike `listRecords`, it makes no object for each record, which matters for a long list. */
export function mergeByType(slices: Iterable<Slice>): MergedRecords[] {
  const byType = new Map<string | undefined, Slice[]>();
  for (const slice of slices) getOrCreate(byType, slice.type, () => []).push(slice);
  return [...byType].map(([type, ofType]) => {
    const all = mergeRows(ofType);
    const isReadable = (_: unknown, i: number): boolean => all.rows[i] !== undefined;
    const { keys, rows } = all.rows.includes(undefined)
      ? { keys: all.keys.filter(isReadable), rows: all.rows.filter(isReadable) }
      : all;

    const totals = ofType.flatMap(({ total }) => (typeof total === "number" ? [total] : []));
    const isOpenEnded = ofType.some(({ view, total }) => view !== WHOLE && total === undefined);
    const isPending = ofType.some(({ view }) => view === null || view === undefined);
    const total =
      totals.length === 0 && isOpenEnded
        ? undefined
        : totals.reduce((a, b) => Math.max(a, b), all.keys.length);
    return {
      type,
      keys,
      rows: rows as JsonObject[],
      labelOfKey: labelReader(ofType),
      references: Object.assign({}, ...ofType.map(({ references }) => references)) as object,
      isPartial: isPending || total === undefined || total > keys.length,
      total,
    };
  });
}

function mergeRows(slices: Slice[]): { keys: readonly string[]; rows: Slice["rows"] } {
  const [first, ...others] = slices as [Slice, ...Slice[]];
  if (others.length === 0) return { keys: first.keys.list, rows: first.rows };
  const keys = [...first.keys.list];
  const rows = [...first.rows];
  const added = new Map<string, number>();
  for (const slice of others) {
    slice.keys.list.forEach((key, i) => {
      const at = first.keys.index.get(key) ?? getOrCreate(added, key, () => keys.push(key) - 1);
      rows[at] = rows[at] ? { ...rows[at], ...slice.rows[i] } : slice.rows[i];
    });
  }
  return { keys, rows };
}

function labelReader(slices: Slice[]): MergedRecords["labelOfKey"] {
  const [first, ...others] = slices.filter(({ label }) => label);
  if (!first) return undefined;
  const holders = new Map<string, Slice>();
  for (const slice of others)
    for (const key of slice.keys.list) getOrCreate(holders, key, () => slice);
  return (key) => {
    const slice = first.keys.index.has(key) ? first : holders.get(key);
    return slice && labelOf(slice.label, slice.items[slice.keys.index.get(key) as number]).label;
  };
}
