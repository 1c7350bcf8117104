// The rows that a call is about. They are on the page, or on a server if their type has a resource,
// and whoever asks here need not know which.
import type { JsonObject } from "../../../machines/json.js";
import { type Directory, resourceOf } from "../actions/availability.js";
import { type AnyAction, recordTypeOf } from "../actions/declaration.js";
import type { RecordInfo } from "../actions/listing.types.js";
import { locate, type Location } from "../actions/locate.js";
import type { Call, ValidCall } from "../call/call.js";
import { copyJson } from "../json/copyJson.js";
import { endOfWrites } from "../outcome/earlierWrites.js";
import type { PageDiff } from "../records/changes.js";
import type { TypeDiff } from "../records/diff.js";
import type { Exposed } from "../records/exposed.js";
import { findFullRecord, type FullRecord } from "../records/find.js";
import { getOrCreate } from "../records/getOrCreate.js";
import { withServerRows } from "../records/narrow.js";
import type { Runtime } from "../runtime.js";
import { getRows } from "./getRows.js";
import { readAhead } from "./readAhead.js";
import type { Resource } from "./resource.js";
import { createServerRows, type ServerRows } from "./serverRows.js";

export function needsFetch({ held, row }: Call, action: AnyAction, page: Directory): boolean {
  return Boolean(held.server ?? row?.server ?? homeOf(action, page));
}

/** A declaration for one row of the page goes to the server only to verify a declared change. */
function homeOf(action: AnyAction, page: Directory): Resource | undefined {
  const isVerified = (action.sets ?? action.deletes ?? action.restores) && !action.creates;
  const type = recordTypeOf(action);
  return (
    resourceOf(page, action) ??
    (isVerified && type !== undefined ? page.resources.get(type) : undefined)
  );
}

/** The call that fetches this call's row. For one of many rows that is its parent, which fetches them together. */
export function fetcherOf(call: ValidCall): ValidCall {
  return call.row ? (call.parent as ValidCall) : call;
}

/** Whether the row is on a server that has not been asked for it yet. */
export function isUnfetched(call: Call, action: AnyAction, page: Directory, id: string): boolean {
  return needsFetch(call, action, page) && !call.held.server?.has(id);
}

export function fetchCalledRows(
  call: ValidCall,
  runtime: Runtime,
  signal: AbortSignal,
): Promise<void> {
  const { found, rows } = call.held;
  const { sets, deletes } = found.owner.declared;
  const server = serverRowsOf(call, runtime);
  // A declared change takes its old values from this fetch, so it must see the calls before it.
  const isFirst = (sets ?? deletes) && !call.row && !call.facts().ran;
  const earlier = isFirst && endOfWrites(call, runtime, rows?.open ?? new Set([found.row]));
  if (!earlier) return server.fetch(signal);
  return earlier.then(() => (signal.aborted ? undefined : server.fetch(signal)));
}

/** Fetches them only if that has not been done. */
export function loadCalledRows(
  call: ValidCall,
  runtime: Runtime,
  signal: AbortSignal,
): Promise<void> {
  return serverRowsOf(call, runtime).load(signal);
}

function serverRowsOf(call: ValidCall, runtime: Runtime): ServerRows {
  return (call.held.server ??= call.row?.server ?? createCalledRows(call, runtime));
}

function createCalledRows(call: ValidCall, runtime: Runtime): ServerRows {
  const { found, rows } = call.held;
  const { declared } = found.owner;
  let resource = homeOf(declared, runtime);
  const ids = rows ? [...rows.open] : [found.row as string];

  return createServerRows(recordTypeOf(declared) as string, ids, async (wanted, signal) => {
    // A call that has run still needs its rows when the page that exposed them has gone.
    resource = homeOf(declared, runtime) ?? resource;
    if (!resource) throw new Error("the page no longer exposes their resource");
    const { ran, approved, hasOutcome } = call.facts();
    const isFirstLook = call.actor.getSnapshot().matches("run") && !ran && !approved;
    if (isFirstLook && hasOutcome && !rows) return readAhead(call, runtime, resource, signal);
    return getRows(resource, wanted, signal);
  });
}

/** Takes in a row of a resource that was not called. The call fetches it once its check has answered. */
export function otherRowsWith(
  { held }: Call,
  page: Directory,
  id: string,
  type: string,
): ServerRows {
  const others = getOrCreate((held.others ??= new Map<string, ServerRows>()), type, () => {
    const first = page.resources.get(type) as Resource;
    return createServerRows(type, [], (ids, signal) =>
      getRows(page.resources.get(type) ?? first, ids, signal),
    );
  });
  others.add(id);
  return others;
}

export function wantsOtherRows({ held }: Call): boolean {
  return [...(held.others?.values() ?? [])].some((rows) => !rows.isKnown());
}

export function fetchOtherRows({ held }: Call, signal: AbortSignal): Promise<unknown> {
  return Promise.all(Array.from(held.others?.values() ?? [], (rows) => rows.load(signal)));
}

/** All that the call has fetched: the called rows, and those that its check has read. */
export function fetchedRows({ held: { server, others } }: Call): ServerRows[] {
  return [...(server ? [server] : []), ...(others?.values() ?? [])];
}

/** Finds the call's action for one row, which `available` sees as it was last fetched. */
export function locateCalled(
  { actionId, held }: Call,
  page: Directory,
  id: string | undefined,
): Location {
  return locate(
    page,
    actionId,
    id,
    id !== undefined && held.server?.has(id) ? held.server.get(id)?.fields : undefined,
  );
}

/** An undo may bring back a row that the server no longer has. */
export function whyMissing(
  { held: { server }, undoes }: Call,
  id: string | undefined,
): string | undefined {
  if (id === undefined || !server?.has(id) || server.get(id) || undoes !== undefined)
    return undefined;
  return `The server has no ${server.type} "${id}"`;
}

export function calledRecord(
  page: Exposed,
  held: ValidCall["held"],
  id = held.found.row,
): RecordInfo | undefined {
  if (id === undefined) return undefined;
  return fullRecord(page, held, id, recordTypeOf(held.found.owner.declared))?.row;
}

/** A row as the call last fetched it, or else as the page has it. */
export function fullRecord(
  page: Exposed,
  { server, others }: Call["held"],
  id: string,
  type: string | undefined,
): FullRecord | undefined {
  const fetched = [server, others?.get(type as string)].find(
    (it) => it && it.type === type && it.covers(id),
  );
  return fetched ? fetched.getFull(id) : findFullRecord(page, id, type);
}

/** What a callback is told of a row on a server. */
export function fetchedOf({ held: { found, server } }: ValidCall): { fields?: JsonObject } {
  const fields = found.row === undefined ? undefined : server?.before(found.row)?.fields;
  return fields ? { fields: copyJson(fields) } : {};
}

/** The server may apply a change some time after it has answered. The next poll sees the new rows. */
export function refreshFor(
  call: Call,
  answer: { event: { type: string }; wasRead: boolean },
): void {
  if (!answer.wasRead || answer.event.type !== "expect.unmet") return;
  for (const rows of fetchedRows(call)) rows.refresh();
}

/** Makes the rows as they are now the "before" of the call. */
export function markCalledRows({ held }: Call): void {
  held.server?.mark();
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
