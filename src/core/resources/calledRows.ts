// The rows that a call is about. They are on the page, or on a server if their type has a resource,
// and whoever asks here need not know which.
import type { JsonObject } from "../../../machines/json.js";
import { type Directory, resourceOf } from "../actions/availability.js";
import { type AnyAction, recordTypeOf } from "../actions/declaration.js";
import type { RecordInfo } from "../actions/listing.types.js";
import { locate, type Location } from "../actions/locate.js";
import type { Call, ValidCall } from "../call/call.js";
import { sameJson } from "../json/compare.js";
import { copyJson } from "../json/copyJson.js";
import type { PageDiff } from "../records/changes.js";
import type { TypeDiff } from "../records/diff.js";
import type { Exposed } from "../records/exposed.js";
import { findRecord } from "../records/find.js";
import { withServerRows } from "../records/narrow.js";

export function needsFetch({ held, row }: Call, action: AnyAction, page: Directory): boolean {
  return Boolean(held.server ?? row?.server ?? resourceOf(page, action));
}

/** Finds the call's action for one row, which `available` sees as it was last fetched. */
export function locateCalled(
  { actionId, held }: Call,
  page: Directory,
  id: string | undefined,
): Location {
  return locate(page, actionId, id, id === undefined ? undefined : held.server?.get(id)?.fields);
}

/** An undo may bring back a row that the server no longer has. */
export function whyMissing(
  { held: { server }, undoes }: Call,
  id: string | undefined,
): string | undefined {
  if (id === undefined || !server || server.get(id) || undoes !== undefined) return undefined;
  return `The server has no ${server.type} "${id}"`;
}

export function calledRecord(
  page: Exposed,
  { found, server }: ValidCall["held"],
  id = found.row,
): RecordInfo | undefined {
  if (id === undefined) return undefined;
  return server ? server.get(id) : findRecord(page, id, recordTypeOf(found.owner.declared));
}

/** What a callback is told of a row on a server. */
export function fetchedOf({ held: { found, server } }: ValidCall): { fields?: JsonObject } {
  const fields = found.row === undefined ? undefined : server?.before(found.row)?.fields;
  return fields ? { fields: copyJson(fields) } : {};
}

/** The server may apply a change some time after it has answered. The next poll sees the new rows. */
export function refreshFor(
  { held }: Call,
  answer: { event: { type: string }; wasRead: boolean },
): void {
  if (answer.wasRead && answer.event.type === "expect.unmet") held.server?.refresh();
}

/** Makes the rows as they are now the "before" of the call. */
export function markCalledRows({ held }: Call): void {
  held.server?.mark();
}

/** Whether a later fetch has found the row changed. */
export function hasChangedSinceMark({ held: { server } }: Call, id: string): boolean {
  const now = server?.get(id);
  return Boolean(now && !sameJson(now.fields, server?.before(id)?.fields));
}

/** What has changed on the server, if the rows were fetched again. */
export function fetchedChanges({ held }: Call): TypeDiff | undefined {
  return held.server?.diff();
}

/** Of the called rows, the server's word counts for more than the page's. */
export function withCalledRows<Diff extends PageDiff>(
  { held: { server } }: Call,
  diff: Diff,
): Diff {
  const fetched = server?.diff();
  return server && fetched ? { ...diff, ...withServerRows(diff, fetched, server.covers) } : diff;
}

export function whyUnread({ held: { server }, facts }: Call): string | undefined {
  const { ran, isOutcomePending } = facts();
  if (!server || !ran || isOutcomePending || server.diff()) return undefined;
  return "The called records could not be read from the server again, so `changed` shows only the page.";
}
