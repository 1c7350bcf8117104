import type { RecordInfo } from "../actions/listing.types.js";
import { createCopier } from "./copier.js";
import type { Exposed } from "./exposed.js";
import { copyFields } from "./fields.js";
import { INEXACT, isInexact } from "./keys.js";
import { sourcesOf } from "./list.js";
import { labelOf } from "./slice.js";
import { idReader, type RecordSource, typed } from "./source.js";

/** A record, with what the app's own callbacks may need of it. None of it is masked. */
export interface FullRecord {
  row: RecordInfo;
  /** As the app holds it, with the fields that it does not expose. */
  item: unknown;
  /** What `fields` returns for the item, uncopied, or would return once it has these changes. */
  project: (changes?: object) => Record<string, unknown>;
}

export function projector(fields: (item: unknown) => object, item: unknown): FullRecord["project"] {
  return (changes) => ({ ...fields(changes ? { ...(item as object), ...changes } : item) });
}

export function findRecord(page: Exposed, id: string, type?: string): RecordInfo | undefined {
  return findFullRecord(page, id, type)?.row;
}

/**
 * One record as it is now. It throws if `fields` does, so that an unreadable record is not taken
 * for a deleted one, and if the id alone does not say which record is meant.
 */
export function findFullRecord(page: Exposed, id: string, type?: string): FullRecord | undefined {
  const byType = new Map<string | undefined, FullRecord & { size: number }>();
  const copy = createCopier();
  let unreadable: { thrown: unknown } | undefined;
  for (const source of sourcesOf(page, type)) {
    const { options } = source;
    try {
      const item = findItem(source, id);
      if (item === undefined) continue;
      const known = byType.get(options.type);
      const own = copyFields(options.fields(item), (value, name) => copy(value, name).json);
      const project = projector(options.fields, item);
      // Of several sources, the longest is the list, and the others are details or copies of it.
      const size = source.items()?.length ?? 0;
      const main = known && known.size >= size ? known : { item, project, size };
      byType.set(options.type, {
        ...main,
        row: {
          ...typed(options.type),
          id,
          ...labelOf(options.label, item),
          ...known?.row,
          fields: { ...known?.row.fields, ...own },
        },
        project: (changes) => ({
          ...known?.project(changes),
          ...project(changes),
          ...main.project(changes),
        }),
      });
    } catch (thrown) {
      unreadable = { thrown };
    }
  }
  if (unreadable && byType.size === 0) throw unreadable.thrown;
  if (byType.size < 2 || byType.has(undefined))
    return byType.get(undefined) ?? byType.values().next().value;
  throw sharedId(byType.keys());
}

export function sharedId(types: Iterable<string | undefined>): Error {
  return new Error(
    `records of the types "${[...types].join('" and "')}" share this id. Name the type`,
  );
}

export function findItem({ items, options, last }: RecordSource, id: string): unknown {
  const list = items() ?? [];
  const idOf = idReader(options);
  // A rounded id may belong to the record that is meant or to its neighbour.
  if (isInexact(+id) && list.some((item) => idOf(item) === +id)) {
    throw new Error(`the id ${+id} ${INEXACT}`);
  }
  const likely = list[last?.keys.index.get(id) ?? -1];
  if (likely !== undefined && String(idOf(likely)) === id) return likely;
  return list.find((item) => String(idOf(item)) === id);
}
