import { DAY, TIMESTAMP } from "../query/filter.js";
import { type Condition, orderOf, type Query, type Scalar } from "../query/query.js";
import { numberIn } from "../query/values.js";
import { idReader } from "../records/source.js";
import type { Search } from "./findPages.js";
import type { Fetched } from "./getRows.js";
import type { Resource } from "./resource.js";

/**
 * What `find` is asked. A query compares leniently, so that "5" equals 5 and a day equals its
 * timestamps. A server does not, so each value is sent in the form that its field holds. `isWhole`
 * is false if some part of the query cannot be sent, and must be applied to the fetched records.
 */
export function toSearch(
  resource: Resource,
  { query, where = [], sort }: Query,
  sample: readonly Fetched[],
): { search: Search; isWhole: boolean } {
  // Only the page knows a label. With no sample, no field is known to be exposed.
  const isSendable = (field: string): boolean =>
    field === "label"
      ? sample.some(({ row }) => Object.hasOwn(row.fields, field))
      : sample.length > 0;
  const cellsOf = (field: string): unknown[] =>
    sample
      .flatMap(({ item, row }) => (field === "id" ? idReader(resource)(item) : row.fields[field]))
      .filter((cell) => cell !== null && cell !== undefined);

  const conditions = where.map((it) => (isSendable(it.field) ? plain(it, cellsOf(it.field)) : []));
  const sentSort = sort && isSendable(orderOf(sort).field) ? sort : undefined;
  return {
    search: { query: query || undefined, where: conditions.flat(), sort: sentSort },
    isWhole: sentSort === sort && conditions.every((sent) => sent.length > 0),
  };
}

/** The same condition in plain comparisons, or none if it cannot be put that way. */
function plain(condition: Condition, cells: unknown[]): Condition[] {
  const { field, op, value } = condition;
  if (op === "contains") return [{ field, op, value: String(value) }];
  const hasDay = [value].flat().some((it) => typeof it === "string" && DAY.test(it));
  if (hasDay && cells.some((cell) => typeof cell === "string" && TIMESTAMP.test(cell))) {
    return boundsOfDay(condition);
  }
  const convert = converterFor(cells);
  return [
    op === "in" ? { field, op, value: value.map(convert) } : { field, op, value: convert(value) },
  ];
}

function boundsOfDay({ field, op, value }: Condition): Condition[] {
  const day = value as string;
  // An impossible date has no next day.
  const next = new Date(Date.parse(day) + 86_400_000).toJSON()?.slice(0, 10);
  if (op === "ne" || op === "in" || !next) return [];
  const from: Condition = { field, op: "gte", value: op === "gt" ? next : day };
  const until: Condition = { field, op: "lt", value: op === "lt" ? day : next };
  if (op === "eq") return [from, until];
  return op === "gt" || op === "gte" ? [from] : [until];
}

function converterFor(cells: unknown[]): (value: Scalar) => Scalar {
  const holds = (type: string): boolean =>
    cells.length > 0 && cells.every((cell) => typeof cell === type);
  // The text "12.50" equals the number 12.5, but not the text "12.5".
  const holdsDecimals = cells.some((cell) => typeof cell === "string" && /^-?\d+\.\d+$/.test(cell));
  return (value) => {
    // The schema has no `null`, so a model sends it as text.
    if (value === null || value === "null") return null;
    if (holds("number")) return numberIn(value) ?? value;
    if (holds("boolean")) return value === "true" ? true : value === "false" ? false : value;
    return holds("string") && !holdsDecimals ? String(value) : value;
  };
}
