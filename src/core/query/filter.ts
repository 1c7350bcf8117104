import type { Json } from "../../../machines/json.js";
import { MASK } from "../secrets/secrets.js";
import { distanceFromDate, momentOf } from "./dates.js";
import type { Condition, Dataset, Query, Scalar } from "./query.js";
import {
  compareTexts,
  finderOf,
  isEmpty,
  isFormatted,
  isPlainText,
  keyOf,
  numberIn,
  refusalOf,
} from "./values.js";

// The given value is not quoted. Its mask would tell a caller that it had guessed a secret.
const INCOMPARABLE =
  "cannot be compared with the given value. Only plain numbers, ISO dates and plain text compare, each with its own kind";

/** Gives `undefined` if the value cannot be compared, as "$950.00" cannot with 100. */
type Test<Value = Json> = (value: Value) => boolean | undefined;

/**
 * The positions of the records that `ids`, `where`, `any` and `query` all accept. It throws if that
 * depends on a value which cannot be compared, unless `skipsDoubtful` leaves such records out.
 */
export function findMatches(
  records: Dataset,
  { ids, where = [], any = [], query }: Query,
  skipsDoubtful = false,
): number[] {
  const meets = ({ field, ...rest }: Condition): Test<number> => {
    const [cellAt, test] = [records.column(field), testOf(rest, records.holdsIds(field))];
    return (position) => test(cellAt(position));
  };
  const [conditions, alternatives] = [where.map(meets), any.map(meets)];
  const tests = [...conditions];
  if (any.length > 0) tests.push((position) => some(alternatives, (test) => test(position)));
  if (ids) tests.unshift(meets({ field: "id", op: "in", value: ids }));
  if (query) {
    const holds = finderOf(query);
    tests.push((position) => holds(records.valuesAt(position)));
  }

  const matches: number[] = [];
  for (let position = 0; position < records.size; position++) {
    let passes: boolean | undefined = true;
    for (let i = 0; passes !== false && i < tests.length; i++) {
      const result = (tests[i] as Test<number>)(position);
      if (!result) passes = result;
    }
    if (passes) matches.push(position);
    if (passes !== undefined || skipsDoubtful) continue;
    const at = [...conditions, ...alternatives].findIndex((test) => test(position) === undefined);
    const { field } = [...where, ...any][at] as Condition;
    const argument = at < where.length ? `where.${at}` : `any.${at - where.length}`;
    throw refusalOf(argument, field, records.column(field)(position), INCOMPARABLE);
  }
  return matches;
}

/**
 * For each field that the query filters by, how many of the records have it masked. A short secret
 * may mask an unrelated amount, and the answer must then say that it did not compare them all.
 */
export function countMasked(records: Dataset, { where = [], any = [] }: Query): Dataset["masked"] {
  const counts = [...where, ...any].flatMap(({ field }) => {
    const cellAt = records.column(field);
    const cells = Array.from({ length: records.size }, (_, position) => cellAt(position));
    const { length } = cells.filter((cell) => cell === MASK);
    return length > 0 ? [[field, length] as const] : [];
  });
  return counts.length > 0 ? Object.fromEntries(counts) : undefined;
}

/** One item that passes settles it, whatever doubt there is about the others. */
function some<Item>(items: Item[], test: Test<Item>): boolean | undefined {
  let result: boolean | undefined = false;
  for (const item of items) {
    const passes = test(item);
    if (passes) return true;
    if (passes === undefined) result = passes;
  }
  return result;
}

function byElement(test: Test): Test {
  return function each(cell): ReturnType<Test> {
    return Array.isArray(cell) ? some(cell, each) : test(cell);
  };
}

/** A field such as a status has few different values, and each is tested once. */
function remembering(test: Test): Test {
  const results = new Map<Json, ReturnType<Test>>();
  return (cell) =>
    results.size < 1_000
      ? (results.get(cell) ?? results.set(cell, test(cell)).get(cell))
      : test(cell);
}

function testOf({ op, value }: Omit<Condition, "field">, holdsIds: boolean): Test {
  if (/^[lg]/.test(op)) {
    const distanceOf = distanceFrom(value as Scalar);
    const [sign, isInclusive] = [op[0] === "g" ? 1 : -1, op.endsWith("e")];
    return byElement((cell) => {
      const distance = distanceOf(cell) * sign;
      if (Number.isNaN(distance)) return isEmpty(cell) ? false : undefined;
      return distance > 0 || (isInclusive && distance === 0);
    });
  }
  const isEqual = remembering(byElement(isOneOf([value].flat(), holdsIds)));
  if (op === "contains") return contains(`${value as string}`, isEqual);
  if (op !== "ne") return isEqual;
  return (cell) => {
    const result = isEqual(cell);
    return result === undefined ? result : !result;
  };
}

/** A list holds whole elements, so [278] does not contain 7. The texts of an object are searched. */
function contains(text: string, isEqual: Test): Test {
  const holds = finderOf(text);
  const isDate = numberIn(text) === undefined && distanceFromDate(text);
  const inObject: Test = (inner) =>
    typeof inner === "object" || isPlainText(inner) ? test(inner) : isEqual(inner) === true;
  const test: Test = (cell) => {
    if (!cell || typeof cell !== "object")
      return holds(cell) || (isDate && isFormatted(cell) ? undefined : false);
    if (!Array.isArray(cell)) return some(Object.values(cell), inObject);
    return some(cell, (it) => (it && typeof it === "object" ? test(it) : isEqual(it)));
  };
  return test;
}

function isOneOf(values: Scalar[], holdsIds: boolean): Test {
  const texts = new Set(values.map(String));
  const keys = new Set(values.map(keyOf));
  const numbers = new Set(values.map(numberIn));
  const sentAsNumbers = new Set<unknown>(values.filter((value) => typeof value === "number"));
  const dates = values.flatMap((value) => distanceFromDate(value) ?? []);
  const hasNumber = values.some((value) => numberIn(value) !== undefined);
  const hasFullDate = values.some((value) => numberIn(value) === undefined && momentOf(value));
  const hasFlag = keys.has("TRUE") || keys.has("FALSE");
  const isBlank = (value: Scalar): boolean => value === null || value === "null" || value === "";
  const fitsDates = values.every((value) => isBlank(value) || distanceFromDate(value));
  const asksForBlank = values.every(isBlank);

  return (cell) => {
    if (cell && typeof cell === "object") return asksForBlank ? false : undefined;
    // Two ids may differ only in case.
    if (holdsIds) return texts.has(`${cell}`);
    if (typeof cell === "number" ? numbers.has(cell) : keys.has(keyOf(cell))) return true;
    const number = numberIn(cell);
    if (sentAsNumbers.has(number)) return true;
    if (!hasNumber && dates.length === 0 && !hasFlag) return false;

    const moment = dates.length > 0 || number === undefined ? momentOf(cell) : undefined;
    // Two numbers are not taken for dates.
    if (moment && (number === undefined || !hasNumber)) {
      if (dates.some((from) => from(moment) === 0)) return true;
      return fitsDates ? false : undefined;
    }
    if (isEmpty(cell)) return false;
    const isInDoubt =
      typeof cell === "boolean"
        ? hasNumber
        : (hasFullDate && /\d/.test(`${cell}`)) ||
          (number === undefined ? isFormatted(cell) : hasFlag);
    return isInDoubt ? undefined : false;
  };
}

/** Positive for a cell after `value`, and NaN if the two do not compare. */
function distanceFrom(value: Scalar): (cell: Json) => number {
  const number = numberIn(value);
  const fromDate = distanceFromDate(value);
  const isText = isPlainText(value);
  return (cell) => {
    const held = number === undefined ? undefined : numberIn(cell);
    if (held !== undefined) {
      if (held !== number || Math.abs(held) <= Number.MAX_SAFE_INTEGER)
        return held - (number as number);
      return Math.sign(held) * compareTexts(`${cell as string}`, `${value}`);
    }
    const moment = fromDate && momentOf(cell);
    if (moment) return fromDate(moment);
    // A title such as "1984" has its place among texts.
    const isAmongTexts =
      isText &&
      (isPlainText(cell) ||
        (!fromDate && typeof cell === "string" && numberIn(cell) !== undefined));
    return isAmongTexts && !isEmpty(cell) ? compareTexts(cell as string, value as string) : NaN;
  };
}
