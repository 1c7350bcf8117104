import { getOrCreate } from "../records/getOrCreate.js";
import { MASK } from "../secrets/secrets.js";
import { calendarDayOf } from "./dates.js";
import { type Column, type Dataset, groupingOf } from "./query.js";
import { refusalOf } from "./values.js";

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
      if (JSON.stringify(cell).includes(MASK)) return MASK;
      throw refusalOf("groupBy", field, cell, "is not an ISO date");
    }
    if (period === "week") return getOrCreate(mondays, day, () => mondayOf(day));
    return day.slice(0, period === "year" ? 4 : period === "month" ? 7 : 10);
  };
}

function mondayOf(day: string): string {
  const date = new Date(day);
  return new Date(+date - ((date.getUTCDay() + 6) % 7) * DAY_MS).toJSON().slice(0, 10);
}
