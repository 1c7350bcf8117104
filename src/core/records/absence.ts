import { sameJson } from "../json/compare.js";
import type { Page } from "../page.js";
import { sourcesOf } from "./list.js";
import { type Slices, viewOf, WHOLE } from "./slice.js";

/**
 * Why a record that cannot be found may exist all the same. Without this, `!record(id)` would take
 * a refetch, a page change or a route change for a deletion.
 */
export function whyOutOfSight(
  page: Page,
  before: Slices,
  id: string,
  type?: string,
): string | undefined {
  const held = [...before].filter(
    ([, slice]) => (type ?? slice.type) === slice.type && slice.keys.index.has(id),
  );
  const sources = sourcesOf(page, type ?? held[0]?.[1].type);
  const holders = held.filter(([source]) => page.records.has(source));
  const asked = holders.length > 0 ? holders.map(([source]) => source) : sources;
  if (asked.some(({ items }) => !items())) return "is being loaded";
  if (held.length === 0) return undefined;

  const wouldShowIt =
    holders.length > 0
      ? holders.some(([{ options }, slice]) => sameJson(viewOf(options), slice.view))
      : sources.some(({ options }) => viewOf(options) === WHOLE);
  return wouldShowIt ? undefined : "is out of view, which does not show that it is gone";
}
