// Fetches records by id. A record counts as gone only if the provider has said so.
import type { Identifier, RaRecord } from "ra-core";
import { listPage } from "./listRecords.js";
import { mapRequests, rethrowIfFinal, statusOf, type Table } from "./Table.js";

// Ids travel in the URL. Beyond 20 repeats of a key, Express's parser may no longer give a list.
const IDS_PER_REQUEST = 20;

// Some providers put an id into the path as it is, where these would lead to another resource.
const LEAVES_PATH = /^\.*$|[/\\?#%]/;

export async function getRecords(
  table: Table,
  ids: readonly string[],
  signal: AbortSignal,
): Promise<RaRecord[]> {
  // One record shows whether the ids are numbers, which saves asking for each of them alone.
  const [first] = ids;
  if (table.idType === undefined && ids.length > 1 && first && isNumeral(first))
    await getRecord(table, first, signal);

  const chunks = Array.from({ length: Math.ceil(ids.length / IDS_PER_REQUEST) }, (_, index) =>
    ids.slice(index * IDS_PER_REQUEST, (index + 1) * IDS_PER_REQUEST),
  );
  const answers = await mapRequests(chunks, (chunk) => getChunk(table, chunk, signal));
  const doubtful = answers.flatMap((it) => it.doubtful);
  const singles = await mapRequests(doubtful, (id) => getRecord(table, id, signal));
  return [...answers.flatMap((it) => it.found), ...singles.filter((it) => it !== undefined)];
}

/** A server may cap its answer at one page, so it is asked for the rest until it has none of them. */
async function getChunk(
  table: Table,
  ids: readonly string[],
  signal: AbortSignal,
): Promise<{ found: RaRecord[]; doubtful: readonly string[] }> {
  const found: RaRecord[] = [];
  let missing = ids;
  while (missing.length > 0) {
    const isTyped = table.idType !== undefined || !missing.some(isNumeral);
    const records = await getMany(table, missing, signal);
    if (records?.length === 0 && isTyped) return { found, doubtful: [] };
    const byId = new Map(records?.map((record) => [String(record.id), record]));
    const rest = missing.filter((id) => !byId.has(id));
    if (rest.length === missing.length) break;
    found.push(...missing.flatMap((id) => byId.get(id) ?? []));
    missing = rest;
  }
  return { found, doubtful: missing };
}

/** It gives `undefined` for a failure. ra-data-fakerest fails if any one of the ids is missing. */
async function getMany(
  table: Table,
  ids: readonly string[],
  signal: AbortSignal | undefined,
): Promise<RaRecord[] | undefined> {
  try {
    const params = { ids: ids.map((id) => nativeId(table, id)) };
    const { data } = await table.ask<(RaRecord | null)[]>("getMany", params, signal);
    return data.filter((record): record is RaRecord => Boolean(record));
  } catch (thrown) {
    rethrowIfFinal(thrown, signal);
    return undefined;
  }
}

/** The whole record, as an edit page would load it, or `undefined` if there is none. */
export async function getRecord(
  table: Table,
  id: string,
  signal?: AbortSignal,
): Promise<RaRecord | undefined> {
  const isIt = (record: RaRecord | undefined): boolean => String(record?.id) === id;
  if (LEAVES_PATH.test(id)) {
    const listed = (await getMany(table, [id], signal)) ?? (await withId(table, id, signal));
    if (!listed.some(isIt)) return undefined;
  }
  try {
    const params = { id: nativeId(table, id) };
    const { data } = await table.ask<RaRecord | undefined>("getOne", params, signal);
    return isIt(data) ? data : undefined;
  } catch (thrown) {
    rethrowIfFinal(thrown, signal);
    const status = statusOf(thrown);
    if (status === 404 || status === 410) return undefined;
    // An error without a status may mean "no such record", and may also be a dropped connection.
    if (status === undefined && (await withId(table, id, signal)).length === 0) return undefined;
    throw thrown;
  }
}

async function withId(table: Table, id: string, signal?: AbortSignal): Promise<RaRecord[]> {
  const filter = { id: nativeId(table, id) };
  return (await listPage(table, { filter, page: 1, perPage: 1 }, signal)).items;
}

function nativeId({ idType }: Table, id: string): Identifier {
  return idType === "number" && isNumeral(id) ? Number(id) : id;
}

function isNumeral(id: string): boolean {
  return Number.isSafeInteger(Number(id)) && String(Number(id)) === id;
}
