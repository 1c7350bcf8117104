import type { JsonObject } from "../../../machines/json.js";
import type { Directory } from "../actions/availability.js";
import { recordTypeOf } from "../actions/declaration.js";
import type { Held, ValidCall } from "../call/call.js";
import { whyOutOfSight } from "../records/absence.js";
import { findRecord, sharedId } from "../records/find.js";
import { INEXACT, isInexact } from "../records/keys.js";
import type { Slice } from "../records/slice.js";
import { otherRowsWith } from "./calledRows.js";

/** The page cannot show whether the record is there. */
export class OutOfSight extends Error {}

/**
 * The `record` that a check is given. `undefined` means gone; where that cannot be seen, it throws.
 * `onServer` is called first if the row is on a server.
 */
export function readRecord(
  call: ValidCall,
  page: Directory,
  givenId: string | number,
  named: string | undefined,
  onServer: (isCalled: boolean) => void,
): JsonObject | undefined {
  const { held } = call;
  const { found, server } = held;
  const id = String(givenId);
  if (isInexact(givenId)) throw new Error(`the id ${id} ${INEXACT}`);
  const type =
    named ??
    (id === found.row ? recordTypeOf(found.owner.declared) : undefined) ??
    typeBeforeRun(held, id);
  if (server && server.type === type && server.covers(id)) {
    onServer(true);
    return server.get(id)?.fields;
  }
  if (named !== undefined && (page.resources.has(named) || held.others?.has(named))) {
    onServer(false);
    const fields = otherRowsWith(call, page, id, named).get(id)?.fields;
    // The page may expose fields of its own, such as whether the row is selected.
    return fields && { ...findRecord(page, id, named)?.fields, ...fields };
  }
  const record = findRecord(page, id, type);
  if (record) return record.fields;
  const doubt = whyOutOfSight(page, held.before?.records ?? new Map(), id, type);
  if (!doubt && id === found.row && holdersBeforeRun(held, id).length === 0) {
    throw new Error(`the record "${id}" was not exposed before the run either`);
  }
  if (doubt) throw new OutOfSight(`the record "${id}" ${doubt}`);
  return undefined;
}

/** Once a record is deleted, one of another type with the same id must not stand in for it. */
function typeBeforeRun(held: Held, id: string): string | undefined {
  const holders = holdersBeforeRun(held, id);
  const types = new Set(holders.map(({ type }) => type));
  if (types.size > 1 && !types.has(undefined)) throw sharedId(types);
  return types.size === 1 ? holders[0]?.type : undefined;
}

export function holdersBeforeRun({ before }: Held, id: string): Slice[] {
  return [...(before?.records.values() ?? [])].filter(({ keys }) => keys.index.has(id));
}
