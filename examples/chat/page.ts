import type { RecordInfo } from "surehand";

export const PAGE_BLOCK = /<(page_data|page_changes)>([^<]*)<\/\1>$/;

interface Page {
  records: RecordInfo[];
  unavailable: { action: string; reason: string }[];
  undone: { callId: string }[];
}

/** A new list, `null` for none, or edits to the earlier list. */
type ListChange<Entry> =
  | Entry[]
  | null
  | { added?: (Entry & { at: number })[]; updated?: Entry[]; removed?: Entry[] };
type Changes = { [Section in keyof Page]?: ListChange<Page[Section][number]> };

/** The page as it is now: the overview, with each later change applied. The script needs no fields. */
export function readPage(messagesAndResults: unknown[]): Page {
  let page: Page = { records: [], unavailable: [], undone: [] };
  for (const carrier of messagesAndResults) {
    const { page_data: overview, page_changes: changes } = blocksIn(carrier);
    if (overview) page = { records: [], unavailable: [], undone: [], ...overview };
    page = {
      records: edit(page.records, changes?.records, "id"),
      unavailable: edit(page.unavailable, changes?.unavailable, "action"),
      undone: edit(page.undone, changes?.undone, "callId"),
    };
  }
  return page;
}

function blocksIn(carrier: unknown): { page_data?: Partial<Page>; page_changes?: Changes } {
  if (typeof carrier !== "string") return carrier ?? {};
  const [, name, json] = PAGE_BLOCK.exec(carrier) ?? [];
  return name && json ? { [name]: JSON.parse(json) as unknown } : {};
}

function edit<Entry>(
  list: Entry[],
  change: ListChange<Entry> | undefined,
  id: keyof Entry,
): Entry[] {
  if (change === undefined) return list;
  if (change === null || Array.isArray(change)) return change ?? [];
  const { added = [], updated = [], removed = [] } = change;
  const edited = list
    .filter((entry) => !removed.some((it) => it[id] === entry[id]))
    .map((entry) => ({ ...entry, ...updated.find((it) => it[id] === entry[id]) }));
  for (const entry of added) edited.splice(entry.at, 0, entry);
  return edited;
}
