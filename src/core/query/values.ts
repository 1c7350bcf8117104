// What kind of value a cell holds, and when two values are the same. docs/queries.md has the rules.
import type { Json } from "../../../machines/json.js";
import { CodedError } from "../actions/codedError.js";
import { clip } from "../json/text.js";
import { MASK } from "../secrets/secrets.js";
import { calendarDayOf, momentOf } from "./dates.js";
import { numberIn } from "./numbers.js";

export { numberIn };

const UNIT = String.raw`(?:[A-Z]{0,2}\p{Sc}|%|${Intl.supportedValuesOf("currency").join("|")})`;
const AMOUNT = new RegExp(
  String.raw`^[-−+(]?(?:${UNIT}\s?-?\d[\d.,'’\s]*|\d[\d.,'’\s]*${UNIT}|\d+(?:[.,'’\s]\d{3}|,\d\d)*(?:[.,]\d+|['’\s]\d{3})(?:\s?\p{L}{1,3})?)\)?$`,
  "u",
);
const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z.]*";
const LOCAL_DATE = new RegExp(
  String.raw`^(?:[a-z]+,? )?(?:\d\d?[/-]\d\d?[/-]\d\d(?:\d\d)?|\d\d?\. ?\d\d?\. ?\d{4}|\d{4}[/.年-]\d\d?[/.月-]\d\d?日?|(?:${MONTH} \d\w{0,3}|\d\w{0,3}[ -]${MONTH}),?[ -]\d{4})(?:(?:,? |T| at )\d\d?:\d\d.*)?$`,
  "i",
);
const MAX_FORMATTED = 80;

// A fixed locale gives every person the same pages. "o9" comes before "o10", and "a" before "B".
export const compareTexts = new Intl.Collator("en", { numeric: true, sensitivity: "accent" })
  .compare;

/** A masked value counts as none, so that no answer and no refusal depends on a secret. */
export function isEmpty(cell: Json): boolean {
  return cell === null || cell === "" || (typeof cell === "string" && cell.includes(MASK));
}

/**
 * Whether the value is an amount or a date that is written for people. Its meaning depends on a
 * locale that is not known, and its order as text is wrong.
 */
export function isFormatted(cell: Json): boolean {
  if (!isOtherText(cell) || cell.length > MAX_FORMATTED || !/\d/.test(cell)) return false;
  const text = cell.trim();
  return AMOUNT.test(text) || LOCAL_DATE.test(text) || numberIn(text) !== undefined;
}

export function isPlainText(cell: Json): boolean {
  return isOtherText(cell) && !isFormatted(cell);
}

function isOtherText(cell: Json): cell is string {
  return typeof cell === "string" && numberIn(cell) === undefined && !momentOf(cell);
}

/** The same for texts that differ only in case or composition, such as "Straße" and "STRASSE". */
function fold(text: string): string {
  if (!/[^ -~]/.test(text)) return text.toUpperCase();
  return text.toLowerCase().toUpperCase().normalize().replaceAll("İ", "I");
}

/** The same for equal values. Digits that a number would lose, as in "01234", stay text. */
export function keyOf(value: string | number | boolean | null): string | number {
  if (typeof value === "number") return value;
  if (typeof value !== "string") return fold(`${value}`);
  const number = numberIn(value);
  if (number !== undefined)
    return /^(?:\+|-?0\d)/.test(value) || Math.abs(number) > Number.MAX_SAFE_INTEGER
      ? value
      : number;
  const moment = momentOf(value);
  // No folded text has a small letter.
  return moment && !moment.isWholeDay ? `t${moment.instant}` : fold(value);
}

/** Tests whether any value inside holds the text. Keys are not searched. */
export function finderOf(text: string): (value: unknown) => boolean {
  const needle = fold(text);
  const isPeriod = /^\d{4}(?:-\d\d){0,2}$/.test(text);
  return function holds(value): boolean {
    if (typeof value === "object") return value !== null && Object.values(value).some(holds);
    // A date is sought on its day, which may not be the one that it spells in UTC. In a long
    // number, four digits are no year.
    const isOnDay = isPeriod && (text.length > 4 || numberIn(value as Json) === undefined);
    const day = isOnDay && calendarDayOf(value as Json);
    return (day || fold(`${value as string}`)).includes(needle);
  };
}

export function containsText(value: unknown, text: string): boolean {
  return finderOf(text)(value);
}

export function sampleOf(value: Json): string {
  return clip(JSON.stringify(value), 60);
}

/** `problem` says what cannot be done with the cell, which is already masked. */
export function refusalOf(argument: string, field: string, cell: Json, problem: string): Error {
  const message = `${argument}: the field "${field}" holds ${sampleOf(cell)}, which ${problem}`;
  return new CodedError("INVALID_PARAMS", message);
}

/** What a value is ordered by. Lists, objects and empty values have no order. */
export type Rank = number | string | undefined;

export function rankOf(value: Json): Rank {
  if (typeof value === "number") return value;
  if (typeof value === "object") return undefined;
  const number = numberIn(value);
  if (number === undefined)
    return momentOf(value)?.instant ?? (isEmpty(value) ? undefined : String(value));
  // Digits that a number would round are compared as text, which keeps them apart.
  return Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : String(value);
}

/** Numbers come before texts. What has no order comes last in either direction. */
export function compareRanks(a: Rank, b: Rank, direction: 1 | -1): number {
  if (a === b) return 0;
  if (a === undefined || b === undefined) return a === undefined ? 1 : -1;
  if (typeof a === "number") return (typeof b === "number" ? a - b : -1) * direction;
  return (typeof b === "string" ? compareTexts(a, b) : 1) * direction;
}
