import type { Registry } from "../actions/registry.js";
import { toJson } from "../json/toJson.js";
import type { Exposed } from "../records/exposed.js";
import { getOrCreate } from "../records/getOrCreate.js";
import { listRecords, recordIds } from "../records/list.js";
import { captureSlices } from "../records/slice.js";
import { captureState } from "../records/state.js";
import { normalize } from "./encodings.js";

export type Page = Exposed & { registry: Registry };

/** The texts by which the page names things. */
export function namesOn(page: Page): { descriptions: string[]; ids: string[] } {
  const descriptions = new Set<string | undefined>();
  const ids = new Set<string | undefined>(recordIds(page, undefined));
  for (const owners of page.registry.actions.values()) {
    for (const [row, { declared }] of owners) {
      descriptions.add(declared.desc).add(declared.expect?.desc);
      ids.add(row);
    }
  }
  const listOf = (texts: typeof ids): string[] =>
    [...texts].filter((text) => text !== undefined).map(normalize);
  return { descriptions: listOf(descriptions), ids: listOf(ids) };
}

/** How often the page's records and state hold each text, number and key, by the name that it stands under. */
export type Census = Map<string | undefined, Map<string | number, number>>;

export function valuesOn(page: Exposed): Census {
  const census: Census = new Map();
  const shown = [listRecords([...captureSlices(page).values()]), captureState(page).values];
  toJson(shown, Infinity, (leaf, key) => {
    const counts = getOrCreate(census, key, () => new Map<string | number, number>());
    counts.set(leaf, (counts.get(leaf) ?? 0) + 1);
    return leaf;
  });
  return census;
}
