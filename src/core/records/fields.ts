import type { Json, JsonObject } from "../../../machines/json.js";
import { isObject, sameJson } from "../json/compare.js";
import { toJson } from "../json/toJson.js";

/** Characters of JSON that are compared in one nested field or state value. */
export const MAX_COMPARED = 1_000_000;

export const TOO_LARGE = "is too large or too deep to compare whole";

/** A copy of what `fields` returned, safe from a store that mutates in place. */
export function copyFields(projected: unknown, onCut?: (name: string) => void): JsonObject {
  if (!isObject(projected)) throw new Error("it must return an object");
  const copy = { ...projected };
  for (const name in copy) {
    const value = copy[name];
    if (typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) continue;
    const { json, cut } = toJson(value, MAX_COMPARED);
    if (cut) onCut?.(name);
    if (json === undefined) delete copy[name];
    else copy[name] = json;
  }
  return copy as JsonObject;
}

/** The usual case, flat and unchanged, found without making a copy. */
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

export interface FieldChange {
  field: string;
  from: Json | undefined;
  to: Json | undefined;
}

export function changedFields(before: JsonObject, after: JsonObject): FieldChange[] {
  const names = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...names]
    .map((field) => ({ field, from: own(before, field), to: own(after, field) }))
    .filter(({ from, to }) => !sameJson(from, to));
}

function own(fields: JsonObject, name: string): Json | undefined {
  return Object.hasOwn(fields, name) ? fields[name] : undefined;
}
