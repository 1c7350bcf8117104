import type { Json } from "../../../machines/json.js";
import { momentOf } from "./dates.js";
import { compareRanks, isFormatted, numberIn, type Rank, rankOf, refusalOf } from "./values.js";

/** What a field's cells are sorted by. It throws if their order is not known. */
export function ranksOf(cells: Json[], field: string): Rank[] {
  const ranks = cells.map(rankOf);
  const hasDates = cells.some(
    (it, i) => typeof ranks[i] === "number" && numberIn(it) === undefined,
  );
  const doubtful: Json[] = [];
  let texts = 0;
  cells.forEach((cell, i) => {
    let isKnown = cell === null || typeof cell !== "object";
    if (typeof ranks[i] === "string") {
      isKnown = !isFormatted(cell);
      if (isKnown) texts++;
    } else if (hasDates && numberIn(cell) !== undefined) {
      const instant = momentOf(cell)?.instant;
      isKnown = instant !== undefined;
      ranks[i] = instant ?? ranks[i];
    }
    if (!isKnown) doubtful.push(cell);
  });
  // One title such as "100%" does not stop a list of titles from being sorted.
  if (doubtful.length === 0 || texts > doubtful.length) return ranks;
  const problem =
    "has no known order. Only plain numbers, ISO dates and plain text sort, each with its own kind";
  throw refusalOf("sort", field, doubtful[0] as Json, problem);
}

/** The first `count` items in order, without sorting the rest. Equal items keep their order. */
export function firstInOrder<Item>(
  items: readonly Item[],
  count: number,
  ranks: readonly Rank[],
  direction: 1 | -1,
): Item[] {
  const best: { item: Item; rank: Rank }[] = [];
  let last: (typeof best)[number] | undefined;

  function trim(): void {
    best.sort((a, b) => compareRanks(a.rank, b.rank, direction)).splice(count);
    last = best.at(-1);
  }

  if (count === 0) return [];
  for (let i = 0; i < items.length; i++) {
    const rank = ranks[i];
    if (last && compareRanks(rank, last.rank, direction) >= 0) continue;
    if (best.push({ item: items[i] as Item, rank }) >= 2 * count) trim();
  }
  trim();
  return best.map(({ item }) => item);
}
