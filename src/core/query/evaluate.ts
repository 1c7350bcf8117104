import type { Json } from "../../../machines/json.js";
import { getOrCreate } from "../records/getOrCreate.js";
import { findMatches } from "./filter.js";
import { firstInOrder, ranksOf } from "./order.js";
import { groupColumn } from "./periods.js";
import { type Column, type Dataset, groupingOf, orderOf, type Query } from "./query.js";
import { sumOf } from "./sum.js";
import { keyOf } from "./values.js";

type Sums = Record<string, number | string>;

export type Group = { value: Json; matched: number; sums?: Sums };

/** The answer to a query, before it is fitted into a receipt. */
export interface Answer {
  matched: number;
  columns: { name: string; cellAt: Column }[];
  /** The records from `offset` on, in order. */
  positions: number[];
  sums?: Sums;
  /** For each summed field, how many of its values were not numbers. */
  notSummed?: Record<string, number>;
  /** `isTied` says that the next group ranks the same as the last of `first`. */
  groups?: { first: Group[]; count: number; isTied: boolean };
  partial?: Dataset["partial"];
  notFound?: Dataset["notFound"];
  masked?: Dataset["masked"];
}

interface Members {
  value: Json;
  positions: number[];
}

/** `most` is the number of rows, or of groups, past which none could be shown. */
export function evaluate(records: Dataset, query: Query, most: number): Answer {
  const { offset = 0, limit = most, sort, sum, groupBy, groups = most } = query;
  const matches = findMatches(records, query);
  const end = limit === 0 ? 0 : offset + Math.min(limit, most);
  return {
    matched: matches.length,
    columns: columnsOf(records, query, matches),
    positions: (sort ? sorted(records, matches, sort, end) : matches).slice(offset, end),
    ...(sum && sumsOf(records, sum, matches)),
    ...(groupBy !== undefined && {
      groups: groupsOf(
        records,
        query,
        membersOf(records, groupBy, matches),
        Math.min(groups, most),
      ),
    }),
    partial: records.partial,
    notFound: records.notFound,
    masked: records.masked,
  };
}

function columnsOf(records: Dataset, query: Query, matches: number[]): Answer["columns"] {
  const { typeColumn } = records;
  const fields = query.fields ?? (query.limit === 0 ? [] : records.fieldsOf(matches));
  const columns = [...new Set(["id", ...fields])].map((name) => ({
    name,
    cellAt: records.column(name),
  }));
  // Records of two types may have the same id.
  const firstType = matches.length > 0 && typeColumn?.(matches[0] as number);
  return typeColumn && matches.some((position) => typeColumn(position) !== firstType)
    ? [...columns, { name: "recordType", cellAt: typeColumn }]
    : columns;
}

function sorted(records: Dataset, matches: number[], sort: string, count: number): number[] {
  const { field, direction } = orderOf(sort);
  if (count === 0) return [];
  return firstInOrder(
    matches,
    count,
    ranksOf(matches.map(records.column(field)), field),
    direction,
  );
}

function sumsOf(
  records: Dataset,
  fields: string[],
  positions: number[],
): { sums: Sums } & Pick<Answer, "notSummed"> {
  const all = fields.map((field) => ({ field, ...sumOf(records, field, positions) }));
  const incomplete = all.filter(({ skipped }) => skipped > 0);
  return {
    sums: Object.fromEntries(all.map(({ field, total }) => [field, total])),
    ...(incomplete.length > 0 && {
      notSummed: Object.fromEntries(incomplete.map(({ field, skipped }) => [field, skipped])),
    }),
  };
}

/** Values that `eq` takes for the same form one group, which shows the first of them. */
function membersOf(records: Dataset, groupBy: string, matches: number[]): Members[] {
  const cellAt = groupColumn(records, groupBy);
  const holdsIds = records.holdsIds(groupBy);
  const keyOfCell = (cell: Json): Json => {
    if (typeof cell === "object") return cell && `j${JSON.stringify(cell)}`;
    return holdsIds ? `i${cell}` : keyOf(cell);
  };
  const groups = new Map<Json, Members>();
  for (const position of matches) {
    const value = cellAt(position);
    getOrCreate(groups, keyOfCell(value), () => ({ value, positions: [] })).positions.push(
      position,
    );
  }
  return [...groups.values()];
}

/** The largest groups come first, unless `sort` names the grouped field or a summed one. */
function groupsOf(
  records: Dataset,
  { sort, sum, groupBy = "" }: Query,
  groups: Members[],
  most: number,
): NonNullable<Answer["groups"]> {
  const { field, direction } = orderOf(sort ?? "");
  const isByValue = field === groupingOf(groupBy).field;
  const isSummed = sum?.includes(field);
  const ranks = isByValue
    ? ranksOf(
        groups.map((it) => it.value),
        field,
      )
    : groups.map(({ positions }) =>
        isSummed ? Number(sumOf(records, field, positions).total) : positions.length,
      );
  const best = firstInOrder(
    [...groups.keys()],
    most + 1,
    ranks,
    isByValue || isSummed ? direction : -1,
  );
  const [last, next] = best.slice(most - 1).map((index) => ranks[index]);
  const first = best.slice(0, most).map((index) => {
    const { value, positions } = groups[index] as Members;
    return {
      value,
      matched: positions.length,
      ...(sum && { sums: sumsOf(records, sum, positions).sums }),
    };
  });
  return { first, count: groups.length, isTied: next !== undefined && next === last };
}
