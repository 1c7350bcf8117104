import type { JsonObject } from "../../../machines/json.js";
import type { Args } from "../actions/declaration.js";
import type { RecordInfo } from "../actions/listing.types.js";
import type { ParsedArgs } from "../args/parse.js";
import type { Found, ValidCall } from "../call/call.js";
import { sameJson } from "../json/compare.js";
import { messageOf } from "../json/text.js";
import type { Exposed } from "../records/exposed.js";
import { calledRecord } from "../resources/calledRows.js";

type Held = ValidCall["held"];

/** A summary that the person was shown, and the arguments that it describes. */
export interface Summarized {
  args: ParsedArgs;
  summary: string | undefined;
}

/** What the person saw, and so what their approval is for. */
export interface Shown {
  fields: JsonObject | undefined;
  /** The rows of a `many` call. */
  records: RecordInfo[] | undefined;
  original: Summarized;
  /** The latest edit that the prompt summarized. */
  edit?: Summarized | undefined;
}

/** A row that an undo would bring back has nothing to show but its id. */
export function calledRecords(exposed: Exposed, held: Held): RecordInfo[] | undefined {
  return (
    held.rows &&
    [...held.rows.open].map((id) => calledRecord(exposed, held, id) ?? { id, fields: {} })
  );
}

export function staleRows(exposed: Exposed, held: Held, { records = [] }: Shown): string[] {
  const seen = new Map(records.map(({ id, fields }) => [id, fields]));
  return (calledRecords(exposed, held) ?? [])
    .filter(({ id, fields }) => !sameJson(fields, seen.get(id)))
    .map(({ id }) => id);
}

export function summaryOf({ owner }: Found, args: Args): string | undefined {
  const summary: unknown = owner.declared.summary?.(args);
  return summary === undefined ? undefined : messageOf(summary);
}

/** What is no longer as the person saw it. */
export function whyStale(exposed: Exposed, held: Held, shown: Shown): string | undefined {
  try {
    if (!sameJson(calledRecord(exposed, held)?.fields, shown.fields)) {
      return "The record changed after the person saw it";
    }
    for (const { args, summary } of shown.edit ? [shown.edit, shown.original] : [shown.original]) {
      const now = summaryOf(held.found, args.output);
      if (now !== summary) return `The person approved "${summary}", but that has become "${now}"`;
    }
    return undefined;
  } catch (thrown) {
    return `What the person approved can no longer be read (${messageOf(thrown)})`;
  }
}
