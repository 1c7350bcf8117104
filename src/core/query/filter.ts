import type { Json } from "../../../machines/json.js";
import type { Condition, Dataset, Query, Scalar } from "./query.js";
import { compareTexts, containsText, numberIn } from "./values.js";

type Test = (cell: Json) => boolean;

export const DAY = /^\d{4}-\d\d-\d\d$/;
export const TIMESTAMP = /^\d{4}-\d\d-\d\d[T ]\d\d:/;

/** The positions of the records that `ids`, `where`, `any` and `query` all accept. */
export function findMatches(
  records: Dataset,
  { ids, where = [], any = [], query }: Query,
): number[] {
  function meets(condition: Condition): (position: number) => boolean {
    const [cellAt, test] = [records.column(condition.field), testOf(condition)];
    return (position) => test(cellAt(position));
  }
  const [tests, alternatives] = [where.map(meets), any.map(meets)];
  if (any.length > 0) tests.push((position) => alternatives.some((test) => test(position)));
  if (ids) {
    const [idAt, wanted] = [records.column("id"), new Set<Json>(ids)];
    tests.unshift((position) => wanted.has(idAt(position)));
  }
  if (query) {
    const needle = query.toLowerCase();
    tests.push((position) => containsText(records.valuesAt(position), needle));
  }

  const passes = tests.reduce(
    (earlier, test) => (position) => earlier(position) && test(position),
    () => true,
  );
  const matches: number[] = [];
  for (let position = 0; position < records.size; position++) {
    if (passes(position)) matches.push(position);
  }
  return matches;
}

function testOf({ op, value }: Condition): Test {
  if (op === "in") return isOneOf(value);
  if (op === "contains") {
    const needle = String(value).toLowerCase();
    return (cell) => containsText(cell, needle);
  }
  if (op === "eq" || op === "ne") {
    const isEqual = isOneOf([value]);
    return op === "eq" ? isEqual : (cell) => !isEqual(cell);
  }
  const distance = distanceFrom(value);
  const tests: Record<typeof op, Test> = {
    lt: (cell) => distance(cell) < 0,
    lte: (cell) => distance(cell) <= 0,
    gt: (cell) => distance(cell) > 0,
    gte: (cell) => distance(cell) >= 0,
  };
  return tests[op];
}

/** Two texts must be the same text, so that the postcode "01234" is not "1234". */
function isOneOf(values: readonly Scalar[]): Test {
  const texts = new Set(values.map(String));
  const numbers = new Set(values.map(numberIn));
  const sentAsNumbers = new Set<unknown>(values.filter((value) => typeof value === "number"));
  const hasDay = [...texts].some((text) => DAY.test(text));

  return function test(cell): boolean {
    if (typeof cell === "number") return numbers.has(cell);
    if (typeof cell === "string") {
      if (texts.has(cell) || (hasDay && texts.has(dayOf(cell)))) return true;
      return sentAsNumbers.size > 0 && sentAsNumbers.has(numberIn(cell));
    }
    if (Array.isArray(cell)) return cell.some(test);
    return (cell === null || typeof cell === "boolean") && texts.has(String(cell));
  };
}

/** Positive for a cell after `value`, and NaN, which fails every test, if the two do not compare. */
function distanceFrom(value: Scalar): (cell: Json) => number {
  const number = numberIn(value);
  const text = typeof value === "string" ? value : undefined;
  const isDay = DAY.test(text ?? "");
  return (cell) => {
    if (typeof cell === "number") return cell - (number ?? NaN);
    if (typeof cell !== "string") return NaN;
    const inCell = number === undefined ? undefined : numberIn(cell);
    if (inCell !== undefined) {
      const isRounded = inCell === number && Math.abs(inCell) > Number.MAX_SAFE_INTEGER;
      if (!isRounded) return inCell - (number as number);
    }
    // "n/a" is not more than "100", but a date does compare with the year "2026".
    if (text === undefined || (number !== undefined && !/^\d/.test(cell))) return NaN;
    return compareTexts(isDay ? dayOf(cell) : cell, text);
  };
}

/** Without this, "up to 2026-03-31" would leave out all that happened on that day. */
function dayOf(text: string): string {
  return TIMESTAMP.test(text) ? text.slice(0, 10) : text;
}
