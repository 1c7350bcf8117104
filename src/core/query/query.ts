import type { Json } from "../../../machines/json.js";

export const OPS = ["eq", "ne", "lt", "lte", "gt", "gte", "contains", "in"] as const;

export type Scalar = string | number | boolean | null;

export type Condition =
  | { field: string; op: Exclude<(typeof OPS)[number], "in">; value: Scalar }
  | { field: string; op: "in"; value: Scalar[] };

/**
 * The arguments of `read_page`.
 *
 * - A field is `id`, `label` or a top-level key of `fields`. An unknown one is `INVALID_PARAMS`.
 * - A number compares and adds as a number even if it is sent or stored as text. `eq` between two
 *   texts is exact, and `contains` ignores case. `eq` on a list matches any member, and `null`
 *   matches a missing field.
 * - A date such as `2026-03-31` is compared with the date of an ISO timestamp, in the timestamp's
 *   own time zone.
 * - Texts sort in dictionary order, with `o9` before `o10`, and empty values come last.
 * - A sum beyond `Number.MAX_SAFE_INTEGER` is a string.
 * - Without `type`, a query covers the types that have a field which it filters, sorts, sums or
 *   groups by. If several match, a last column, `recordType`, tells them apart.
 * - A masked value matches no filter and is left out of sums.
 */
export type Query = {
  type?: string;
  query?: string;
  offset?: number;
  ids?: string[];
  where?: Condition[];
  sort?: string;
  fields?: string[];
  limit?: number;
  sum?: string[];
  groupBy?: string;
};

/** One field of the record at a position. A missing field is `null`. */
export type Column = (position: number) => Json;

/** The records that a query is answered from. Everything that it gives out is already masked. */
export interface Dataset {
  size: number;
  column: (field: string) => Column;
  /** Every value of a record, for a search by text. */
  valuesAt: (position: number) => Json[];
  /** The columns after `id` that show these records whole. */
  fieldsOf: (positions: readonly number[]) => string[];
  /** Present if the records are of several types. */
  typeColumn?: Column;
  /** Present if there may be more records than these. */
  partial?: { loaded: number; total?: number };
}

const TABLE_ARGUMENTS = ["ids", "where", "sort", "fields", "limit", "sum", "groupBy"] as const;

export function asksForTable(query: Query): boolean {
  return TABLE_ARGUMENTS.some((name) => query[name] !== undefined);
}

export function orderOf(sort: string): { field: string; direction: 1 | -1 } {
  return sort.startsWith("-")
    ? { field: sort.slice(1), direction: -1 }
    : { field: sort, direction: 1 };
}

/** Each field that the query names, with the argument that names it. */
export function namedFields(query: Query): { argument: keyof Query; field: string }[] {
  const { where = [], sort, fields = [], sum = [], groupBy } = query;
  const named: [keyof Query, (string | undefined)[]][] = [
    ["where", where.map(({ field }) => field)],
    ["sort", [sort && orderOf(sort).field]],
    ["fields", fields],
    ["sum", sum],
    ["groupBy", [groupBy]],
  ];
  return named.flatMap(([argument, names]) =>
    names.filter((field) => field !== undefined).map((field) => ({ argument, field })),
  );
}
