// The `find` of a resource. react-admin leaves the meaning of a filter to each provider, so it is sent
// only the commonest spellings, which the core tries on known records before it relies on them.
import type { RaRecord } from "ra-core";
import type { ResourceOptions } from "../core/index.js";
import { denial, readAccess } from "./access.js";
import { findDetailFields } from "./detailFields.js";
import { filterFor } from "./filters.js";
import { type Filter, listAll, listPage } from "./listRecords.js";
import { labelOf, listedFields } from "./options.js";
import { rethrowIfFinal, type Table } from "./Table.js";

type Find = NonNullable<ResourceOptions<RaRecord>["find"]>;

/** These are spelt `status`, `total_gte` and `total_lte`. */
export const COMMON_OPERATORS = ["eq", "gte", "lte"] as const;

const NO_SUCH_TEXT = "zqxjkvwzqxjkvw";
const MAX_WORDS_TRIED = 4;

export function createFind(table: Table): Find {
  const answers = new WeakMap<AbortSignal, Map<string, Promise<unknown>>>();
  let canSearch: boolean | undefined;

  /** Several requests of one read may come to the same for the provider, which is then asked once. */
  function once<Answer extends { items: RaRecord[] }>(
    request: object,
    signal: AbortSignal,
    ask: () => Promise<Answer>,
  ): Promise<Answer> {
    const known = answers.get(signal) ?? new Map<string, Promise<unknown>>();
    const key = JSON.stringify(request);
    const answer =
      known.get(key) ??
      ask().then(async (it) => (await findDetailFields(table, it.items, signal), it));
    answers.set(signal, known.set(key, answer));
    return answer as Promise<Answer>;
  }

  return async ({ query, where, sort, offset, limit }, { signal }) => {
    const { mayList, readable } = await readAccess(table.app.auth, table.name);
    if (!mayList) throw new Error(denial("list", table.name));
    if (query) canSearch ??= await understandsSearch(table, signal);
    // The core sees that a search changed nothing, and then searches the listed fields itself.
    const filter = filterFor(where, canSearch ? query : undefined);
    // Two conditions may need the same key, and the total then counts too many.
    const isExact = Object.keys(filterFor(where)).length === where.length;

    if (!readable) {
      const page = { filter, sort, page: offset / limit + 1, perPage: limit };
      const { items, total, hasMore } = await once(page, signal, () =>
        listPage(table, page, signal),
      );
      return total === undefined || !isExact ? { items, hasMore } : { items, total };
    }

    // The server's pages and total count records that the person may not see.
    const { items: all, hasMore } = await once({ filter, sort }, signal, async () => {
      const found = await listAll(table, { filter, sort }, signal);
      return { ...found, items: await readable(found.items) };
    });
    const items = all.slice(offset, offset + limit);
    return hasMore ? { items, hasMore } : { items, total: all.length };
  };
}

/**
 * `q` is only a custom. A provider that does not know it gives every record, none, or an error. It
 * gives `undefined` if the records have no word to try.
 */
async function understandsSearch(table: Table, signal: AbortSignal): Promise<boolean | undefined> {
  const firstOf = async (filter: Filter): Promise<RaRecord | undefined> =>
    (await listPage(table, { filter, page: 1, perPage: 1 }, signal)).items[0];
  const sample = await firstOf({});
  const texts = sample
    ? [labelOf(table.options)?.(sample), ...Object.values(listedFields(table.options, sample))]
    : [];
  const words = texts.flatMap((it) => (typeof it === "string" && /\p{L}{2,}/u.exec(it)?.[0]) || []);
  if (words.length === 0) return undefined;
  try {
    if (await firstOf({ q: NO_SUCH_TEXT })) return false;
    for (const q of [...new Set(words)].slice(0, MAX_WORDS_TRIED))
      if (await firstOf({ q })) return true;
    return false;
  } catch (thrown) {
    rethrowIfFinal(thrown, signal);
    return undefined;
  }
}
