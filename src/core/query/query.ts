import type { Json } from "../../../machines/json.js";

export const OPS = ["eq", "ne", "lt", "lte", "gt", "gte", "contains", "in"] as const;

export type Scalar = string | number | boolean | null;

export type Condition =
  | { field: string; op: Exclude<(typeof OPS)[number], "in">; value: Scalar }
  | { field: string; op: "in"; value: Scalar[] };

/**
 * The arguments of `read_page`. docs/queries.md has the rules for comparing values.
 *
 * - A field is `id`, `label` or a top-level key of `fields`. An unknown one is `INVALID_PARAMS`.
 * - Without `type`, a query covers the types that have a field which it filters, sorts, sums or
 *   groups by. If several match, a last column, `recordType`, tells them apart.
 */
export type Query = {
  type?: string;
  query?: string;
  offset?: number;
  ids?: string[];
  where?: Condition[];
  any?: Condition[];
  sort?: string;
  fields?: string[];
  limit?: number;
  sum?: string[];
  groupBy?: string;
  groups?: number;
  onScreen?: true;
};

/** One field of the record at a position. A missing field is `null`. */
export type Column = (position: number) => Json;

/** The records that a query is answered from. Everything that it gives out is already masked. */
export interface Dataset {
  size: number;
  column: (field: string) => Column;
  /** Whether the field is `id` or a reference. */
  holdsIds: (field: string) => boolean;
  /** Every value of a record, for a search by text. */
  valuesAt: (position: number) => Json[];
  /** The columns after `id` that show these records whole. */
  fieldsOf: (positions: readonly number[]) => string[];
  /** Present if the records are of several types. */
  typeColumn?: Column;
  /** Present if there may be more records than these. */
  partial?: { loaded: number; total?: number };
  /** For each reference, how many of the records refer to one that was not found. */
  notFound?: Record<string, number>;
  /** For each field that is filtered by, how many of its values are masked. */
  masked?: Record<string, number> | undefined;
}

const LIST_ARGUMENTS = ["type", "query", "offset"];

export function asksForTable(query: Query): boolean {
  return Object.entries(query).some(
    ([name, value]) => value !== undefined && !LIST_ARGUMENTS.includes(name),
  );
}

export function groupingOf(groupBy: string): { field: string; period: string | undefined } {
  const [, field = groupBy, period] = /^(.+):(day|week|month|year)$/.exec(groupBy) ?? [];
  return { field, period };
}

export function orderOf(sort: string): { field: string; direction: 1 | -1 } {
  return sort.startsWith("-")
    ? { field: sort.slice(1), direction: -1 }
    : { field: sort, direction: 1 };
}

/** Each field that the query names, with the argument that names it. */
export function namedFields(query: Query): { argument: keyof Query; field: string }[] {
  const { where = [], any = [], sort, fields = [], sum = [], groupBy } = query;
  const named: [keyof Query, (string | undefined)[]][] = [
    ["where", where.map(({ field }) => field)],
    ["any", any.map(({ field }) => field)],
    ["sort", [sort && orderOf(sort).field]],
    ["fields", fields],
    ["sum", sum],
    ["groupBy", [groupBy && groupingOf(groupBy).field]],
  ];
  return named.flatMap(([argument, names]) =>
    names.filter((field) => field !== undefined).map((field) => ({ argument, field })),
  );
}

/** `base`, with the query's arguments that name fields. What `rename` gives no name is left out. */
export function withFields<Base extends Query>(
  base: Base,
  { where, any, sort, fields, sum, groupBy }: Query,
  rename: (field: string) => string | undefined,
): Base & Query {
  const conditions = (list?: Condition[]): Condition[] | undefined =>
    list?.flatMap((it) => names([it.field]).map((field) => ({ ...it, field })));
  const names = (list: string[]): string[] => list.flatMap((field) => rename(field) ?? []);
  const order = sort && rename(orderOf(sort).field);
  const renamed = {
    ...base,
    where: conditions(where),
    any: conditions(any),
    sort: order && (sort.startsWith("-") ? `-${order}` : order),
    fields: fields && names(fields),
    sum: sum && names(sum),
    groupBy: groupBy && rename(groupBy),
  };
  const given = Object.entries(renamed).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given) as Base & Query;
}
