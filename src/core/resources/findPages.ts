import { copyJson } from "../json/copyJson.js";
import { numberIn } from "../query/values.js";
import { createCopier } from "../records/copier.js";
import type { Fetched } from "./getRows.js";
import { asking, idOfItem, rowOfItem } from "./items.js";
import type { FindRequest, Reading } from "./resource.js";

// What a browser sends to one host at a time over HTTP/1.1.
const REQUESTS_AT_ONCE = 6;

export type Search = Pick<FindRequest, "query" | "where" | "sort">;

export interface FoundPage {
  offset: number;
  records: Fetched[];
  total: number;
}

/** One request to `find`. Only the form of the answer is checked here. */
export function findPage({ resource, signal }: Reading, request: FindRequest): Promise<FoundPage> {
  return asking(resource, "find", async () => {
    const answer = await resource.find?.(copyJson(request), { signal });
    const items: unknown = answer?.items;
    // A count from a header or from SQL often arrives as text.
    const total = numberIn(answer?.total) ?? NaN;
    if (!Array.isArray(items) || !Number.isInteger(total) || total < 0) {
      throw new Error("it must resolve to { items, total }, with an array and a count");
    }
    const copy = createCopier();
    const records = items.map((item: unknown) => ({
      item,
      row: rowOfItem(resource, idOfItem(resource, item), item, copy),
    }));
    return { offset: request.offset, records, total };
  });
}

/** The pages at `offsets`, in that order. After an empty page, no more are asked for. */
export async function findPages(
  reading: Reading,
  search: Search,
  offsets: readonly number[],
  limit: number,
): Promise<FoundPage[]> {
  const pages: FoundPage[] = [];
  const waiting = offsets.entries();
  let hasEnded = false;

  async function work(): Promise<void> {
    for (const [index, offset] of waiting) {
      reading.signal.throwIfAborted();
      const page = await findPage(reading, { ...search, offset, limit });
      pages[index] = page;
      hasEnded ||= page.records.length === 0;
      if (hasEnded) return;
    }
  }
  await Promise.all(Array.from({ length: REQUESTS_AT_ONCE }, work));
  return pages;
}
