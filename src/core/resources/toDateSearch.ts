// A condition on a date, as bounds that a server can compare with what its field holds.
import { momentOf } from "../query/dates.js";
import type { Condition, Scalar } from "../query/query.js";
import type { Sent } from "./resource.js";

const PERIOD = /^\d{4}(?:-\d\d){0,2}$/;
const DAY = 86_400_000;

export function toDateSearch({ field, op, value }: Condition, cells: Scalar[]): Sent {
  const cell = cells[0] ?? "";
  const held = momentOf(cell);
  const span = spanOf(value as Scalar);
  const isAlike = (it: Scalar): boolean => typeof it === typeof cell && momentOf(it) !== undefined;
  if (!span || !/^(eq|[lg]te?)$/.test(op) || !cells.every(isAlike)) return { where: [] };

  // An epoch number counts seconds, milliseconds or microseconds.
  const unit = held && +cell ? Math.round(held.instant / +cell) / 1_000 : undefined;
  const spell = (time: number): Scalar =>
    unit ? time / unit : new Date(time).toJSON().replace(/\./.test(`${cell}`) ? "" : ".000", "");
  const [from, until] = span;
  const bounds = (start: Scalar, endOp: "lt" | "lte", end: Scalar): Condition[] => [
    ...(op[0] === "l" ? [] : [{ field, op: "gte" as const, value: start }]),
    ...(op[0] === "g" ? [] : [{ field, op: endOp, value: end }]),
  ];

  // Epoch numbers are in the order of their instants, and so are times in UTC of one length.
  const isOrdered = [...cells, spell(from)].every(
    (it) => (unit || `${it}`.endsWith("Z")) && `${it}`.length === `${cell}`.length,
  );
  // Some servers write a fraction only if it is not zero, and as text "00.5Z" comes before "00Z".
  const edge = (time: number): Scalar =>
    unit ? spell(time) : `${spell(time)}`.replace(/(:\d\d)Z/, "$1.000000Z");
  if (isOrdered && Number.isInteger(from) && (from < until || edge(from) === spell(from))) {
    const where: Condition[] =
      from === until
        ? [{ field, op, value: spell(from) } as Condition]
        : bounds(edge(op === "gt" ? until : from), "lt", edge(op === "lt" ? from : until));
    return { where, isExact: true };
  }
  // Otherwise the bounds leave room for any time zone, whether instants or texts are compared.
  const dayOf = (time: number): Scalar =>
    unit ? Math.round(time / unit) : `${spell(time)}`.slice(0, 10);
  return { where: bounds(dayOf(from - 2 * DAY), "lte", dayOf(until + 3 * DAY)) };
}

/** The start and the end of a year, a month or a day of the person's, or an instant twice. */
function spanOf(value: Scalar): [number, number] | undefined {
  if (!PERIOD.test(`${value}`)) {
    const moment = momentOf(value);
    return moment && [moment.instant / 1_000, moment.instant / 1_000];
  }
  const parts = `${value}`.split("-").map(Number);
  const startOf = ([year = 0, month = 1, day = 1]: number[]): number =>
    +new Date(year, month - 1, day);
  return [startOf(parts), startOf([...parts.slice(0, -1), (parts.at(-1) as number) + 1])];
}
