import type { RecordInfo } from "../actions/listing.types.js";
import { createCopier } from "../records/copier.js";
import { getRows } from "./getRows.js";
import { asking, idOfItem, rowOfItem } from "./items.js";
import type { Resource } from "./resource.js";

/** For a picker: the record whose id is `text`, then the first that `find` matches. Not masked. */
export async function searchRows(
  resource: Resource,
  text: string,
  limit: number,
  signal: AbortSignal,
): Promise<{ rows: RecordInfo[]; total: number }> {
  const request = { query: text || undefined, where: [], sort: undefined, offset: 0, limit };
  const byId = getRows(resource, text ? [text] : [], signal);
  const [exact, found] = await Promise.all([
    // A server may reject a word that is not shaped like an id.
    resource.find ? byId.catch(() => undefined) : byId,
    asking(resource, "find", async () => {
      const { items = [], total = 0 } = (await resource.find?.(request, { signal })) ?? {};
      const copy = createCopier();
      const rows = items
        .slice(0, limit)
        .map((item) => rowOfItem(resource, idOfItem(resource, item), item, copy));
      return { rows, total };
    }),
  ]);
  const first = exact?.get(text)?.row;
  return { ...found, rows: first ? [first, ...found.rows] : found.rows };
}
