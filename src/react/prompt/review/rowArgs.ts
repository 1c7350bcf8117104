// The arguments that choose a call's rows. The prompt shows them as records, and they cannot be edited.
import { type Condition, isObject } from "../../../core/host.js";
import type { ConfirmRequest, JsonObject } from "../../../core/index.js";

/** Only the form that the call uses counts, since an action may have its own param named `count`. */
export function rowParamsOf({ action, records, args }: ConfirmRequest): string[] {
  if (!records) return action.record === undefined ? [] : ["record"];
  if ("records" in args) return ["records"];
  return "where" in args && "count" in args ? ["where", "count"] : ["each"];
}

/** The arguments that `each` gives to single rows, by the row's id. */
export function ownArgsOf(request: ConfirmRequest): Map<string, JsonObject> {
  const { each } = request.args;
  const entries =
    rowParamsOf(request).includes("each") && Array.isArray(each) ? each.filter(isObject) : [];
  return new Map(
    (entries as JsonObject[]).map(({ record, ...own }) => [`${record as string}`, own]),
  );
}

export function filterOf(request: ConfirmRequest): Condition[] | undefined {
  return rowParamsOf(request).includes("where") ? (request.args.where as Condition[]) : undefined;
}
