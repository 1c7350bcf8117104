// The arguments that choose a call's rows. The prompt shows them as records, and they cannot be edited.
import { type Condition, isObject, propertiesOf } from "../../../core/host.js";
import type { ConfirmRequest, JsonObject } from "../../../core/index.js";

const FORMS = ["records", "each", "where"];

/** An action's own param may have the name of a form. The schema names the call's form before those. */
function formOf({ records, inputSchema }: ConfirmRequest): string | undefined {
  return records && Object.keys(propertiesOf(inputSchema)).find((name) => FORMS.includes(name));
}

export function rowParamsOf(request: ConfirmRequest): string[] {
  const form = request.action.record === undefined ? formOf(request) : "record";
  return form === "where" ? [form, "count"] : form ? [form] : [];
}

/** The arguments that `each` gives to single rows, by the row's id. */
export function ownArgsOf(request: ConfirmRequest): Map<string, JsonObject> {
  const entries = formOf(request) === "each" ? [request.args.each].flat().filter(isObject) : [];
  return new Map((entries as JsonObject[]).map(({ record, ...own }) => [record as string, own]));
}

export function filterOf(request: ConfirmRequest): Condition[] | undefined {
  return formOf(request) === "where" ? (request.args.where as Condition[]) : undefined;
}
