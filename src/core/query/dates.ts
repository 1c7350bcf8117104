// Reads the dates that have one meaning: ISO 8601, SQL's form of it, and epoch numbers.
import type { Json } from "../../../machines/json.js";
import { numberIn } from "./numbers.js";

const DATE =
  /^(\d{4}-\d\d-\d\d)(?:[T ]((?:[01]\d|2[0-3]):\d\d(?::\d\d)?)(?:\.(\d+))? ?(?:(Z|UTC)|([+-]\d\d):?(\d\d)?)?)?$/;
// The commonest form has each part in a fixed place, and reading those is faster than `Date.parse`.
const FROM_JSON =
  /^[12]\d{3}-(?!02-(?:29|3)|(?:0[469]|11)-31)(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d{3}Z$/;

export interface Moment {
  /** Microseconds since 1970. A day stands for its start. */
  instant: number;
  /** The day that it spells. A time in UTC has none, since that is how a `Date` is written. */
  day?: string | undefined;
  isWholeDay?: boolean;
}

// Both ends of a range ask about the same cell in turn. Only a time in UTC is kept, because the
// person's time zone may change.
let lastText = "";
let lastMoment: Moment | undefined;

export function momentOf(value: Json): Moment | undefined {
  if (typeof value === "string" && value[4] === "-") {
    if (value === lastText) return lastMoment;
    if (!FROM_JSON.test(value)) return parse(value);
    lastText = value;
    return (lastMoment = parseFromJson(value));
  }
  // From 1973 to 2286, the size of a number tells seconds, milliseconds and microseconds apart.
  const number = numberIn(value) ?? 0;
  const size = Math.abs(number);
  const scale = size < 1e11 ? 1e6 : size < 1e14 ? 1e3 : 1;
  const isEpoch = size * scale >= 1e14 && size * scale < 1e16;
  return isEpoch ? { instant: Math.round(number * scale) } : undefined;
}

function parseFromJson(text: string): Moment {
  const year = pairAt(text, 0) * 100 + pairAt(text, 2);
  const day = Date.UTC(year, pairAt(text, 5) - 1, pairAt(text, 8));
  const seconds = pairAt(text, 11) * 3_600 + pairAt(text, 14) * 60 + pairAt(text, 17);
  const milliseconds = pairAt(text, 20) * 10 + (pairAt(text, 21) % 10);
  return { instant: (day + seconds * 1_000 + milliseconds) * 1_000 };
}

function pairAt(text: string, at: number): number {
  return (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48;
}

function parse(text: string): Moment | undefined {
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

/** A date's day, such as "2026-03-31". It is the person's, unless the value has its own offset. */
export function calendarDayOf(value: Json): string | undefined {
  const moment = momentOf(value);
  if (!moment || moment.day) return moment?.day;
  const date = new Date(Math.floor(moment.instant / 1_000));
  return new Date(+date - date.getTimezoneOffset() * 60_000).toJSON().split("T")[0];
}

/**
 * Says how far a date is after `value`, which is a year, a month, a day or an instant. All of
 * 31 March is at no distance from "2026-03-31", however long that day is.
 */
export function distanceFromDate(value: Json): ((moment: Moment) => number) | undefined {
  const given = momentOf(value);
  const text = `${value as string}`;
  if (given?.isWholeDay || /^[12]\d{3}(?:-(?:0[1-9]|1[0-2]))?$/.test(text)) {
    const parts = text.split("-").map(Number);
    const start = startOf(parts);
    const end = startOf(parts.map((part, i) => (i === parts.length - 1 ? part + 1 : part)));
    return ({ instant, day: spelt }) => {
      if (spelt) return spelt.startsWith(text) ? 0 : spelt < text ? -1 : 1;
      return instant < start ? -1 : instant < end ? 0 : 1;
    };
  }
  return given && ((moment) => moment.instant - given.instant);
}

function startOf([year = 0, month = 1, day = 1]: number[]): number {
  return +new Date(year, month - 1, day) * 1_000;
}
