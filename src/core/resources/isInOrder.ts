import { compareRanks, compareTexts, type Rank } from "../query/values.js";

type Compare = (a: string, b: string) => number;

// Databases order texts in other ways than a query does. Those must do for a list that is too long to scan.
const COLLATIONS: Compare[] = [
  new Intl.Collator("en", { numeric: true, sensitivity: "base" }).compare,
  new Intl.Collator("en", { sensitivity: "base" }).compare,
  (a, b) => (a < b ? -1 : a > b ? 1 : 0),
];

export function isInOrder(ranks: readonly Rank[], direction: 1 | -1, isTooLong: boolean): boolean {
  return (isTooLong ? COLLATIONS : [compareTexts]).some((compare) =>
    ranks.slice(1).every((next, index) => {
      const rank = ranks[index];
      return typeof rank === "string" && typeof next === "string"
        ? compare(rank, next) * direction <= 0
        : compareRanks(rank, next, direction) <= 0;
    }),
  );
}
