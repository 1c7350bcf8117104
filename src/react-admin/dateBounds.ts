// For `read_page`, a day or a month covers all of its timestamps. A server compares what it is sent.
import type { Condition } from "../core/host.js";

const PERIOD = /^\d{4}(-\d\d){0,2}$/;

/** The time as the person's clock shows it. */
const local = (date: Date): string =>
  new Date(+date - date.getTimezoneOffset() * 60_000).toJSON().slice(0, -1);

/** For a field of days, of local times, of times in UTC, and of epoch numbers in two units. */
const SPELLINGS: ((date: Date, isEnd: boolean) => string | number)[] = [
  (date) => local(date).slice(0, 10),
  // A day sorts before its times, whether a space or a T follows it.
  (date, isEnd) => (isEnd ? local(date) : local(date).slice(0, 10)),
  (date) => date.toJSON(),
  (date) => +date,
  (date) => Math.floor(+date / 1_000),
];

/** For each spelling of a date, the conditions with every day, month or year as inclusive bounds. */
export function withDateBounds(where: readonly Condition[]): Condition[][] {
  return SPELLINGS.map((spell) =>
    where.flatMap((condition): Condition[] => {
      const { field, op, value } = condition;
      if (typeof value !== "string" || !PERIOD.test(value) || !/^(eq|[lg]te?)$/.test(op))
        return [condition];
      const parts = value.split("-").map(Number);
      const [start, end] = [startOf(parts), startOf(parts.with(-1, Number(parts.at(-1)) + 1))];
      const from = spell(new Date(op === "gt" ? end : start), false);
      const until = spell(new Date((op === "lt" ? start : end) - 1), true);
      return [
        ...(op[0] === "l" ? [] : [{ field, op: "gte" as const, value: from }]),
        ...(op[0] === "g" ? [] : [{ field, op: "lte" as const, value: until }]),
      ];
    }),
  );
}

function startOf([year = 0, month = 1, day = 1]: number[]): number {
  return +new Date(year, month - 1, day);
}
