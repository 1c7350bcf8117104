import type { RaRecord, SortPayload } from "ra-core";
import { mapRequests, type Table } from "./Table.js";

const PAGE = 1_000;
const MAX_RECORDS = 50_000;
const MAX_REQUESTS = 200;

export type Filter = Record<string, unknown>;

export interface Listing {
  filter: Filter;
  /** A field, or `"-field"` for descending order. */
  sort?: string | undefined;
}

export interface Page {
  items: RaRecord[];
  total: number | undefined;
  hasMore: boolean;
}

export function toSort(sort: string): SortPayload {
  return { field: sort.replace(/^-/, ""), order: sort.startsWith("-") ? "DESC" : "ASC" };
}

export async function listPage(
  table: Table,
  { filter, sort, page, perPage }: Listing & { page: number; perPage: number },
  signal: AbortSignal | undefined,
): Promise<Page> {
  const params = { filter, sort: toSort(sort ?? "id"), pagination: { page, perPage } };
  const { data, total, pageInfo } = await table.ask<RaRecord[]>("getList", params, signal);
  if (!Array.isArray(data)) throw new Error("`getList` must resolve to { data }, with an array");
  // `Content-Range: 0-9/*` gives NaN, and some providers give a count as text.
  const count = Number.isInteger(Number(total ?? NaN)) ? Number(total) : undefined;
  const isShortOfCount = count === undefined || (page - 1) * perPage + data.length < count;
  const hasMore = pageInfo?.hasNextPage ?? (data.length > 0 && isShortOfCount);
  return { items: data, total: count, hasMore };
}

/** Every record that the provider gives for a filter. With `hasMore`, some are missing. */
export async function listAll(
  table: Table,
  listing: Listing,
  signal: AbortSignal,
): Promise<{ items: RaRecord[]; hasMore: boolean }> {
  const first = await listPage(table, { ...listing, page: 1, perPage: PAGE }, signal);
  // The server may cap a page, so its first answer sets the size.
  const perPage = first.items.length;
  const most = perPage && Math.min(MAX_REQUESTS, Math.ceil(MAX_RECORDS / perPage));
  const fetchPage = (page: number): Promise<Page> =>
    listPage(table, { ...listing, page, perPage }, signal);

  const pages = [first];
  if (first.total === undefined) {
    while (pages.at(-1)?.hasMore && pages.length < most)
      pages.push(await fetchPage(pages.length + 1));
  } else if (perPage > 0) {
    const length = Math.min(most, Math.ceil(first.total / perPage)) - 1;
    const numbers = Array.from({ length }, (_, index) => index + 2);
    pages.push(...(await mapRequests(numbers, fetchPage)));
  }
  const all = pages.flatMap(({ items }) => items);
  const items = [...new Map(all.map((record) => [String(record.id), record])).values()];
  const isWhole =
    first.total === undefined
      ? !pages.at(-1)?.hasMore && items.length === all.length
      : pages.every(({ total }) => total === items.length);
  return { items, hasMore: !isWhole };
}
