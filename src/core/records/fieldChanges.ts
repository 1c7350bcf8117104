import type { Json, JsonObject } from "../../../machines/json.js";
import { isObject, sameJson } from "../json/compare.js";
import { LEFT_OUT } from "./copier.js";

export interface FieldChange {
  field: string;
  from: Json | undefined;
  to: Json | undefined;
}

export function changedFields(before: JsonObject, after: JsonObject): FieldChange[] {
  const names = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...names]
    .map((field) => ({ field, from: own(before, field), to: own(after, field) }))
    .filter(({ from, to }) => hasChanged(from, to));
}

/** A part that was left out of either copy does not count as a change. */
export function hasChanged(from: unknown, to: unknown): boolean {
  if (from === LEFT_OUT || to === LEFT_OUT || sameJson(from, to)) return false;
  const isSameKind = [isObject, Array.isArray].some((isKind) => isKind(from) && isKind(to));
  return !isSameKind || changedFields(from as JsonObject, to as JsonObject).length > 0;
}

function own(fields: JsonObject, name: string): Json | undefined {
  return Object.hasOwn(fields, name) ? fields[name] : undefined;
}
