// Copies an app's state, and finds what differs between two copies.
import { captureSlices, captureState, type Host, isObject, sameJson } from "../core/host.js";

/** Stands for the order of a list's rows, as the last key of a path. */
export const ORDER = "$order";

/** A side that is `undefined` means that nothing was there. */
export interface Change {
  keys: string[];
  from: unknown;
  to: unknown;
}

/** Each type's records by id, and each exposed value by its key. */
export function exposedState({ page }: Host): object {
  const types = new Map<string, Map<string, object>>();
  const { values, problems: stateProblems } = captureState(page);
  const slices = [...captureSlices(page).values()];
  // A change could hide in what was not read.
  const [problem] = [...stateProblems, ...slices.flatMap(({ problems }) => problems)];
  if (problem) throw new Error(problem);
  for (const { type = "records", keys, rows } of slices) {
    const known = types.get(type) ?? new Map<string, object>();
    types.set(type, known);
    keys.list.forEach((id, index) => known.set(id, { ...known.get(id), ...rows[index] }));
  }
  const shared = [...types.keys()].find((type) => values.has(type));
  if (shared) {
    throw new Error(`"${shared}" names both records and state. Return a \`state\` from setUp.`);
  }
  return new Map<string, unknown>([...values, ...types]);
}

/** Which slice of each type's records the page holds. */
export function exposedViews({ page }: Host): Record<string, string> {
  const views = new Map<string, string[]>();
  for (const { type = "records", view } of captureSlices(page).values()) {
    views.set(type, [...new Set([...(views.get(type) ?? []), JSON.stringify(view)])]);
  }
  return Object.fromEntries([...views].map(([type, all]) => [type, all.sort().join()]));
}

/** A deep copy in JSON's terms, except that a key whose value is `undefined` stays a known key. */
export function copyOf(value: unknown, ancestors: unknown[] = []): unknown {
  if (typeof value === "function" || typeof value === "symbol") return undefined;
  if (typeof value === "bigint") return String(value);
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  if (typeof value !== "object" || value === null) return value;
  if (ancestors.includes(value)) return "[Circular]";
  const inside = [...ancestors, value];
  const copy = (part: unknown): unknown => copyOf(part, inside);
  if ("toJSON" in value && typeof value.toJSON === "function") return copy(value.toJSON());
  if (Array.isArray(value) || value instanceof Set) return Array.from(value, copy);
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return Object.fromEntries(entries.map(([key, part]) => [String(key), copy(part)]));
}

/** What a path can name inside a value: an object's keys, a list's ids, or else its positions. */
export function childrenOf(value: unknown): Map<string, unknown> {
  if (!Array.isArray(value)) return new Map(isObject(value) ? Object.entries(value) : []);
  return rowsOf(value) ?? new Map(value.map((item, index) => [String(index), item]));
}

export function valueAt(state: unknown, keys: readonly string[]): unknown {
  return keys.reduce((value, key) => {
    const rows = key === ORDER && rowsOf(value);
    return rows ? [...rows.keys()] : childrenOf(value).get(key);
  }, state);
}

/** By id, if the value is a list in which each item has an id of its own. */
export function rowsOf(list: unknown): Map<string, unknown> | undefined {
  if (!Array.isArray(list)) return undefined;
  const rows = new Map<string, unknown>();
  for (const row of list) {
    const id = isObject(row) ? (row.id ?? row._id) : undefined;
    if (typeof id !== "string" && typeof id !== "number") return undefined;
    rows.set(String(id), row);
  }
  return rows.size === list.length ? rows : undefined;
}

export function changesBetween(from: unknown, to: unknown, keys: string[] = []): Change[] {
  if (sameJson(from, to)) return [];
  const [oldRows, newRows] = [rowsOf(from), rowsOf(to)];
  if (oldRows && newRows) return [...byKey(from, to, keys), ...reordering(oldRows, newRows, keys)];
  if (isObject(from) && isObject(to)) return byKey(from, to, keys);
  if (Array.isArray(from) && Array.isArray(to)) return byPosition(from, to, keys);
  return [{ keys, from, to }];
}

function byKey(from: unknown, to: unknown, keys: string[]): Change[] {
  const [before, after] = [childrenOf(from), childrenOf(to)];
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((key) =>
    changesBetween(before.get(key), after.get(key), [...keys, key]),
  );
}

function reordering(
  before: Map<string, unknown>,
  after: Map<string, unknown>,
  keys: string[],
): Change[] {
  const from = [...before.keys()].filter((id) => after.has(id));
  const to = [...after.keys()].filter((id) => before.has(id));
  return sameJson(from, to) ? [] : [{ keys: [...keys, ORDER], from, to }];
}

/** In a list that grew or shrank, the items that only moved along have not changed. */
function byPosition(from: unknown[], to: unknown[], keys: string[]): Change[] {
  const at = (index: number): string[] => [...keys, String(index)];
  if (from.length === to.length) {
    return from.flatMap((item, index) => changesBetween(item, to[index], at(index)));
  }
  const kept = new Set<number>();
  let next = 0;
  const gone = from.flatMap((item, index) => {
    const found = to.findIndex((other, place) => place >= next && sameJson(item, other));
    if (found < 0) return { keys: at(index), from: item, to: undefined };
    kept.add(found);
    next = found + 1;
    return [];
  });
  const fresh = to.flatMap((item, index) =>
    kept.has(index) ? [] : { keys: at(index), from: undefined, to: item },
  );
  return [...gone, ...fresh];
}
