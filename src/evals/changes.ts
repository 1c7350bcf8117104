// What a case expects to change, and how a run measures up to that.
import { isObject, nearKey } from "../core/host.js";
import { type Change, childrenOf, Comparison, hasIds, ORDER, valueAt } from "./Comparison.js";
import { isContainer } from "./copy.js";
import { describe, isLoose, matches, pairUp } from "./match.js";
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

/** Finds each path in the state before the run. Throws for one that is not there, or is no change. */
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
    const isOrder = keys.at(-1) === ORDER && Array.isArray(expected);
    const wanted = isOrder ? expected.map(String) : expected;
    if (!(expected instanceof Added) && !isLoose(wanted) && matches(wanted, value)) {
      refuse(
        "it has that value before the run, so a model that does nothing would pass. Start each run from new data, and leave out what should stay.",
      );
    }
    return { path, keys, expected: wanted };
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
    const known = childrenOf(parent);
    if (known.has(rest) || (rest === ORDER && hasIds(parent))) return [...keys, rest];
    // A key may hold dots itself, as an email address does.
    const key = [...rest.matchAll(/\./g)]
      .map(({ index }) => rest.slice(0, index))
      .findLast((start) => known.has(start));
    if (key !== undefined) {
      keys.push(key);
      rest = rest.slice(key.length + 1);
      continue;
    }
    const [first = ""] = rest.split(".");
    const isNew = mayBeNew
      ? isContainer(parent) && !resemblesList(state, keys, rest)
      : isOptionalField(state, keys, rest);
    if (isNew && first === rest) return [...keys, rest];
    const place = keys.length > 0 ? `"${keys.join(".")}"` : "the state";
    refuse(`${place} has no "${first}". ${adviceOn(first, [...known.keys()])}`);
  }
}

/** Whether this row lacks a field that another row of its list has. */
function isOptionalField(state: unknown, keys: string[], field: string): boolean {
  if (keys.length < 2 || !isObject(valueAt(state, keys))) return false;
  return [...childrenOf(valueAt(state, keys.slice(0, -1))).values()].some(
    (row) => isObject(row) && Object.hasOwn(row, field) && !isObject(row[field]),
  );
}

/** `tasks` beside the list `task` is a slip, and no new key. A row's id may well resemble another's. */
function resemblesList(state: unknown, keys: string[], key: string): boolean {
  const siblings = childrenOf(valueAt(state, keys));
  const near = siblings.get(meantBy(key, [...siblings.keys()]) ?? key);
  return Array.isArray(near) || (isObject(near) && Object.values(near).every(isContainer));
}

function meantBy(key: string, known: string[]): string | undefined {
  return /\d/.test(key) ? undefined : nearKey(key, known);
}

function adviceOn(key: string, known: string[]): string {
  const meant = meantBy(key, known);
  if (meant) return `Did you mean "${meant}"?`;
  const more = known.length > MAX_NAMED ? ` and ${known.length - MAX_NAMED} more` : "";
  const list = known.length > 0 ? `It has ${known.slice(0, MAX_NAMED).join(", ")}${more}. ` : "";
  return `${list}To expect a new row or key, use added().`;
}

export interface Grade extends Pick<EvalRun, "missing" | "stray"> {
  hasChanged: boolean;
  /** Whether a stray change is more than a new row that is not yet as it should be. */
  isBeyondJob: boolean;
}

/** Which of the expectations do not hold, and which changes none of them explains. */
export function grade(
  expectations: Expectation[],
  ignore: readonly string[],
  before: unknown,
  after: unknown,
): Grade {
  const comparison = new Comparison(before, after, (list) => removalsFrom(list, expectations));
  const changes = comparison.changes();
  const explained = new Set(changes.filter(({ keys }) => isIgnored(keys, ignore)));
  const ignored = explained.size;
  const unfinished = new Set<Change>();

  const missing = expectations.flatMap(({ path, keys, expected }) => {
    const [old, actual] = [valueAt(before, keys), comparison.valueAt(keys)];
    const inside = changes.filter((change) => startsWith(change.keys, keys));
    if (!(expected instanceof Added)) {
      for (const change of inside) explained.add(change);
      const hasChanged = new Comparison(old, actual).changes().length > 0;
      if (hasChanged && matches(expected, actual)) return [];
      const wanted = matches(expected, actual) ? "a change to " : "";
      return { path, expected: wanted + describe(expected), actual };
    }
    const { rows } = expected;
    const fresh = freshAt(keys, old, inside, rows);
    const pairs = pairUp(
      rows,
      fresh.map(({ value }) => value),
      true,
    );
    const spare = fresh.filter((_, position) => !pairs.has(position)).map(({ change }) => change);
    for (const { change } of fresh) if (!spare.includes(change)) explained.add(change);
    for (const change of spare.slice(0, rows.length - pairs.size)) unfinished.add(change);
    const found = new Set(pairs.values());
    return rows.flatMap((row, index) =>
      found.has(index) ? [] : { path, expected: `a new ${describe(row)}` },
    );
  });

  const stray = changes.filter((change) => !explained.has(change));
  return {
    missing,
    stray: stray.map(({ keys, from, to }) => ({ path: keys.join("."), from, to })),
    hasChanged: changes.length > ignored || missing.length < expectations.length,
    isBeyondJob: stray.some((change) => !unfinished.has(change)),
  } as Grade;
}

/** The new values at a path that expects some, each with the change that brought it. */
function freshAt(
  keys: string[],
  old: unknown,
  inside: Change[],
  wanted: unknown[],
): { value: unknown; change: Change }[] {
  return inside.flatMap((change) => {
    const { from, to } = change;
    if (isContainer(old)) {
      return from === undefined && change.keys.length === keys.length + 1
        ? { value: to, change }
        : [];
    }
    // An app may make a list only for its first item.
    const values: unknown[] = Array.isArray(to) && !wanted.some(Array.isArray) ? to : [to];
    return values.map((value) => ({ value, change }));
  });
}

function removalsFrom(list: string[], expectations: Expectation[]): string[] | undefined {
  const at = (depth: number): Expectation[] =>
    expectations.filter(({ keys }) => keys.length === depth && startsWith(keys, list));
  const gone = at(list.length + 1).filter(({ expected }) => expected === removed);
  const grows = at(list.length).some(({ expected }) => expected instanceof Added);
  return grows || gone.length > 0 ? gone.map(({ keys }) => keys.at(-1) as string) : undefined;
}

export function isIgnored(keys: string[], ignore: readonly string[]): boolean {
  return ignore.some((pattern) => covers(`${pattern}.`, keys));
}

/** Key by key, since a key may hold dots itself. */
function covers(pattern: string, [key, ...rest]: string[]): boolean {
  if (pattern === "" || key === undefined) return pattern === "";
  const start = [`${key}.`, "*."].find((it) => pattern.startsWith(it));
  return start !== undefined && covers(pattern.slice(start.length), rest);
}

function startsWith(keys: string[], start: string[]): boolean {
  return start.every((key, depth) => key === keys[depth]);
}
