import { toJson } from "../json/toJson.js";

const MAX_COMPARED = 20_000;

/** A record's whole item as JSON, to tell later whether any of it has changed. */
export function itemOf(record: { item: unknown } | undefined): unknown {
  return toJson(record?.item, MAX_COMPARED).json;
}

// A row may refer to its own list, or to anything else that is large.
const MAX_VALUES = 2_000;

/**
 * A copy of an app's own value that keeps its types, safe from a store that changes it in place.
 * Instances of classes, and whatever is past the limit, are shared with the original.
 */
export function keep<Value>(value: Value): Value {
  const copies = new Map<object, object>();
  let room = MAX_VALUES;

  function copy(part: unknown): unknown {
    if (part instanceof Date) return new Date(part);
    if (part instanceof Set) return new Set(part);
    if (part instanceof Map) return new Map(part);
    const isList = Array.isArray(part);
    if (!isList && (!part || Object.getPrototypeOf(part) !== Object.prototype)) return part;
    const known = copies.get(part as object);
    if (known) return known;
    const size = (isList ? part : Object.keys(part as object)).length;
    if (size > room) return part;
    room -= size;
    const copied = (isList ? [...part] : { ...(part as object) }) as Record<string, unknown>;
    copies.set(part as object, copied);
    for (const key of Object.keys(copied)) copied[key] = copy(copied[key]);
    return copied;
  }

  return copy(value) as Value;
}
