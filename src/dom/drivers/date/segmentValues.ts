import { isRealDate, parseIsoDate } from "./dates.js";
import { numberOf, PARTS, segmentOf, segmentsIn } from "./segments.js";

/** What each segment should show: a number, a word such as "PM", or nothing. */
export type Values = Map<HTMLElement, number | string | undefined>;

export function valuesNow(group: Element): Values {
  return new Map(segmentsIn(group).map((segment) => [segment, numberOf(segment)]));
}

/** Divides an ISO date, or text in the form that the field shows, among the segments. */
export function valuesFor(group: Element, text: string): Values | undefined {
  const segments = segmentsIn(group);
  if (text === "") return new Map(segments.map((segment) => [segment, undefined]));
  const iso = parseIsoDate(text);
  const tokens = text.match(/\d+|\p{L}+/gu) ?? [];
  const isoFits = iso && PARTS.every((part) => segmentOf(group, part));
  if (!isoFits && tokens.length !== segments.length) return undefined;
  const values: Values = new Map(
    isoFits
      ? PARTS.map((part) => [segmentOf(group, part) as HTMLElement, iso[part]])
      : segments.map((segment, index) => {
          const token = tokens[index] as string;
          return [segment, /\d/.test(token) ? Number(token) : token];
        }),
  );
  // A date alone would leave a field that also has a time incomplete, and the app without a value.
  if (segments.some((it) => (values.get(it) ?? numberOf(it)) === undefined)) return undefined;
  const [year, month, day] = PARTS.map((part) => values.get(segmentOf(group, part) as HTMLElement));
  if (year === undefined || month === undefined || day === undefined) return values;
  // A month that is given by its name is checked by the field.
  const date = {
    year: Number(year),
    month: typeof month === "string" ? 1 : month,
    day: Number(day),
  };
  return date.year >= 1000 && isRealDate(date) ? values : undefined;
}
