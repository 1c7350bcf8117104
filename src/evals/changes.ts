// What a case expects to change, and how a run measures up to that.
import { isObject, nearKey } from "../core/host.js";
import {
  type Change,
  changesBetween,
  childrenOf,
  copyOf,
  ORDER,
  rowsOf,
  valueAt,
} from "./state.js";
import type { EvalRun } from "./types.js";

const MAX_NAMED = 10;

/**
 * In `changes`, says that the row or key at this path must be gone.
 *
 * @example
 * const changes = { "orders.7": removed };
 */
export const removed: unique symbol = Symbol("removed");

class Added {
  readonly rows: unknown[];

  constructor(rows: unknown[]) {
    this.rows = rows;
  }
}

/**
 * In `changes`, expects one new row for each argument, with at least those fields. Put it at the
 * path of the list. At a path that does not exist yet, it expects that one key.
 *
 * @example
 * const changes = { tasks: added({ text: "Call the bank" }), "orders.7.note": added(/fragile/) };
 */
export function added(row: unknown, ...others: unknown[]): object {
  return new Added([row, ...others]);
}

interface Expectation {
  path: string;
  keys: string[];
  expected: unknown;
}

/** Finds each path in the state before the run. Throws for one that is not there. */
export function locate(changes: Record<string, unknown>, before: unknown): Expectation[] {
  return Object.entries(changes).map(([path, expected]) => {
    const refuse = (why: string): never => {
      throw new Error(`The path "${path}" in \`changes\` is wrong: ${why}`);
    };
    const keys = keysOf(path, before, expected instanceof Added, refuse);
    const value = valueAt(before, keys);
    if (expected instanceof Added && value !== undefined && typeof value !== "object") {
      refuse("it already has a value, and is no list. Write the new value without added().");
    }
    return { path, keys, expected };
  });
}

function keysOf(
  path: string,
  state: unknown,
  mayBeNew: boolean,
  refuse: (why: string) => never,
): string[] {
  const keys: string[] = [];
  for (let rest = path; ;) {
    const parent = valueAt(state, keys);
    const known = [
      ...childrenOf(parent).keys(),
      ...(rest === ORDER && rowsOf(parent) ? [ORDER] : []),
    ];
    if (known.includes(rest)) return [...keys, rest];
    // A key may hold dots itself, as an email address does.
    const [key] = known
      .filter((it) => rest.startsWith(`${it}.`))
      .sort((a, b) => b.length - a.length);
    if (key !== undefined) {
      keys.push(key);
      rest = rest.slice(key.length + 1);
      continue;
    }
    const [first = ""] = rest.split(".");
    const isNew = mayBeNew ? isContainer(parent) : isOptionalField(state, keys, rest);
    if (isNew && first === rest) return [...keys, rest];
    const place = keys.length > 0 ? `"${keys.join(".")}"` : "the state";
    refuse(`${place} has no "${first}". ${adviceOn(first, known)}`);
  }
}

/** Whether this row lacks a field that another row of its list has. */
function isOptionalField(state: unknown, keys: string[], field: string): boolean {
  if (keys.length < 2 || !isObject(valueAt(state, keys))) return false;
  return [...childrenOf(valueAt(state, keys.slice(0, -1))).values()].some(
    (row) => isObject(row) && Object.hasOwn(row, field) && !isObject(row[field]),
  );
}

function adviceOn(key: string, known: string[]): string {
  const meant = /\d/.test(key) ? undefined : nearKey(key, known);
  if (meant) return `Did you mean "${meant}"?`;
  const more = known.length > MAX_NAMED ? ` and ${known.length - MAX_NAMED} more` : "";
  const list = known.length > 0 ? `It has ${known.slice(0, MAX_NAMED).join(", ")}${more}. ` : "";
  return `${list}To expect a new row or key, use added().`;
}

/** Which of the expectations do not hold, and which changes none of them explains. */
export function grade(
  expectations: Expectation[],
  ignore: readonly string[],
  before: unknown,
  after: unknown,
): Pick<EvalRun, "missing" | "stray"> {
  const unexplained = new Set(changesBetween(before, after));
  const missing = expectations.flatMap(({ path, keys, expected }) => {
    const actual = valueAt(after, keys);
    const inside = [...unexplained].filter((change) => startsWith(change.keys, keys));
    const miss = (wanted: unknown): object => ({ path, expected: describe(wanted), actual });

    if (expected instanceof Added) {
      const old = valueAt(before, keys);
      const isNew = (change: Change): boolean =>
        change.from === undefined && change.keys.length === keys.length + 1;
      const fresh = isContainer(old) ? inside.filter(isNew) : inside;
      const pairs = pairUp(expected.rows, fresh);
      for (const change of pairs.keys()) unexplained.delete(change);
      const found = new Set(pairs.values());
      return expected.rows.flatMap((row, index) =>
        found.has(index) ? [] : { path, expected: `a new ${describe(row)}` },
      );
    }
    if (expected === removed) {
      // In a list without ids, the next item takes over the position.
      const removal = inside.find((it) => it.keys.length === keys.length && it.to === undefined);
      if (removal) unexplained.delete(removal);
      return removal || actual === undefined ? [] : miss(expected);
    }
    for (const change of inside) unexplained.delete(change);
    return matches(expected, actual) ? [] : miss(expected);
  });
  const patterns = ignore.map((path) => path.split("."));
  const stray = [...unexplained]
    .filter(({ keys }) => !patterns.some((pattern) => startsWith(keys, pattern, "*")))
    .map(({ keys, from, to }) => ({ path: keys.join("."), from, to }));
  return { missing, stray } as Pick<EvalRun, "missing" | "stray">;
}

/** Gives as many wanted rows as possible a new row each. A loose one gives way to a stricter one. */
function pairUp(wanted: unknown[], fresh: Change[]): Map<Change, number> {
  const pairs = new Map<Change, number>();
  const place = (index: number, tried: Set<Change>): boolean =>
    fresh.some((change) => {
      if (tried.has(change) || !matches(wanted[index], change.to, true)) return false;
      tried.add(change);
      const holder = pairs.get(change);
      if (holder !== undefined && !place(holder, tried)) return false;
      pairs.set(change, index);
      return true;
    });
  wanted.forEach((_, index) => place(index, new Set()));
  return pairs;
}

function matches(expected: unknown, actual: unknown, mayHaveMore = false): boolean {
  if (expected instanceof RegExp) return typeof actual === "string" && actual.search(expected) >= 0;
  if (typeof expected === "function") return actual !== undefined && expected(actual) === true;
  if (Array.isArray(expected)) {
    if (!Array.isArray(actual) || actual.length !== expected.length) return false;
    return expected.every((item, index) => matches(item, actual[index], mayHaveMore));
  }
  if (!isPlain(expected)) {
    const copy = copyOf(expected);
    return isContainer(copy) ? matches(copy, actual, mayHaveMore) : copy === actual;
  }
  if (!isObject(actual)) return false;
  const names = [...Object.keys(expected), ...(mayHaveMore ? [] : Object.keys(actual))];
  return names.every((name) => matches(expected[name], actual[name], mayHaveMore));
}

function describe(expected: unknown): string {
  if (expected === removed || expected === undefined) return "nothing";
  if (expected instanceof RegExp || typeof expected === "function") return String(expected);
  if (Array.isArray(expected)) return `[${expected.map(describe).join(",")}]`;
  if (!isPlain(expected)) return JSON.stringify(copyOf(expected));
  const fields = Object.entries(expected).map(([name, value]) => `"${name}":${describe(value)}`);
  return `{${fields.join(",")}}`;
}

function startsWith(keys: string[], start: string[], wildcard?: string): boolean {
  return (
    start.length <= keys.length && start.every((key, i) => key === wildcard || key === keys[i])
  );
}

function isContainer(value: unknown): boolean {
  return typeof value === "object" && value !== null;
}

function isPlain(value: unknown): value is Record<string, unknown> {
  return isObject(value) && Object.getPrototypeOf(value) === Object.prototype;
}
