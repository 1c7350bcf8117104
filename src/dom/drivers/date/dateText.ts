import { type DatePart, type DateParts, isRealDate, pad, parseIsoDate } from "./dates.js";

// A date that is typed into a plain input, in whatever form that input uses.

const NUMERIC = /^(\d{1,4})([-./])(\d\d?)\2(\d{1,4})$/;
const PATTERN = /^(?=.*yyyy)(?=.*mm)(?=.*dd)[ymd./ -]{8,14}$/i;
const MAX_LENGTH = 40;

/** "04/05/2025" does not say which number is the day, so what an input showed earlier is kept. */
const patterns = new WeakMap<Element, string>();

/** How the input writes a date, such as "DD/MM/YYYY", if its placeholder or a value has told. */
export function patternOf(input: Element, shown: string): string | undefined {
  const placeholder = input.getAttribute("placeholder") ?? "";
  if (PATTERN.test(placeholder)) return placeholder.toUpperCase();
  const [, first, separator = "", second, year] = NUMERIC.exec(shown) ?? [];
  const [isDayFirst, isDaySecond] = [Number(first) > 12, Number(second) > 12];
  if (year?.length === 4 && isDayFirst !== isDaySecond) {
    patterns.set(input, [...(isDayFirst ? ["DD", "MM"] : ["MM", "DD"]), "YYYY"].join(separator));
  }
  return patterns.get(input);
}

export function writeDate(date: DateParts, pattern = "YYYY-MM-DD"): string {
  const parts: Record<string, DatePart> = { YYYY: "year", MM: "month", DD: "day" };
  return pattern.replace(/YYYY|MM|DD/g, (token) => {
    const part = parts[token] as DatePart;
    return pad(part, date[part]);
  });
}

/** The dates that the text could mean. Without a pattern, "04/05/2025" means two. */
export function datesIn(text: string, pattern?: string): DateParts[] {
  if (text.length > MAX_LENGTH) return [];
  const numbers: string[] = text.match(/\d+/g) ?? [];
  const yearAt = numbers.findIndex((it) => it.length === 4);
  if (yearAt < 0) return [];
  const year = Number(numbers[yearAt]);
  const [one = 0, other = 0] = numbers.filter((_, at) => at !== yearAt).map(Number);
  const named = numbers.length === 2 && monthNamedIn(text);
  if (named) return [{ year, month: named, day: one }].filter(isRealDate);
  if (numbers.length !== 3) return [];

  const monthFirst = { year, month: one, day: other };
  const dayFirst = { year, month: other, day: one };
  if (parseIsoDate(text) || (yearAt === 0 && !pattern)) return [monthFirst].filter(isRealDate);
  if (!pattern) return [monthFirst, dayFirst].filter(isRealDate);
  return [pattern.indexOf("MM") < pattern.indexOf("DD") ? monthFirst : dayFirst].filter(isRealDate);
}

/** The month whose name is in the text, in the page's language, the browser's or English. */
function monthNamedIn(text: string): number | undefined {
  const words: string[] = text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
  if (words.length === 0) return undefined;
  const pageLanguage = /^[a-z]{2,3}\b/i.exec(document.documentElement.lang)?.[0];
  for (const locale of new Set([pageLanguage, undefined, "en"])) {
    const format = new Intl.DateTimeFormat(locale, { day: "numeric", month: "long" });
    for (let month = 1; month <= 12; month++) {
      const parts = format.formatToParts(new Date(2000, month - 1, 15));
      const name = parts.find(({ type }) => type === "month")?.value.toLowerCase();
      if (words.some((word) => name?.startsWith(word))) return month;
    }
  }
  return undefined;
}
