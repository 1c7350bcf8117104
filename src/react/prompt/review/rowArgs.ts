// The arguments that choose a call's rows. The prompt shows them as records, and they cannot be edited.
import { type Condition, isObject } from "../../../core/host.js";
import type { ConfirmRequest, JsonObject } from "../../../core/index.js";

export function rowParamsOf({ action, records }: ConfirmRequest): string[] {
  if (records) return ["records", "each", "where", "count"];
  return action.record === undefined ? [] : ["record"];
}

/** The arguments that `each` gives to single rows, by the row's id. */
export function ownArgsOf({ records, args: { each } }: ConfirmRequest): Map<string, JsonObject> {
  const entries = records && Array.isArray(each) ? each.filter(isObject) : [];
  return new Map(
    (entries as JsonObject[]).map(({ record, ...own }) => [`${record as string}`, own]),
  );
}

export function filterOf({ records, args: { where } }: ConfirmRequest): Condition[] | undefined {
  return records && Array.isArray(where) ? (where as Condition[]) : undefined;
}
