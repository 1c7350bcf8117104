import { parseIsoDate } from "./date/dates.js";

const SIGNIFICANT = /[\p{L}\p{N}]/gu;
const LETTER = /\p{L}/u;
export const PLAIN_NUMBER = /^-?(\d+\.?\d*|\.\d+)$/;
/** One number, perhaps with a currency or a unit around it. */
const AMOUNT = /^([^\d.,]*)(\d[\d\s.,'’]*|[.,]\d+)\D*$/;
/** A country code that a phone mask always shows. */
const COUNTRY_CODE = /^\+\d{1,3}(?=\D|$)/;
/** No mask formats text of this length, and the patterns above are slow on it. */
const MAX_FORMATTED = 1000;

/**
 * Whether `shown` is `wanted` with formatting: other separators, another case, a currency or a
 * unit. Text that lost a character or changed its value, as "1.5" does in "15", is not.
 */
export function isFormatOf(shown: string, wanted: string): boolean {
  const text = wanted.trim();
  if (shown.length + text.length > MAX_FORMATTED) return shown.trim() === text;
  const date = parseIsoDate(text);
  // In any other order, the day could not be told from the month.
  if (date) return String(shown.match(/\d+/g)?.map(Number)) === String(Object.values(date));
  if (PLAIN_NUMBER.test(text)) {
    // Leading zeros belong to a code, such as a postcode.
    if (!/^0\d/.test(text) && amountsIn(shown).includes(Number(text))) return true;
    // Only bare digits can be a code, such as a phone number, and "12.50" is not the code 1250.
    if (/\D/.test(text) || hasDecimals(shown) || /^[-−]/.test(shown)) {
      return false;
    }
  }
  return [shown, withoutCountryCode(shown)].some(
    (it) => significant(it) === significant(text) && keepsPunctuation(it, text),
  );
}

/** Whether the text ends in decimals. In "01.23.45.67.89" the dots only divide a code. */
function hasDecimals(text: string): boolean {
  return /^\D*[\d\s,.']*[.,]\d\d?\D*$/.test(text) && !/^\d+(\.\d+)+\.\d\d?$/.test(text);
}

export function withoutCountryCode(text: string): string {
  return text.replace(COUNTRY_CODE, "");
}

export function significant(text: string): string {
  return text.normalize().toLowerCase().match(SIGNIFICANT)?.join("") ?? "";
}

/** Whether the text could be this number, with as many decimals as the text has. */
export function isRounded(text: string, number: number): boolean {
  if (text.length > MAX_FORMATTED) return false;
  return amountsIn(text).some((amount) => {
    const decimals = String(amount).split(".")[1]?.length ?? 0;
    return Math.abs(amount - number) <= 0.500001 / 10 ** decimals;
  });
}

/** What the text means with a decimal point, and with a decimal comma. One may be `NaN`. */
export function amountsIn(text: string): number[] {
  const [, prefix = "", digits] = AMOUNT.exec(text.trim()) ?? [];
  if (digits === undefined) return [];
  const sign = /(?<!\p{L})[-−]/u.test(prefix) ? -1 : 1;
  return [
    digits.replace(/[\s,'’](?=\d{3}(\D|$)|\d\d,\d{3})/g, ""),
    digits.replace(/[\s.'’](?=\d{3}(\D|$))/g, "").replace(",", "."),
  ].map((it) => sign * Number(it));
}

/** A code's separators may change. Any other punctuation is part of the value. */
function keepsPunctuation(shown: string, wanted: string): boolean {
  if (hasDecimals(wanted) && !LETTER.test(wanted)) {
    return amountsIn(wanted).some((amount) => amountsIn(shown).includes(amount));
  }
  const separators = LETTER.test(wanted) ? /[\s-]/g : /[\s\-+()./,:]/g;
  const needed = /\d/.test(wanted) ? wanted.replace(separators, "") : wanted.replace(/\s+/g, " ");
  const available = shown.normalize().toLowerCase().replace(/\s+/g, " ");
  let at = 0;
  for (const character of needed.normalize().toLowerCase()) {
    at = available.indexOf(character, at) + 1;
    if (at === 0) return false;
  }
  return true;
}
