import type { Dataset } from "../query/query.js";
import { findPages, firstPage, type Search } from "./findPages.js";
import type { Fetched } from "./items.js";
import type { Reading } from "./resource.js";

export const LONG_PAGE = 1_000;
export const MAX_RECORDS = 50_000;
// Six at a time and at 300 ms each, this many take a third of `timeouts.run`.
const MAX_REQUESTS = 200;

export interface Scanned {
  records: Fetched[];
  partial?: Dataset["partial"];
}

/**
 * Fetches every record that `find` gives for a search, up to the limits. The result is complete
 * only if the number of different ids equals a total that stayed the same throughout.
 */
export async function scan(reading: Reading, { query, where = [] }: Search): Promise<Scanned> {
  // Paging by a field with equal values repeats and skips rows, so the server's own order is used.
  const search = { query, where };
  const first = await firstPage(reading, search, LONG_PAGE);
  const { total } = first;

  // The server may cap `limit`, so its first answer sets the size of a page.
  const size = first.records.length;
  const wanted = Math.min(total ?? Infinity, MAX_RECORDS);
  const count = size && Math.min(Math.ceil(wanted / size), MAX_REQUESTS);
  const offsets = Array.from({ length: count }, (_, index) => index * size).slice(1);
  const pages = [first, ...(await findPages(reading, search, offsets, size))];

  const records = unique(pages.flatMap((page) => page.records));
  // A total that equals the size of a full page may count only that page. If so, it follows `limit`.
  if (size === LONG_PAGE && total === size) pages.push(await firstPage(reading, search, 1));
  const totals = pages.flatMap((page) => page.total ?? []);
  const loaded = records.length;
  if (totals.length > 0 && totals.every((it) => it === loaded)) return { records };
  return { records, partial: { loaded, ...(total && total > loaded ? { total } : {}) } };
}

export function unique(records: Fetched[]): Fetched[] {
  return [...new Map(records.map((record) => [record.row.id, record])).values()];
}
