// Copies an app's state in JSON's terms, so that a store which changes in place can be compared.
import { isObject } from "../core/host.js";

const MAX_DEPTH = 200;

/** The lists that are copies of a Set, whose order means nothing. */
const sets = new WeakSet<object>();

export function isSet(copy: unknown): boolean {
  return sets.has(copy as object);
}

export function isContainer(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

export function idOf(row: unknown): string | undefined {
  const id = isObject(row) ? (row.id ?? row._id) : undefined;
  return typeof id === "string" || typeof id === "number" ? String(id) : undefined;
}

/** The second entry with the key "7" gets the key "7#2", so that a change to either one shows. */
export function withOwnKeys(entries: [string, unknown][]): Map<string, unknown> {
  const counts = new Map<string, number>();
  return new Map(
    entries.map(([key, value]) => {
      const count = (counts.get(key) ?? 0) + 1;
      counts.set(key, count);
      return [count > 1 || key === "" ? `${key}#${count}` : key, value];
    }),
  );
}

/**
 * A key whose value is `undefined` stays a known key. Where objects refer to one another in a
 * circle, each is copied at its outermost place, and the other places hold only its id.
 */
export function copyOf(state: unknown): unknown {
  const views = new Map<object, unknown>();
  const endless = new Map<object, boolean>();

  function view(value: object): unknown {
    if (!views.has(value)) views.set(value, viewOf(value));
    return views.get(value);
  }

  function innerOf(value: object): object[] {
    const seen = view(value);
    return isContainer(seen) ? Object.values(seen).filter(isContainer) : [];
  }

  function isEndless(value: object, depth = 0): boolean {
    if (depth > MAX_DEPTH) refuse(`has more than ${MAX_DEPTH} levels`);
    if (!endless.has(value)) {
      // If it is met again meanwhile, it lies on a circle.
      endless.set(value, true);
      endless.set(
        value,
        innerOf(value).some((inner) => isEndless(inner, depth + 1)),
      );
    }
    return endless.get(value) as boolean;
  }

  const levels = new Map<object, number>();
  let objects = isContainer(state) ? [state] : [];
  for (let level = 0; objects.length > 0; level++) {
    const deeper: object[] = [];
    for (const value of objects) {
      if (levels.has(value) || !isEndless(value)) continue;
      levels.set(value, level);
      for (const inner of innerOf(value)) (isCollection(value) ? objects : deeper).push(inner);
    }
    objects = deeper;
  }

  const ancestors = new Set<object>();
  function copy(value: unknown, level: number): unknown {
    const seen = isContainer(value) ? view(value) : leafOf(value);
    if (!isContainer(value) || !isContainer(seen)) return seen;
    if (ancestors.has(value) || level > (levels.get(value) ?? level)) {
      return idOf(seen) === undefined ? "[Circular]" : { id: idOf(seen) };
    }
    ancestors.add(value);
    const inner = (part: unknown): unknown => copy(part, isCollection(value) ? level : level + 1);
    const result = Array.isArray(seen)
      ? Array.from(seen, (item) => inner(item) ?? null)
      : Object.fromEntries(Object.entries(seen).map(([key, part]) => [key, inner(part)]));
    ancestors.delete(value);
    if (value instanceof Set) sets.add(result);
    return result;
  }
  return copy(state, 0);
}

function isCollection(value: object): boolean {
  return Array.isArray(value) || value instanceof Set || value instanceof Map;
}

function leafOf(value: unknown): unknown {
  if (typeof value === "function" || typeof value === "symbol") return undefined;
  const isForeign = typeof value === "number" ? !Number.isFinite(value) : typeof value === "bigint";
  return isForeign ? String(value) : value;
}

/** One level of an object: a list, plain fields, or a value such as a date's text. */
function viewOf(value: object): unknown {
  if ("toJSON" in value && typeof value.toJSON === "function") {
    const json: unknown = value.toJSON();
    return isContainer(json) ? json : leafOf(json);
  }
  if (value instanceof Map) {
    return Object.fromEntries(withOwnKeys([...value].map(([key, part]) => [nameOf(key), part])));
  }
  if (Array.isArray(value) || prototypesOf(value).length === 0) return value;
  const fields = Object.entries(value);
  if (value instanceof Set || (Symbol.iterator in value && fields.length === 0)) {
    return Array.from(value as Iterable<unknown>);
  }
  if (value instanceof Error) fields.push(["name", value.name], ["message", value.message]);
  fields.push(...privateFieldsOf(value));
  if (value instanceof Promise || fields.length === 0) {
    refuse(`holds a ${value.constructor.name}, whose contents cannot be read`);
  }
  return Object.fromEntries(fields);
}

function nameOf(key: unknown): string {
  const copy = isContainer(key) ? copyOf(key) : key;
  return isContainer(copy) ? (idOf(copy) ?? JSON.stringify(copy)) : String(copy);
}

/** Those of its classes. A plain object has none, whichever realm it comes from. */
function prototypesOf(value: object): object[] {
  const prototype = Object.getPrototypeOf(value) as object | null;
  return prototype && Object.getPrototypeOf(prototype)
    ? [prototype, ...prototypesOf(prototype)]
    : [];
}

/** A getter that also works on a copy of the public fields only repeats what they say. */
function privateFieldsOf(value: object): [string, unknown][] {
  const publicPart: object = Object.create(
    Object.getPrototypeOf(value) as object,
    Object.getOwnPropertyDescriptors(value),
  );
  return prototypesOf(value)
    .flatMap((prototype) => Object.entries(Object.getOwnPropertyDescriptors(prototype)))
    .filter(([name, field]) => "get" in field && tryToRead(publicPart, name) === undefined)
    .map(([name]) => [name, tryToRead(value, name)]);
}

function tryToRead(value: object, name: string): unknown {
  try {
    return Reflect.get(value, name);
  } catch {
    return undefined;
  }
}

function refuse(why: string): never {
  throw new TypeError(`The state ${why}. Return plain data from \`state\`.`);
}
