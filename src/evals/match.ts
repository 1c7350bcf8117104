// Whether a value is the one that a case expects.
import { isObject } from "../core/host.js";
import { copyOf, isContainer, isSet } from "./copy.js";

/** Whether it stands for many values, as a RegExp or a predicate does, anywhere inside it. */
export function isLoose(expected: unknown): boolean {
  if (expected instanceof RegExp || typeof expected === "function") return true;
  return (isPlain(expected) || Array.isArray(expected)) && Object.values(expected).some(isLoose);
}

export function matches(expected: unknown, actual: unknown, mayHaveMore = false): boolean {
  if (expected instanceof RegExp) return typeof actual === "string" && actual.search(expected) >= 0;
  if (typeof expected === "function") return actual !== undefined && holds(expected, actual);
  if (Array.isArray(expected)) {
    if (!Array.isArray(actual) || actual.length !== expected.length) return false;
    if (isSet(actual)) return pairUp(expected, actual, mayHaveMore).size === actual.length;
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

/** A predicate that throws was not written for this value, such as a `null`. */
function holds(predicate: Function, actual: unknown): boolean {
  try {
    // It gets a copy, since a `sort` in it would change what is graded.
    return predicate(structuredClone(actual)) === true;
  } catch {
    return false;
  }
}

/**
 * Gives as many wanted values as possible a found one each. A loose one gives way to a stricter one.
 * The result has the wanted one's position, by that of the found one.
 */
export function pairUp(
  wanted: unknown[],
  found: unknown[],
  mayHaveMore: boolean,
): Map<number, number> {
  const pairs = new Map<number, number>();
  const place = (index: number, tried: Set<number>): boolean =>
    found.some((value, position) => {
      if (tried.has(position) || !matches(wanted[index], value, mayHaveMore)) return false;
      tried.add(position);
      const holder = pairs.get(position);
      if (holder !== undefined && !place(holder, tried)) return false;
      pairs.set(position, index);
      return true;
    });
  wanted.forEach((_, index) => place(index, new Set()));
  return pairs;
}

export function describe(expected: unknown): string {
  if (expected instanceof RegExp || typeof expected === "function") return String(expected);
  if (Array.isArray(expected)) return `[${expected.map(describe).join(",")}]`;
  if (!isPlain(expected)) return JSON.stringify(copyOf(expected)) ?? "nothing";
  const fields = Object.entries(expected).map(([name, value]) => `"${name}":${describe(value)}`);
  return `{${fields.join(",")}}`;
}

function isPlain(value: unknown): value is Record<string, unknown> {
  return isObject(value) && Object.getPrototypeOf(value) === Object.prototype;
}
