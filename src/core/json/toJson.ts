import type { Json } from "../../../machines/json.js";
import { clip } from "./text.js";

export const MAX_DEPTH = 64;

export interface Converted {
  /** `undefined` for what JSON leaves out, such as a function. */
  json: Json | undefined;
  /** Whether part of the value did not fit. */
  cut: boolean;
}

/** One part of a value, once dates, errors and the like have been replaced. */
export type Plain = object | string | number | boolean | null | undefined;

/**
 * A JSON copy of any value, at most `limit` characters long when serialised. The work is bounded
 * by `limit` too, and nothing about the value can make it throw. `replace` sees each part before it
 * is copied, and returns what to copy in its place.
 */
export function toJson(
  value: unknown,
  limit: number,
  mask?: (leaf: string | number, key?: string) => string | number,
  replace: (plain: Plain, depth: number) => Plain = (plain) => plain,
): Converted {
  const ancestors: object[] = [];
  let room = limit;
  let cut = false;

  function take(characters: number): boolean {
    if (characters > room) cut = true;
    if (!cut) room -= characters;
    return !cut;
  }

  function leaf(plain: string | number | boolean | null, key?: string): Json | undefined {
    const shown = mask && plain !== null && typeof plain !== "boolean" ? mask(plain, key) : plain;
    if (typeof shown !== "string") return take(String(shown).length) ? shown : undefined;
    if (cut) return undefined;
    let text = clip(shown, room - 2);
    let size = JSON.stringify(text).length;
    // Escapes make the serialised text longer than the text itself.
    while (size > room && text.length > 1) {
      text = clip(text, Math.min(text.length - 1, Math.floor((text.length * room) / size)));
      size = JSON.stringify(text).length;
    }
    if (!take(size)) return undefined;
    cut = text !== shown;
    return text;
  }

  function list(items: Iterable<unknown>): Json[] {
    const copy: Json[] = [];
    for (const item of items) {
      if (copy.length > 0 && !take(1)) break;
      const json = convert(() => item);
      if (json === undefined && !take(4)) break;
      copy.push(json ?? null);
    }
    return copy;
  }

  function object(source: Record<string, unknown>): Json {
    const copy: Record<string, Json> = {};
    let comma = 0;
    for (const name of Object.keys(source)) {
      const key = mask ? String(mask(name)) : name;
      const keySize = comma + JSON.stringify(key).length + 1;
      if (!take(keySize)) break;
      const json = convert(() => source[name], name);
      if (json === undefined) room += keySize;
      else {
        define(copy, key, json);
        comma = 1;
      }
    }
    return copy;
  }

  function convert(read: () => unknown, key?: string): Json | undefined {
    const depth = ancestors.length;
    try {
      const plain = replace(simplify(read()), depth);
      if (plain === undefined) return undefined;
      if (typeof plain !== "object" || plain === null) return leaf(plain, key);
      if (ancestors.includes(plain)) return leaf("[Circular]");
      cut ||= depth >= MAX_DEPTH;
      if (!take(2)) return undefined;
      ancestors.push(plain);
      const isList = Array.isArray(plain) || plain instanceof Set || plain instanceof Map;
      return isList ? list(plain) : object(plain as Record<string, unknown>);
    } catch {
      return leaf("[Unreadable]");
    } finally {
      if (ancestors.length > depth) ancestors.pop();
    }
  }

  return { json: convert(() => value), cut };
}

/** An assignment is fast, but wrong for an inherited name such as `__proto__`. */
function define(target: Record<string, Json>, key: string, value: Json): void {
  const property = { value, enumerable: true, writable: true, configurable: true };
  if (key in target) Object.defineProperty(target, key, property);
  else target[key] = value;
}

/** Replaces a value that JSON cannot represent with one that it can. */
function simplify(value: unknown): Plain {
  if (typeof value === "string" || typeof value === "boolean" || value === null) return value;
  if (typeof value === "number") return Number.isFinite(value) ? value + 0 : null;
  if (typeof value === "bigint") return String(value);
  // A promise, such as the one that `outcome` waits for, is left out like a function.
  if (typeof value !== "object" || value instanceof Promise) return undefined;
  // Plain JSON may have these keys too, but never inherited or with a symbol as the value.
  if ("nodeType" in value && "nodeName" in value && !Object.hasOwn(value, "nodeType")) {
    return `[${String(value.nodeName)} element]`;
  }
  if ("$$typeof" in value && typeof value.$$typeof === "symbol") return "[React element]";
  if (ArrayBuffer.isView(value)) return `[${value.byteLength} bytes]`;
  if (value instanceof Error) return { name: value.name, message: value.message };
  if ("toJSON" in value && typeof value.toJSON === "function") {
    const json: unknown = value.toJSON();
    return typeof json === "object" ? json : simplify(json);
  }
  return value;
}
