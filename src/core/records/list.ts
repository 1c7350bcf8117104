import type { RecordInfo, ViewInfo } from "../actions/listing.types.js";
import { messageOf } from "../json/text.js";
import type { Exposed } from "./exposed.js";
import { getOrCreate } from "./getOrCreate.js";
import { idOfKey, NO_KEYS, readKeys } from "./keys.js";
import { labelOf, type Slice, WHOLE } from "./slice.js";
import { idReader, nameOf, type RecordSource, typed } from "./source.js";

/** Every exposed record once, with the fields of all its sources merged. */
export function listRecords(slices: readonly Slice[]): RecordInfo[] {
  const records: RecordInfo[] = [];
  const byType = new Map<string | undefined, Map<string, RecordInfo>>();
  for (const { type, keys, rows, items, label } of slices) {
    const byKey = getOrCreate(byType, type, () => new Map<string, RecordInfo>());
    keys.list.forEach((key, i) => {
      const record = getOrCreate(byKey, key, () => {
        const first = { ...typed(type), id: idOfKey(key), ...labelOf(label, items[i]), fields: {} };
        records.push(first);
        return first;
      });
      record.fields = { ...record.fields, ...rows[i] };
    });
  }
  return records;
}

export function listViews(slices: readonly Slice[]): ViewInfo[] {
  return slices
    .filter(({ view, total }) => view !== undefined && (view !== WHOLE || total !== undefined))
    .map(({ type, view = null, rows, total }) => ({
      ...typed(type),
      view,
      loaded: rows.length,
      ...(total !== undefined && { total }),
    }));
}

/** The ids of the exposed records, without calling `fields`. */
export function recordIds(page: Exposed, type: string | undefined): readonly string[] {
  const lists = sourcesOf(page, type).map(({ items, options, last }) => {
    try {
      const keys = readKeys(items() ?? [], idReader(options), last?.keys ?? NO_KEYS);
      return keys.problem ? [...new Set(keys.list.map(idOfKey))] : keys.list;
    } catch (thrown) {
      page.reportOnce(`${nameOf(options)}: they could not be read (${messageOf(thrown)}).`, thrown);
      return [];
    }
  });
  return lists.length > 1 ? [...new Set(lists.flat())] : (lists[0] ?? []);
}

/** Each type that the page has loaded, or can fetch. `undefined` stands for untyped records. */
export function typesOf({
  records,
  resources,
}: Pick<Exposed, "records"> & { resources: ReadonlyMap<string, unknown> }): (string | undefined)[] {
  return [...new Set([...[...records].map(({ options }) => options.type), ...resources.keys()])];
}

export function sourcesOf(page: Exposed, type: string | undefined): RecordSource[] {
  return [...page.records].filter(({ options }) => type === undefined || options.type === type);
}

/** Rows of a type that is on a server are all of it only if their list gives a total and no view. */
export function isPartOfResource(
  resources: ReadonlyMap<string | undefined, unknown>,
  type: string | undefined,
  slices: readonly Slice[],
): boolean {
  return resources.has(type) && !slices.some((it) => it.view === WHOLE && it.total !== undefined);
}
