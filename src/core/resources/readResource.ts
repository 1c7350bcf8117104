import type { Json, JsonObject } from "../../../machines/json.js";
import type { Listed } from "../actions/listing.js";
import type { RecordInfo } from "../actions/listing.types.js";
import { noteFieldTypes } from "../actions/listTypes.js";
import { type Answer, evaluate } from "../query/evaluate.js";
import { asksForTable, type Query } from "../query/query.js";
import { relationsOf, withRelated } from "../query/related.js";
import { mostRows, toTable } from "../query/table.js";
import { asDataset, withoutMaskedMatches } from "./asDataset.js";
import { PAGE } from "./findPages.js";
import { findRange } from "./findRange.js";
import { getRows } from "./getRows.js";
import type { Reading } from "./resource.js";
import { refuseWrongFields } from "./sample.js";
import { type Candidates, findCandidates, maskedIn, planSearch } from "./search.js";

// For `records`, `matched`, `nextOffset`, `partial` and `cut`.
const ENVELOPE = 130;

/** An answer, and the rows that its positions refer to. */
type Found = Answer & { rows: RecordInfo[] };

/** Answers `read_page` from the server, in at most `limit` characters of JSON. */
export async function readResource(
  page: Listed,
  reading: Reading,
  query: Query,
  limit: number,
): Promise<JsonObject> {
  const found = await untilAborted(search(page, reading, query, mostRows(limit)), reading.signal);
  noteFieldTypes(reading.resource, found.rows);
  return asksForTable(query) ? toTable(found, query, limit) : toList(reading, found, query, limit);
}

/** A request that ignores the signal would keep `read_page` locked after a cancelled call. */
export function untilAborted<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason as Error));
    work.then(resolve, reject);
  });
}

/** The server narrows the search, but every record is tested against `where` before it is shown or summed. */
async function search(page: Listed, reading: Reading, query: Query, most: number): Promise<Found> {
  // The server is asked only about the records' own fields.
  const relations = relationsOf(page, query);
  const { own, isOnlyShown } = relations;

  async function answer({ rows, partial, masked }: Candidates, asked = query): Promise<Found> {
    const records = asDataset(reading, rows);
    const joined = await withRelated(page, records, relations, asked, most, reading.signal);
    return { ...evaluate(joined, asked, most), partial, masked, rows };
  }

  if (query.ids) {
    const records = [...(await getRows(reading.resource, query.ids, reading.signal)).values()];
    refuseWrongFields(reading, own, records);
    const rows = records.map(({ row }) => row);
    return answer({
      rows: withoutMaskedMatches(reading, rows, query),
      masked: maskedIn(reading, records, own),
    });
  }

  const plan = await planSearch(reading, own);
  const { offset = 0, limit = PAGE, fields, any, sum, groupBy } = query;
  const needsEveryRecord =
    !plan.isWhole || !isOnlyShown || any || sum?.length || groupBy !== undefined;
  const range =
    !needsEveryRecord && (await findRange(reading, plan, { offset, count: Math.min(limit, most) }));
  if (!range) return answer(await findCandidates(reading, plan), { ...query, query: "" });
  return { ...(await answer(range, { limit, ...(fields && { fields }) })), matched: range.total };
}

/** The form that `read_page` has when it is given only `type`, `query` and `offset`. */
function toList(
  { secrets }: Reading,
  { rows, positions, matched, partial }: Found,
  { offset = 0 }: Query,
  limit: number,
): JsonObject {
  const records: Json[] = [];
  let room = limit - ENVELOPE;
  let wasCut = false;
  for (const position of positions) {
    const { json = null, cut } = secrets.toJson(rows[position], room);
    // A record too large for a page of its own is cut, so that paging always moves on.
    if (cut && records.length > 0) break;
    wasCut ||= cut;
    records.push(json);
    room -= JSON.stringify(json).length + 1;
  }
  const nextOffset = offset + records.length;
  return {
    records,
    matched,
    ...(records.length > 0 && nextOffset < matched && { nextOffset }),
    ...(partial && { partial }),
    ...(wasCut && { cut: true }),
  };
}
