import { isObject } from "./compare.js";

/** A deep copy of a value that is already JSON. Jest's jsdom has no `structuredClone`. */
export function copyJson<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(copyJson) as Value;
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(([key, inner]) => [key, copyJson(inner)]);
  return Object.fromEntries(entries) as Value;
}
