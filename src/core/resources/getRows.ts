import type { RecordInfo } from "../actions/listing.types.js";
import { createCopier } from "../records/copier.js";
import { type FullRecord, projector } from "../records/find.js";
import { asking, idOfItem, rowOfItem } from "./items.js";
import type { Resource } from "./resource.js";

// The rows of one `many` call, at the default limit, go in one request.
const IDS_PER_REQUEST = 500;

export interface Fetched {
  /** As `get` gave it. */
  item: unknown;
  /** A copy, made when the answer arrived. It is not masked. */
  row: RecordInfo;
}

/**
 * The records that the server has with these ids, in the order of `ids`. An answer is matched by
 * the item's own id, never by its position. It sets no timer: the call's deadlines bound it.
 */
export function getRows(
  resource: Resource,
  ids: readonly string[],
  signal: AbortSignal,
): Promise<Map<string, FullRecord>> {
  const unique = [...new Set(ids)];
  const found = new Map<string, FullRecord>();
  const copy = createCopier();

  async function request(batch: string[]): Promise<void> {
    const asked = new Set(batch);
    const items: unknown = await resource.get(batch, { signal });
    if (!Array.isArray(items)) throw new Error("it must resolve to an array of items");
    let stray: string | undefined;
    for (const item of items) {
      // A batch loader answers with `null` in the place of a missing record.
      if (item === null || item === undefined) continue;
      const id = idOfItem(resource, item);
      if (!asked.has(id)) {
        stray = id;
        continue;
      }
      if (found.has(id)) throw new Error(`it returned more than one item with the id "${id}"`);
      found.set(id, {
        item,
        row: rowOfItem(resource, id, item, copy),
        project: projector(resource.fields, item),
      });
    }
    // It may be the answer to another request, which does not show that a record is gone.
    const missing = stray === undefined ? undefined : batch.find((id) => !found.has(id));
    if (missing !== undefined)
      throw new Error(`it was asked for "${missing}", and returned "${stray}"`);
  }

  return asking(resource, "get", async () => {
    const batches = Array.from({ length: Math.ceil(unique.length / IDS_PER_REQUEST) }, (_, i) =>
      unique.slice(i * IDS_PER_REQUEST, (i + 1) * IDS_PER_REQUEST),
    );
    await Promise.all(batches.map(request));
    return new Map(
      unique.filter((id) => found.has(id)).map((id) => [id, found.get(id) as FullRecord]),
    );
  });
}
