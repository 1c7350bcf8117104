import type { RecordInfo } from "../actions/listing.types.js";
import { findMatches } from "../query/filter.js";
import { firstInOrder, ranksOf } from "../query/order.js";
import { orderOf } from "../query/query.js";
import { asDataset } from "./asDataset.js";
import { isSame } from "./checkServer.js";
import { findPages, firstPage, PAGE } from "./findPages.js";
import { isInOrder } from "./isInOrder.js";
import type { Fetched } from "./items.js";
import type { Reading } from "./resource.js";
import { MAX_RECORDS, unique } from "./scan.js";
import { admitted, type Plan } from "./search.js";

export interface Range {
  /** The records from the offset on. */
  rows: RecordInfo[];
  total: number;
}

/**
 * Fetches `count` records from `offset` on, and leaves the filtering, sorting and counting to the
 * server. It gives `undefined` if the pages that it saw show that the server did not do as asked.
 */
export async function findRange(
  reading: Reading,
  plan: Plan,
  { offset, count }: { offset: number; count: number },
): Promise<Range | undefined> {
  const { search } = plan;
  const first = await firstPage(reading, search);
  const { total } = first;
  if (total === undefined) return undefined;
  const size = first.records.length;
  const isNarrowed = Boolean(search.query || search.sort || search.where.length > 0);
  // A total that equals the size of a full page may count only that page.
  if (size > total || (size === 0 && total > 0) || (size === PAGE && total === PAGE))
    return undefined;
  // A sort that changed nothing may have been ignored. And the server's count and order depend on
  // real values, which may be secrets.
  const isInDoubt =
    reading.secrets.vault ??
    (search.sort && isSame(first, await firstPage(reading, { ...search, sort: undefined })));
  if (isNarrowed && isInDoubt && total <= MAX_RECORDS) return undefined;

  // Each offset is a multiple of the limit, so that a server with page numbers can answer.
  const pageOf = (position: number): number => position - (position % size);
  const end = Math.min(offset + count, total);
  const offsets = new Set<number>();
  for (let position = offset; position < end; position++) offsets.add(pageOf(position));
  // When a filter is ignored, the first page may fit it by chance, as after a sort by its field.
  if (isNarrowed && total > 0) offsets.add(pageOf(total - 1));
  offsets.delete(0);
  const pages = [first, ...(await findPages(reading, search, [...offsets], size))];

  const seen = pages.flatMap(({ records }) => records);
  const isPaged =
    pages.every(
      (page) => page.records.length === Math.min(size, (page.total ?? NaN) - page.offset),
    ) &&
    pages.length > offsets.size &&
    new Set(seen.map(({ row }) => row.id)).size === seen.length;
  if (!isPaged || !fits(reading, seen, plan, total)) return undefined;
  if (search.sort && total <= MAX_RECORDS && !(await startsRightly(reading, plan, first.records)))
    return undefined;

  const rows = pages.flatMap((page) =>
    page.records.slice(Math.max(0, offset - page.offset), Math.max(0, end - page.offset)),
  );
  return { rows: rows.map(({ row }) => row), total };
}

function fits(reading: Reading, seen: Fetched[], plan: Plan, total: number): boolean {
  const { where = [], sort } = plan.query;
  const records = asDataset(reading, admitted(reading, plan, seen));
  const matches = findMatches(records, { where });
  if (matches.length < seen.length) return false;
  if (!sort) return true;
  const { field, direction } = orderOf(sort);
  const ranks = ranksOf(matches.map(records.column(field)), field);
  return isInOrder(ranks, direction, total > MAX_RECORDS);
}

/** Whether no match among the first records of the plain list belongs on the first page, but is missing. */
async function startsRightly(reading: Reading, plan: Plan, first: Fetched[]): Promise<boolean> {
  const { where = [], sort = "", query } = plan.query;
  const all = unique([...first, ...(await firstPage(reading, {})).records]);
  const records = asDataset(
    reading,
    all.map(({ row }) => row),
  );
  const shown = new Set(query ? findMatches(records, { query }) : all.keys());
  const matches = findMatches(records, { where }).filter(
    (at) => at < first.length || shown.has(at),
  );
  const { field, direction } = orderOf(sort);
  const ranks = ranksOf(matches.map(records.column(field)), field);
  return firstInOrder(matches, first.length, ranks, direction).every((at) => at < first.length);
}
