import { copyJson } from "../json/copyJson.js";
import { numberIn } from "../query/values.js";
import { createCopier } from "../records/copier.js";
import { getOrCreate } from "../records/getOrCreate.js";
import { asking, type Fetched, idOfItem, rowOfItem } from "./items.js";
import type { FindRequest, Reading } from "./resource.js";
import { sixAtATime } from "./sixAtATime.js";

/** Even for a count or a single row, this many are fetched to check the answer. */
export const PAGE = 100;

export type Search = Partial<Pick<FindRequest, "query" | "where" | "sort">>;

export interface FoundPage {
  offset: number;
  records: Fetched[];
  /** A server that does not count shows its total only with its last page. */
  total: number | undefined;
  hasMore: boolean;
}

const firstPages = new WeakMap<Reading, Map<string, Promise<FoundPage>>>();

/** One read asks for the same first page only once. */
export function firstPage(reading: Reading, search: Search, limit = PAGE): Promise<FoundPage> {
  const known = getOrCreate(firstPages, reading, () => new Map<string, Promise<FoundPage>>());
  const key = JSON.stringify([search.query, search.where ?? [], search.sort]);
  return getOrCreate(known, key + limit, async () => {
    // A longer page would bring the same records, if the usual one has ended the list.
    const usual = limit > PAGE && (await known.get(key + PAGE)?.catch(() => undefined));
    const isWhole = usual && !usual.hasMore && usual.records.length < PAGE;
    return isWhole ? usual : findPage(reading, search, 0, limit);
  });
}

/** The pages at `offsets`, in that order, up to the one that ends the list. */
export async function findPages(
  reading: Reading,
  search: Search,
  offsets: readonly number[],
  limit: number,
): Promise<FoundPage[]> {
  const asked: Promise<FoundPage>[] = [];
  let hasEnded = false;
  await sixAtATime(offsets, async (offset) => {
    if (hasEnded) return;
    const page = findPage(reading, search, offset, limit);
    asked.push(page);
    if (await page.then(isLast, () => true)) hasEnded = true;
  });

  // Without a total, some requests go past the end, and a server may reject those.
  const pages: FoundPage[] = [];
  for (const page of asked) {
    pages.push(await page);
    if (isLast(await page)) break;
  }
  return pages;
}

function isLast({ records, hasMore }: FoundPage): boolean {
  return records.length === 0 || !hasMore;
}

/** One request to `find`. Only the form of the answer is checked here. */
function findPage(
  { resource, signal }: Reading,
  { query, where = [], sort }: Search,
  offset: number,
  limit: number,
): Promise<FoundPage> {
  return asking(resource, "find", async () => {
    signal.throwIfAborted();
    const request = copyJson({ query, where, sort, offset, limit });
    const answer: { items?: unknown; total?: number | undefined; hasMore?: unknown } =
      (await resource.find?.(request, { signal })) ?? {};
    const { items, hasMore } = answer;
    // A count from a header or from SQL often arrives as text.
    const count = numberIn(answer.total) ?? NaN;
    const isCounted = Number.isInteger(count) && count >= 0;
    if (!Array.isArray(items) || !(isCounted || typeof hasMore === "boolean")) {
      throw new Error(
        "it must resolve to { items, total }, with an array and a count, or to { items, hasMore }",
      );
    }
    const copy = createCopier();
    const records = items.map((item: unknown) => ({
      item,
      row: rowOfItem(resource, idOfItem(resource, item), item, copy),
    }));
    const end = offset + records.length;
    // A total that `hasMore` contradicts is only a guess.
    return isCounted && (hasMore ?? end < count) === end < count
      ? { offset, records, total: count, hasMore: end < count }
      : { offset, records, total: hasMore ? undefined : end, hasMore: Boolean(hasMore) };
  });
}
