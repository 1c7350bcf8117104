import type { Json, JsonObject } from "../../../machines/json.js";
import { isObject } from "../json/compare.js";

export type CopyNested = (value: unknown, name: string) => Json | undefined;

/** A copy of what `fields` returned, safe from a store that mutates in place. */
export function copyFields(projected: unknown, copyNested: CopyNested): JsonObject {
  if (!isObject(projected)) throw new Error("it must return an object");
  const copy = { ...projected };
  for (const name in copy) {
    const value = copy[name];
    if (typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) continue;
    const json = value === null ? value : copyNested(value, name);
    if (json === undefined) delete copy[name];
    else copy[name] = json;
  }
  return copy as JsonObject;
}

/** Detects the usual case, a flat row that has not changed, without making a copy. */
export function isUnchanged(known: JsonObject, projected: unknown): boolean {
  const fields = projected as Record<string, unknown>;
  let unmatched = 0;
  for (const name in fields) {
    const value = fields[name];
    if (value !== known[name]) return false;
    if (value !== undefined) unmatched--;
  }
  for (const _ in known) unmatched++;
  return unmatched === 0;
}
