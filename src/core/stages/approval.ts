import type { JsonObject } from "../../../machines/json.js";
import { type Args, recordTypeOf } from "../actions/declaration.js";
import type { RecordInfo } from "../actions/listing.types.js";
import { actionOf } from "../actions/owner.js";
import { inputSchemaOf, propertiesOf } from "../args/schema.js";
import type { Shown, ValidCall } from "../calls/call.js";
import { sameJson } from "../json/compare.js";
import { messageOf } from "../json/text.js";
import { toJson } from "../json/toJson.js";
import { findRecord } from "../records/list.js";

/** The arguments as the person sees them: what was sent and counts, and the defaults. */
export function editableArgs({ found, args: { input, output } }: ValidCall): JsonObject {
  const properties = propertiesOf(inputSchemaOf(actionOf(found.owner)));
  const counted = Object.entries(input).filter(
    ([name]) => Object.hasOwn(properties, name) || Object.hasOwn(output, name),
  );
  const defaults = Object.keys(properties)
    .filter((name) => !Object.hasOwn(input, name) && properties[name]?.default !== undefined)
    .map((name) => [name, output[name]]);
  return toJson(Object.fromEntries([...counted, ...defaults]), Infinity).json as JsonObject;
}

export function calledRecord({ page, found: { owner, row } }: ValidCall): RecordInfo | undefined {
  return row === undefined ? undefined : findRecord(page, row, recordTypeOf(owner.declared));
}

export function summaryOf({ found }: ValidCall, args: Args): string | undefined {
  const summary: unknown = found.owner.declared.summary?.(args);
  return summary === undefined ? undefined : messageOf(summary);
}

/** What is no longer as the person saw it. */
export function whyStale(call: ValidCall, shown: Shown): string | undefined {
  try {
    if (!sameJson(calledRecord(call)?.fields, shown.fields)) {
      return "The record changed after the person saw it";
    }
    const summary = summaryOf(call, shown.args);
    return summary === shown.summary
      ? undefined
      : `The person approved "${shown.summary}", but that has become "${summary}"`;
  } catch (thrown) {
    return `What the person approved can no longer be read (${messageOf(thrown)})`;
  }
}
