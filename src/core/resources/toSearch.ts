// A query compares leniently, so that "5" equals 5 and a day equals its timestamps. A server does
// not, so each condition is sent in the form that its field holds.
import { distanceFromDate, momentOf } from "../query/dates.js";
import type { Condition, Scalar } from "../query/query.js";
import { keyOf, numberIn } from "../query/values.js";
import type { Resource, Sent } from "./resource.js";
import { toDateSearch } from "./toDateSearch.js";

// A server may take the text of `contains` for a pattern. Signs such as "." only find too much.
const PATTERN = /[$(-+?[-^{-}]/;

/** What `find` may be sent for a condition. `cells` are some of the field's values, without `null`. */
export function toSearch({ supports }: Resource, condition: Condition, cells: Scalar[]): Sent {
  const { where, isExact } = plain(condition, cells);
  const isSupported = ({ op }: Condition): boolean => supports?.includes(op) ?? true;
  // For `lt` and `gt`, `lte` and `gte` at least narrow the search.
  const wider = where.map((it) =>
    isSupported(it) ? it : ({ ...it, op: `${it.op}e` } as Condition),
  );
  return { where: wider.filter(isSupported), isExact: isExact && where.every(isSupported) };
}

function plain(condition: Condition, cells: Scalar[]): Sent {
  const { field, op, value } = condition;
  const isBound = /^[lg]/.test(op);
  const given = [value].flat();
  const isAboutDates =
    [...given, ...cells].some((it) => numberIn(it) === undefined && momentOf(it)) ||
    given.some((it) => numberIn(it) === undefined && distanceFromDate(it));
  const isOfDays = cells.length > 0 && [...given, ...cells].every((it) => momentOf(it)?.isWholeDay);
  if (isAboutDates && !isOfDays && !given.every(isNull)) return toDateSearch(condition, cells);

  const values = given.map(op === "contains" ? String : converterFor(cells, isBound));
  const [first] = values;
  // Databases differ in how they order words, and a list in SQL never matches `null`.
  const isUnsafe =
    values.includes(undefined) ||
    (isBound && !isOfDays && numberIn(first) === undefined) ||
    (op === "in" && values.includes(null)) ||
    (op === "contains" && PATTERN.test(`${first}`));
  const sent = { field, op, value: op === "in" ? values : first } as Condition;
  return isUnsafe ? { where: [] } : { where: [sent], isExact: true };
}

/** The schema has no `null`, so a model sends it as text. */
function isNull(value: Scalar): boolean {
  return value === null || value === "null";
}

/** The result is `undefined` if the field's spelling of a value cannot be known. */
function converterFor(cells: Scalar[], isBound: boolean): (value: Scalar) => Scalar | undefined {
  const holds = (type: string): boolean =>
    cells.length > 0 && cells.every((cell) => typeof cell === type);
  const numerals = cells.filter((cell) => numberIn(cell) !== undefined);
  const [places, otherPlaces] = new Set(numerals.map((it) => `${it}`.split(".")[1]?.length ?? 0));
  // No one spelling finds both 800.5 and "800.50", or both `true` and "true".
  const kinds = new Set(cells.filter((cell) => cell !== "").map((cell) => typeof cell));
  return (value) => {
    if (isNull(value)) return null;
    if (kinds.size > 1) return undefined;
    const number = numberIn(value);
    if (holds("number")) return number ?? value;
    if (holds("boolean")) return value === "true" ? true : value === "false" ? false : value;
    if (!holds("string") || isBound) return value;
    // 12.5 equals "12.50", which a server that compares texts must be sent as it is.
    if (number !== undefined && (places || otherPlaces || `${value}`.includes("."))) {
      const text = number.toFixed(places);
      // Only a last digit of zero shows that the field pads its numbers.
      const isSpelt = text === `${number}` || numerals.some((it) => /\.\d*0$/.test(`${it}`));
      return otherPlaces === undefined && isSpelt && keyOf(text) === keyOf(value)
        ? text
        : undefined;
    }
    return cells.find((cell) => keyOf(cell) === keyOf(value)) ?? `${value}`;
  };
}
