// Reads the dates that have one meaning: ISO 8601, SQL's form of it, and epoch numbers.
import type { Json } from "../../../machines/json.js";
import { numberIn } from "./numbers.js";

const DATE =
  /^(\d{4}-\d\d-\d\d)(?:[T ]((?:[01]\d|2[0-3]):\d\d(?::\d\d)?)(?:\.(\d+))? ?(?:(Z|UTC)|([+-]\d\d):?(\d\d)?)?)?$/;
// What `toJSON` gives needs no taking apart, unless its day may be past the end of the month.
const FROM_JSON = /^\d{4}-\d\d-(?:[01]\d|2[0-8])T[\d:]{8}\.\d{3}Z$/;

export interface Moment {
  /** Microseconds since 1970. A day stands for its start. */
  instant: number;
  /** The day that it spells. A time in UTC has none, since that is how a `Date` is written. */
  day?: string | undefined;
  isWholeDay?: boolean;
}

export function momentOf(value: Json): Moment | undefined {
  if (typeof value === "string" && value[4] === "-") return parse(value);
  // From 1973 to 2286, the size of a number tells seconds, milliseconds and microseconds apart.
  const number = numberIn(value) ?? 0;
  const size = Math.abs(number);
  const scale = size < 1e11 ? 1e6 : size < 1e14 ? 1e3 : 1;
  const isEpoch = size * scale >= 1e14 && size * scale < 1e16;
  return isEpoch ? { instant: Math.round(number * scale) } : undefined;
}

function parse(text: string): Moment | undefined {
  if (FROM_JSON.test(text)) {
    const instant = Date.parse(text) * 1_000;
    return Number.isNaN(instant) ? undefined : { instant };
  }
  const [, day, time, fraction = "", utc, hours, minutes = "00"] = DATE.exec(text) ?? [];
  // `Date` takes 30 February for a day in March.
  if (!day || (day.slice(8) > "28" && new Date(day).getUTCDate() !== +day.slice(8))) return;
  const zone = utc ? "Z" : hours ? `${hours}:${minutes}` : "";
  const milliseconds = Date.parse(`${day}T${time ?? "00:00"}${zone}`);
  if (Number.isNaN(milliseconds)) return undefined;
  return {
    instant: milliseconds * 1_000 + +fraction.padEnd(6, "0").slice(0, 6),
    day: utc || zone.endsWith("00:00") ? undefined : day,
    isWholeDay: !time,
  };
}

/** The day as a number such as 20260331, which is quick to compare. */
export function dayNumberOf({ instant, day }: Moment): number {
  if (day) return +day.replaceAll("-", "");
  const date = new Date(Math.floor(instant / 1_000));
  return date.getFullYear() * 10_000 + (date.getMonth() + 1) * 100 + date.getDate();
}

/** A date's day, such as "2026-03-31". It is the person's, unless the value has its own offset. */
export function calendarDayOf(value: Json): string | undefined {
  const moment = momentOf(value);
  if (!moment || moment.day) return moment?.day;
  const digits = `${dayNumberOf(moment)}`.padStart(8, "0");
  return `${digits.slice(0, -4)}-${digits.slice(-4, -2)}-${digits.slice(-2)}`;
}

/**
 * Says how far a date is after `value`, which is a year, a month, a day or an instant. All of
 * 31 March is at no distance from "2026-03-31", however long that day is.
 */
export function distanceFromDate(value: Json): ((moment: Moment) => number) | undefined {
  const given = momentOf(value);
  const text = `${value as string}`;
  if (given?.isWholeDay || /^[12]\d{3}(?:-(?:0[1-9]|1[0-2]))?$/.test(text)) {
    const digits = text.replaceAll("-", "");
    const [period, scale] = [+digits, 10 ** (8 - digits.length)];
    return (moment) => Math.floor(dayNumberOf(moment) / scale) - period;
  }
  return given && ((moment) => moment.instant - given.instant);
}
