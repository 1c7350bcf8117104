import type { JsonObject } from "../../../machines/json.js";
import { recordTypeOf } from "../actions/declaration.js";
import type { ValidCall } from "../calls/call.js";
import { whyOutOfSight } from "../records/absence.js";
import { findRecord, sharedId } from "../records/list.js";
import type { Slice } from "../records/slice.js";

/** The `record` that a check is given. `undefined` means gone; where that cannot be seen, it throws. */
export function readRecord(
  call: ValidCall,
  id: string,
  givenType?: string,
): JsonObject | undefined {
  const { page, found } = call;
  const type =
    givenType ??
    (id === found.row ? recordTypeOf(found.owner.declared) : undefined) ??
    typeBeforeRun(call, id);
  const record = findRecord(page, id, type);
  if (record) return record.fields;
  const doubt = whyOutOfSight(page, call.before?.records ?? new Map(), id, type);
  if (!doubt && id === found.row && holdersBeforeRun(call, id).length === 0) {
    throw new Error(`the record "${id}" was not exposed before the run either`);
  }
  if (doubt) throw new Error(`the record "${id}" ${doubt}`);
  return undefined;
}

/** Once a record is deleted, one of another type with the same id must not stand in for it. */
function typeBeforeRun(call: ValidCall, id: string): string | undefined {
  const holders = holdersBeforeRun(call, id);
  const types = new Set(holders.map(({ type }) => type));
  if (types.size > 1 && !types.has(undefined)) throw sharedId(types);
  return types.size === 1 ? holders[0]?.type : undefined;
}

function holdersBeforeRun({ before }: ValidCall, id: string): Slice[] {
  return [...(before?.records.values() ?? [])].filter(({ keys }) => keys.index.has(id));
}
