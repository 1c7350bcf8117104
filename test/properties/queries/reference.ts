// The answer to a query, from what its values mean. It parses nothing and uses none of the library.
import { NAMES } from "./cases.ts";

/** A number by which the field's values are ordered. */
export function placeOf(field, means) {
  if (means === null) return null;
  if (field === "at") return means.instant;
  return field === "name" ? NAMES.indexOf(means) : Number(means);
}

function difference(field, held, given) {
  if (!given.period) return placeOf(field, held) - placeOf(field, given);
  const period = held.day.slice(0, given.period.length);
  return period === given.period ? 0 : period < given.period ? -1 : 1;
}

const mentions = (name, part) => name !== null && name.toLowerCase().includes(part);

function meets(row, { field, op, value }) {
  if (op === "in") return value.some((it) => meets(row, { field, op: "eq", value: it }));
  if (op === "ne") return !meets(row, { field, op: "eq", value });
  const [held, given] = [row[field].means, value.means];
  if (held === null || given === null) return held === given;
  if (op === "contains" && field === "name") return mentions(held, given);
  return [held].flat().some((element) => {
    const by = difference(field, element, given);
    return { eq: by === 0, contains: by === 0, lt: by < 0, lte: by <= 0, gt: by > 0, gte: by >= 0 }[
      op
    ];
  });
}

function groupOf(row, groupBy) {
  const [field, period] = groupBy.split(":");
  const { means } = row[field];
  if (!period || means === null) return means;
  if (period !== "week") return means.day.slice(0, { year: 4, month: 7, day: 10 }[period]);
  const date = new Date(`${means.day}T00:00Z`);
  while (date.getUTCDay() !== 1) date.setUTCDate(date.getUTCDate() - 1);
  return date.toISOString().slice(0, 10);
}

export function answerOf(rows, { where, any, query, sort, sum, groupBy, limit }) {
  const matches = rows.filter(
    (row) =>
      where.every((it) => meets(row, it)) &&
      (!any || any.some((it) => meets(row, it))) &&
      (!query || mentions(row.name.means, query.means)),
  );
  const totalsOf = (some) => ({
    matched: some.length,
    sums: sum && { amount: some.reduce((cents, row) => cents + row.amount.means, 0) / 100 },
  });

  const field = sort?.replace("-", "");
  const sign = sort === field ? 1 : -1;
  const places = matches.map((row) => (sort ? placeOf(field, row[field].means) : null));
  const inOrder = [
    ...places.filter((it) => it !== null).sort((a, b) => (a - b) * sign),
    ...places.filter((it) => it === null),
  ];

  const keys = groupBy ? [...new Set(matches.map((row) => groupOf(row, groupBy)))] : [];
  const groups = new Map(
    keys.map((key) => [key, totalsOf(matches.filter((row) => groupOf(row, groupBy) === key))]),
  );
  return { ...totalsOf(matches), matches, places: inOrder.slice(0, limit), groups };
}

/** The fields for which the query may be refused: it compares them, and they hold formatted values. */
export function doubtfulFields(rows, { where, any = [], sort, sum = [], groupBy }) {
  const compared = [...where, ...any].filter(({ value }) => value.means !== null);
  return [
    ...compared.map(({ field }) => field),
    sort?.replace("-", ""),
    ...sum,
    groupBy?.split(":")[0],
  ].filter((field) => field && rows.some((row) => row[field].isFormatted));
}
