import type { Json } from "../../../machines/json.js";
import { CodedError } from "../actions/codedError.js";
import { clip } from "../json/text.js";
import { getOrCreate } from "../records/getOrCreate.js";
import { MASK } from "../secrets/secrets.js";
import { type Column, type Dataset, groupingOf } from "./query.js";

const DAY_MS = 86_400_000;

/** What each record is grouped by: a field, or its period, such as "2026-03". A week is its Monday. */
export function groupColumn(records: Dataset, groupBy: string): Column {
  const { field, period } = groupingOf(groupBy);
  const cellAt = records.column(field);
  if (!period) return cellAt;
  const mondays = new Map<string, string>();
  return (position) => {
    const cell = cellAt(position);
    if (cell === null || cell === "") return null;
    const day = calendarDayOf(cell);
    if (day === undefined) {
      const sample = JSON.stringify(cell);
      if (sample.includes(MASK)) return MASK;
      const problem = `groupBy: the field "${field}" holds ${clip(sample, 60)}, which is not an ISO date`;
      throw new CodedError("INVALID_PARAMS", problem);
    }
    if (period === "week") return getOrCreate(mondays, day, () => mondayOf(day));
    return day.slice(0, period === "year" ? 4 : period === "month" ? 7 : 10);
  };
}

function mondayOf(day: string): string {
  const date = new Date(day);
  return new Date(+date - ((date.getUTCDay() + 6) % 7) * DAY_MS).toJSON().slice(0, 10);
}

/** A time in UTC is on the person's day. Any other is on the day that it spells. */
function calendarDayOf(cell: Json): string | undefined {
  if (typeof cell !== "string" || !/^\d{4}-\d\d-\d\d/.test(cell)) return undefined;
  const date = new Date(cell);
  if (Number.isNaN(+date)) return undefined;
  const local = cell.endsWith("Z") && new Date(+date - date.getTimezoneOffset() * 60_000);
  return (local ? local.toJSON() : cell).slice(0, 10);
}
