import { createCopier } from "../records/copier.js";
import { type FullRecord, projector } from "../records/find.js";
import { getExisting } from "./getExisting.js";
import { asking, idOfItem, rowOfItem } from "./items.js";
import type { Resource } from "./resource.js";
import { sixAtATime } from "./sixAtATime.js";

// The rows of one `many` call, at the default limit, go in one request.
const IDS_PER_REQUEST = 500;
// Ids often travel in the URL, and many servers refuse one of 8 kB. This is 100 UUIDs.
const LENGTH_PER_REQUEST = 4_000;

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
    const items = await getExisting(resource, batch, signal);
    let stray: string | undefined;
    for (const item of items) {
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
    await sixAtATime(batchesOf(unique), request);
    return new Map(
      unique.filter((id) => found.has(id)).map((id) => [id, found.get(id) as FullRecord]),
    );
  });
}

function batchesOf(ids: readonly string[]): string[][] {
  const batches: string[][] = [];
  let room = 0;
  for (const id of ids) {
    const length = `${new URLSearchParams({ id })}&`.length;
    if (length > room || batches.at(-1)?.length === IDS_PER_REQUEST) {
      batches.push([]);
      room = LENGTH_PER_REQUEST;
    }
    batches.at(-1)?.push(id);
    room -= length;
  }
  return batches;
}
