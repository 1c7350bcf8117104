import { sameJson } from "../../core/host.js";
import { isTag } from "../control.js";
import { describeElement } from "../describe.js";
import { isRealDate, parseIsoDate } from "./date/dates.js";
import { datesIn, patternOf, writeDate } from "./date/dateText.js";
import { exactText, NUMBER_INPUT, numberNotation } from "./number.js";
import { isFormatOf, significant, withoutCountryCode } from "./sameText.js";

const PARSES_ON_BLUR = `${NUMBER_INPUT}, input:is([aria-haspopup="dialog"], [aria-haspopup="grid"])`;
/** A date, a month or a time. */
const DATE_LIKE = /^\d{1,4}[-./]\d\d?[-./]\d{1,4}\b|^\d{4}-\d\d$|^\d\d?:\d\d(:\d\d)?( [ap]m)?$/i;

/** The ways in which one value may have to be typed into an input, and may be shown by it. */
export interface Notation {
  text: string;
  /** For a date, the text in the pattern that the input is known to write. */
  ownText: string;
  /** Another spelling to try, given what the input made of the first. */
  otherText: (instead: string) => string | undefined;
  /** Whether the input shows the value in a form of its own. */
  isShownAs: (shown: string) => boolean;
  /** The texts that may bring the old value back, in the order in which to try them. */
  oldTexts: string[];
  /** Number and date widgets show any text while it is typed, and take or correct it on blur. */
  parsesOnBlur: boolean;
  takesDates: boolean;
  /** Whether the value is a number. The same text may then stand for another number. */
  isNumber?: boolean;
  /** Whether the old or the new value is a date, a month or a time. */
  isDate: boolean;
}

/**
 * @param before What the input shows now.
 * @throws if the input takes dates, and the value is a date that does not exist.
 */
export function notationOf(element: HTMLElement, given: string, before: string): Notation {
  const isPlainInput = isTag(element, "input") && element.type === "text";
  const pattern = patternOf(element, before);
  const oldDates = isPlainInput ? datesIn(before, pattern) : [];
  const takesDates = isPlainInput && (pattern !== undefined || oldDates.length > 0);
  const date = parseIsoDate(given);
  if (date && takesDates && !isRealDate(date)) {
    throw new Error(`${describeElement(element)} takes a real date as YYYY-MM-DD`);
  }

  const isDate = takesDates || (isPlainInput && DATE_LIKE.test(given));
  const common = {
    isDate,
    takesDates: takesDates || (isPlainInput && date !== undefined),
    // A mask may read its own fixed characters as input, and a date input may not read what it writes.
    oldTexts: takesDates
      ? [before, ...(oldDates.length === 1 ? oldDates.map((it) => writeDate(it)) : [])]
      : [exactText(element) ?? before, before, significant(withoutCountryCode(before))],
    parsesOnBlur: isDate || element.matches(PARSES_ON_BLUR),
  };
  if (!date) {
    return {
      ...common,
      text: given,
      ownText: given,
      otherText: () => undefined,
      isShownAs: (shown) => isFormatOf(shown, given),
      ...numberNotation(element, given),
    };
  }

  // A pattern that only the old value shows comes second, since the input may take any text.
  const isStated = pattern === element.getAttribute("placeholder")?.toUpperCase();
  return {
    ...common,
    ownText: writeDate(date, pattern),
    text: isStated ? writeDate(date, pattern) : given,
    otherText: () => (isStated ? given : writeDate(date, pattern)),
    isShownAs: (shown) =>
      isFormatOf(shown, given) ||
      // An old "04/05/2025" that stayed is no proof of either date that it could mean.
      ((shown !== before || oldDates.length === 1) &&
        datesIn(shown, pattern).some((it) => sameJson(it, date))),
  };
}
