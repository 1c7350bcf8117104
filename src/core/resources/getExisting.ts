// Many a `get` rejects if one of its ids is missing, or gives only the first page of its answer.
// Neither a failure nor a short answer may be taken for a deletion.
import { isObject } from "../json/compare.js";
import { createSecrets } from "../secrets/secrets.js";
import { firstPage } from "./findPages.js";
import { idOfItem } from "./items.js";
import type { Resource } from "./resource.js";
import { findCandidates, planSearch } from "./search.js";
import { sixAtATime } from "./sixAtATime.js";

const SHORTEST_PAGE = 10;

/** The items that `get` has for these ids. */
export async function getExisting(
  resource: Resource,
  ids: string[],
  signal: AbortSignal,
): Promise<unknown[]> {
  async function get(wanted: string[]): Promise<unknown[]> {
    const answer: unknown = await resource.get(wanted, { signal });
    if (!Array.isArray(answer)) throw new TypeError("it must resolve to an array of items");
    // A batch loader answers with `null` in the place of a missing record.
    const items = (answer as unknown[]).filter((item) => item !== null && item !== undefined);
    if (answer.length < SHORTEST_PAGE || answer.length >= wanted.length) return items;
    const given = new Set(items.map((item) => idOfItem(resource, item)));
    const rest = wanted.filter((id) => !given.has(id));
    return rest.length < wanted.length ? [...items, ...(await get(rest))] : items;
  }

  try {
    return await get(ids);
  } catch (thrown) {
    const meaning = meaningOf(thrown);
    if (signal.aborted || meaning === "failed") throw thrown;
    const listed = await listedIds(resource, ids, meaning, signal).catch(() => undefined);
    if (!listed || ids.every((id) => listed.has(id))) throw thrown;

    // That `get` answers for a record that exists shows that it is not failing for every id.
    const present = ids.filter((id) => listed.has(id));
    const control = present.length > 0 ? present : [...listed].slice(-1);
    const answer = control.length > 0 ? await getExisting(resource, control, signal) : [];
    const items = control === present ? answer : [];

    // `find` may leave out records that exist, such as archived ones.
    async function confirm(id: string): Promise<void> {
      signal.throwIfAborted();
      try {
        items.push(...(await get([id])));
      } catch (again) {
        if (meaningOf(again) !== meaning) throw again;
      }
    }
    await sixAtATime(
      ids.filter((id) => !listed.has(id)),
      confirm,
    );
    return items;
  }
}

/** An error without a status may mean either. A `TypeError` is how `fetch` says that it failed. */
function meaningOf(thrown: unknown): "missing" | "failed" | "unknown" {
  type Http = { status?: unknown; statusCode?: unknown; response?: Http };
  const error: Http = isObject(thrown) ? thrown : {};
  const status = error.status ?? error.statusCode ?? error.response?.status;
  if (status === 404 || status === 410) return "missing";
  const isOfPlatform = thrown instanceof TypeError || thrown instanceof DOMException;
  return status !== undefined || isOfPlatform ? "failed" : "unknown";
}

/**
 * Some ids that `find` lists. For an error whose meaning is unknown, they include all of `ids` that
 * it has. It gives `undefined` if that cannot be known.
 */
async function listedIds(
  resource: Resource,
  ids: string[],
  meaning: "missing" | "unknown",
  signal: AbortSignal,
): Promise<Set<string> | undefined> {
  if (!resource.find) return meaning === "missing" ? new Set() : undefined;
  // Only ids are read, and none of them is shown.
  const reading = { resource, secrets: createSecrets(), signal };
  const listed = new Set((await firstPage(reading, {})).records.map(({ row }) => row.id));
  if (meaning === "missing") return listed;

  const [only = "", second] = ids;
  const filter =
    second === undefined ? { op: "eq" as const, value: only } : { op: "in" as const, value: ids };
  const plan = await planSearch(reading, { where: [{ field: "id", ...filter }] });
  const { rows, partial } = await findCandidates(reading, plan);
  return partial ? undefined : new Set([...listed, ...rows.map(({ id }) => id)]);
}
