import type { JsonObject } from "../../../machines/json.js";
import { type Args, recordTypeOf } from "../actions/declaration.js";
import type { RecordInfo } from "../actions/listing.types.js";
import { actionOf } from "../actions/owner.js";
import type { ParsedArgs } from "../args/parse.js";
import { inputSchemaOf, propertiesOf } from "../args/schema.js";
import type { Shown, ValidCall } from "../calls/call.js";
import { sameJson } from "../json/compare.js";
import { messageOf } from "../json/text.js";
import { toJson } from "../json/toJson.js";
import { findRecord } from "../records/list.js";

/** The arguments as the person sees them: what was sent and counts, and the defaults. */
export function editableArgs(call: ValidCall): JsonObject {
  const { input, output } = call.args;
  const properties = propertiesOf(inputSchemaOf(actionOf(call.found.owner)));
  const counted = Object.entries(input).filter(
    ([name]) => Object.hasOwn(properties, name) || Object.hasOwn(output, name),
  );
  return toJson({ ...Object.fromEntries(counted), ...defaultsOf(call) }, Infinity)
    .json as JsonObject;
}

/** The arguments that the schema filled in. */
export function defaultsOf({ found, args: { input, output } }: ValidCall): Args {
  const defaults = Object.entries(propertiesOf(inputSchemaOf(actionOf(found.owner))))
    .filter(([name, property]) => !Object.hasOwn(input, name) && property.default !== undefined)
    .map(([name]) => [name, output[name]]);
  return Object.fromEntries(defaults) as Args;
}

/** A default may be computed anew at each parse. An edit keeps the one that the person saw. */
export function withShownDefaults({ shown }: ValidCall, { input, output }: ParsedArgs): ParsedArgs {
  const kept = Object.entries(shown?.defaults ?? {}).filter(
    ([name]) => !Object.hasOwn(input, name),
  );
  return { input, output: kept.length > 0 ? { ...output, ...Object.fromEntries(kept) } : output };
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
