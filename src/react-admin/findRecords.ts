// The `find` of a resource. react-admin leaves the meaning of a filter to each provider, so none is
// relied on before the provider has shown that it understands it.
import type { RaRecord } from "ra-core";
import { containsText } from "../core/host.js";
import type { ResourceOptions } from "../core/index.js";
import { denial, readAccess } from "./access.js";
import { type Filter, listAll, listPage } from "./listRecords.js";
import { labelOf, listedFields } from "./options.js";
import { rethrowIfFinal, type Table } from "./Table.js";

type Find = NonNullable<ResourceOptions<RaRecord>["find"]>;
type Found = Awaited<ReturnType<typeof listAll>>;

const NO_SUCH_TEXT = "zqxjkvwzqxjkvw";
const MAX_WORDS_TRIED = 4;

export function createFind(table: Table): Find {
  /** The pages of one read share one download. */
  const downloads = new WeakMap<AbortSignal, Map<string, Promise<Found>>>();
  let canSearch: boolean | undefined;

  return async ({ query, sort, offset, limit }, { signal }) => {
    const { mayList, readable } = await readAccess(table.app.auth, table.name);
    if (!mayList) throw new Error(denial("list", table.name));
    if (query) canSearch ??= await understandsSearch(table, signal);
    const filter: Filter = query && canSearch ? { q: query } : {};
    const text = canSearch ? undefined : query;

    if (!readable && !text) {
      const page = { filter, sort, page: offset / limit + 1, perPage: limit };
      const { items, total, hasMore } = await listPage(table, page, signal);
      return (total === undefined ? { items, hasMore } : { items, total }) as never;
    }

    // The server's pages and total count records that are left out here.
    async function download(): Promise<Found> {
      const { items, hasMore } = await listAll(table, { filter, sort }, signal);
      const matches = text ? items.filter((record) => mentions(table, record, text)) : items;
      return { items: (await readable?.(matches)) ?? matches, hasMore };
    }
    const known = downloads.get(signal) ?? new Map<string, Promise<Found>>();
    const key = JSON.stringify([filter, text, sort]);
    downloads.set(signal, known.set(key, known.get(key) ?? download()));
    const { items: all, hasMore } = await (known.get(key) as Promise<Found>);
    const items = all.slice(offset, offset + limit);
    return (hasMore ? { items, hasMore } : { items, total: all.length }) as never;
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
  const texts = sample ? [labelOf(table.options)?.(sample), ...valuesOf(table, sample)] : [];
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

function mentions(table: Table, record: RaRecord, text: string): boolean {
  const values = [record.id, labelOf(table.options)?.(record) ?? null, ...valuesOf(table, record)];
  return values.some((value) => containsText(value, text.toLowerCase()));
}

function valuesOf({ options }: Table, record: RaRecord): unknown[] {
  return Object.values(listedFields(options, record));
}
