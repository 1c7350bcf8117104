import type { Fields } from "./fields.js";

/**
 * Today's date where the person is. It joins the view of the page, and not the system text, so a new
 * day is one more change at the end of the conversation, and all that was cached or signed stays.
 */
export function todayIn(timeZone: unknown): Fields {
  const known = typeof timeZone === "string" ? dayIn(timeZone) : undefined;
  // A browser may know a newer zone than the server does, which is no reason to refuse it.
  return known ? { ...known, timeZone } : { ...dayIn("UTC"), timeZone: "unknown" };
}

function dayIn(timeZone: string): Fields | undefined {
  let format: Intl.DateTimeFormat;
  try {
    format = new Intl.DateTimeFormat("en-US", {
      timeZone,
      year: "numeric",
      month: "2-digit",
      day: "2-digit",
      weekday: "long",
      timeZoneName: "longOffset",
    });
  } catch {
    return undefined;
  }
  const parts = format.formatToParts(Date.now()).map(({ type, value }) => [type, value]);
  const { year, month, day, weekday, timeZoneName } = Object.fromEntries(parts);
  const utcOffset = timeZoneName.replace("GMT", "") || "+00:00";
  return { date: `${year}-${month}-${day}`, weekday, utcOffset };
}
