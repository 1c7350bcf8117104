// A list's filter, in the spellings that data providers use.
import type { Condition } from "../core/host.js";
import { withDateBounds } from "./dateBounds.js";
import type { Filter } from "./listRecords.js";
import type { AdminResource } from "./options.js";

type Spelling = Record<Condition["op"], string>;

const COMMON = { eq: "", in: "", gte: "_gte", lte: "_lte", gt: "_gt", lt: "_lt" };

/** What follows a field's name in ra-data-fakerest, and in json-server. */
const SPELLINGS: Spelling[] = [
  { ...COMMON, ne: "_neq", contains: "_q" },
  { ...COMMON, ne: "_ne", contains: "_like" },
];

const OPERATOR = /^(_(n?eq|ne|[lg]te?|q|i?like|in|contains|(n?eq|inc)_any|inc)|@\w+)?$/;

/** The filters that might mean these conditions. Only the provider's answer can tell which one does. */
export function filtersFor(where: readonly Condition[], query: string | undefined): Filter[] {
  const filters = [where, ...withDateBounds(where)].flatMap((conditions) =>
    SPELLINGS.map((spelling) => filterFor(conditions, query, spelling)),
  );
  return [...new Map(filters.map((filter) => [JSON.stringify(filter), filter])).values()];
}

export function filterFor(
  where: readonly Condition[],
  query?: string,
  spelling = SPELLINGS[0] as Spelling,
): Filter {
  return {
    ...Object.fromEntries(where.map(({ field, op, value }) => [field + spelling[op], value])),
    ...(query && { q: query }),
  };
}

export function isListed({ fields }: AdminResource, field: string): boolean {
  return field === "id" || fields.includes(field);
}

/** Whether a filter's key is about a listed field. Any other would tell of a hidden one. */
export function isListedKey({ fields }: AdminResource, key: string): boolean {
  const isOf = (field: string): boolean =>
    key.startsWith(field) && OPERATOR.test(key.slice(field.length));
  return key === "q" || ["id", ...fields].some(isOf);
}
