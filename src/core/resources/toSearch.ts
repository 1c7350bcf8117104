// A query compares leniently, so that "5" equals 5 and a day equals its timestamps. A server does
// not, so each condition is sent in the form that its field holds.
import type { Condition, Scalar } from "../query/query.js";
import { numberIn } from "../query/values.js";
import type { Resource } from "./resource.js";

const DAY = /^\d{4}-\d\d-\d\d$/;
const DATE = /^\d{4}-\d\d-\d\d(?:$|[T ]\d\d:)/;
// A server may take the text of `contains` for a pattern. Signs such as "." only find too much.
const PATTERN = /[$(-+?[-^{-}]/;

export interface Sent {
  where: Condition[];
  /** If false, `where` is wider than the condition, or empty. */
  isExact: boolean;
}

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
  const nothing = { where: [], isExact: false };
  const only = (sent: Scalar | Scalar[]): Sent => ({
    where: [{ field, op, value: sent } as Condition],
    isExact: true,
  });
  if (op === "contains") return PATTERN.test(`${value}`) ? nothing : only(`${value}`);

  const isBound = /^[lg]/.test(op);
  const values = [value].flat().map(converterFor(cells, isBound));
  const all = (pattern: RegExp, list: Scalar[]): boolean =>
    list.every((it) => it === null || pattern.test(`${it}`));
  const hasDate = values.some((it) => DATE.test(`${it}`));
  if (hasDate && !(cells.length > 0 && all(DAY, [...values, ...cells]))) {
    const isNumeric = typeof cells[0] === "number";
    const isOrdered = op !== "ne" && op !== "in" && (isNumeric || all(DATE, cells));
    return isOrdered ? { where: daysAround(condition, cells[0]), isExact: false } : nothing;
  }
  // Databases differ in how they order words, and a list in SQL never matches `null`.
  const isOfWords = isBound && !hasDate && numberIn(values[0]) === undefined;
  if (isOfWords || (op === "in" && values.includes(null))) return nothing;
  return only(op === "in" ? values : (values[0] as Scalar));
}

/** Bounds that hold in any time zone, whether the server compares instants, texts or numbers. */
function daysAround({ field, op, value }: Condition, cell: Scalar | undefined): Condition[] {
  function bound(side: "gte" | "lte", days: number): Condition[] {
    const time = Date.parse(`${value as string}`.slice(0, 10)) + days * 86_400_000;
    if (Number.isNaN(time) || (op !== "eq" && op[0] !== side[0])) return [];
    // As milliseconds, a smaller number would be before March 1973, so it counts seconds.
    const sent =
      typeof cell === "number"
        ? time / (Math.abs(cell) < 1e11 ? 1_000 : 1)
        : new Date(time).toJSON().slice(0, 10);
    return [{ field, op: side, value: sent }];
  }
  return [...bound("gte", -2), ...bound("lte", 3)];
}

function converterFor(cells: Scalar[], isBound: boolean): (value: Scalar) => Scalar {
  const holds = (type: string): boolean =>
    cells.length > 0 && cells.every((cell) => typeof cell === type);
  const decimals = cells.map((cell) => /^-?\d+\.(\d{1,20})$/.exec(`${cell}`)?.[1]).find(Boolean);
  return (value) => {
    // The schema has no `null`, so a model sends it as text.
    if (value === null || value === "null") return null;
    if (holds("number")) return numberIn(value) ?? value;
    if (holds("boolean")) return value === "true" ? true : value === "false" ? false : value;
    if (!holds("string")) return value;
    if (decimals) {
      // The text "12.50" equals the number 12.5, but a server that compares texts needs "12.50".
      const text = typeof value === "number" && !isBound && value.toFixed(decimals.length);
      return text && Number(text) === value ? text : value;
    }
    return cells.find((cell) => `${cell}`.toLowerCase() === `${value}`.toLowerCase()) ?? `${value}`;
  };
}
