import type { JsonObject } from "../../../machines/json.js";
import type { Directory } from "../actions/availability.js";
import type { AnyAction, Args } from "../actions/declaration.js";
import type { RecordInfo } from "../actions/listing.types.js";
import type { ParsedArgs } from "../args/parse.js";
import { summaryArgs } from "../args/splitRows.js";
import type { ValidCall } from "../call/call.js";
import { previewOf, shownRecord } from "../changes/preview.js";
import type { RowChange, UnsavedValue } from "../executor.types.js";
import { sameJson } from "../json/compare.js";
import { messageOf } from "../json/text.js";
import { type UnsavedNeeds, unsavedOf } from "./unsaved.js";

export const RECORD_CHANGED = "The record changed after the person saw it";

type Held = ValidCall["held"];

/** What the person was told that some arguments would do. */
export interface Summarized {
  args: ParsedArgs;
  summary: string | undefined;
  changes: RowChange[] | undefined;
}

/** What the person saw, and so what their approval is for. */
export interface Shown {
  fields: JsonObject | undefined;
  /** The rows of a `many` call. */
  records: RecordInfo[] | undefined;
  original: Summarized;
  unsaved: readonly UnsavedValue[];
  /** The latest edit that the prompt summarized. */
  edit?: Summarized | undefined;
}

export function calledRecords(call: ValidCall, page: Directory): RecordInfo[] | undefined {
  const { rows } = call.held;
  return rows && [...rows.open].map((id) => shownRecord(call, page, id) ?? { id, fields: {} });
}

export function summarized(call: ValidCall, page: Directory, args: ParsedArgs): Summarized {
  const summary = summaryOf(call.held, args.output);
  return { args, summary, changes: previewOf(call, page, args.output) };
}

export function staleRows(
  call: ValidCall,
  page: Directory,
  { records = [], original }: Shown,
): string[] {
  const seen = new Map(records.map(({ id, fields }) => [id, fields]));
  const [then, now] = [original.changes, previewOf(call, page, original.args.output)].map(
    (changes) => new Map(changes?.map(({ id, values }) => [id, values])),
  );
  return (calledRecords(call, page) ?? [])
    .filter(({ id, fields }) => !sameJson([fields, now?.get(id)], [seen.get(id), then?.get(id)]))
    .map(({ id }) => id);
}

export function summaryOf({ found, rows }: Held, args: Args): string | undefined {
  return summaryFor(found.owner.declared, rows ? summaryArgs(args, rows.all) : [args]);
}

export function summaryFor(action: AnyAction, sets: Args[]): string | undefined {
  const sentences = sets
    .map((it): unknown => action.summary?.(it))
    .filter((sentence) => sentence !== undefined);
  return sentences.length > 0 ? sentences.map(messageOf).join("\n") : undefined;
}

/** What is no longer as the person saw it. */
export function whyStale(call: ValidCall, page: UnsavedNeeds, shown: Shown): string | undefined {
  const { held } = call;
  try {
    if (!sameJson(shownRecord(call, page)?.fields, shown.fields)) {
      return RECORD_CHANGED;
    }
    if (unsavedOf(call, page).some((it) => !shown.unsaved.includes(it))) {
      return "A form's unsaved values changed after the person was asked";
    }
    for (const { args, summary, changes } of shown.edit
      ? [shown.edit, shown.original]
      : [shown.original]) {
      const now = summaryOf(held, args.output);
      if (now !== summary) return `The person approved "${summary}", but that has become "${now}"`;
      // Of many rows, only those whose values have changed are set aside.
      if (!held.rows && !sameJson(previewOf(call, page, args.output), changes)) {
        return "The new values changed after the person saw them";
      }
    }
    return undefined;
  } catch (thrown) {
    return `What the person approved can no longer be read (${messageOf(thrown)})`;
  }
}
