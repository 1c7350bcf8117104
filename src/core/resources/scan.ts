import type { RecordInfo } from "../actions/listing.types.js";
import type { Dataset } from "../query/query.js";
import { findPage, findPages, type Search } from "./findPages.js";
import type { Reading } from "./resource.js";

const PAGE = 1_000;
export const MAX_RECORDS = 50_000;
// Six at a time and at 300 ms each, this many take a third of `timeouts.run`.
const MAX_REQUESTS = 200;

export interface Scanned {
  rows: RecordInfo[];
  partial?: Dataset["partial"];
}

/**
 * Fetches every record that `find` gives for a search, up to the limits. The result is complete
 * only if the number of different ids equals a total that stayed the same throughout.
 */
export async function scan(reading: Reading, { query, where }: Search): Promise<Scanned> {
  // Paging by a field with equal values repeats and skips rows, so the server's own order is used.
  const search = { query, where, sort: undefined };
  const first = await findPage(reading, { ...search, offset: 0, limit: PAGE });

  // The server may cap `limit`, so its first answer sets the size of a page.
  const size = first.records.length;
  const count =
    size && Math.min(Math.ceil(Math.min(first.total, MAX_RECORDS) / size), MAX_REQUESTS);
  const offsets = Array.from({ length: count }, (_, index) => index * size).slice(1);
  const pages = [first, ...(await findPages(reading, search, offsets, size))];

  const byId = new Map(pages.flatMap(({ records }) => records.map(({ row }) => [row.id, row])));
  const rows = [...byId.values()];
  // A total that equals the size of a full page may count only that page. If so, it follows `limit`.
  const recount =
    size === PAGE && first.total === PAGE
      ? [await findPage(reading, { ...search, offset: 0, limit: 1 })]
      : [];
  if ([...pages, ...recount].every(({ total }) => total === rows.length)) return { rows };
  const { total } = first;
  return { rows, partial: { loaded: rows.length, ...(total > rows.length && { total }) } };
}
