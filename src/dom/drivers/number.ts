import { isTag } from "../control.js";
import { ownComponents } from "./heldValue.js";
import { amountsIn, isFormatOf, isRounded, PLAIN_NUMBER, significant } from "./sameText.js";

// "2.125" is a little over 2 in English, and over 2,000 in German. The text does not say which.

type Mark = "." | ",";

export const NUMBER_INPUT =
  'input:is([role="spinbutton"], [aria-roledescription], [inputmode="decimal"])';
const AMBIGUOUS = /^-?[1-9]\d{0,2}\.\d{3}$/;
const DECIMAL_COMMA = /\d,\d\d?\D*$/;

/** The decimal mark of each input whose text and number have shown it. */
const marks = new WeakMap<Element, Mark>();

/** The numbers that the app and the widget hold for the input's text, the app's first. */
function heldNumbers(input: HTMLInputElement): number[] {
  const stated = Number.parseFloat(input.getAttribute("aria-valuenow") ?? "");
  const values = [stated, ...ownComponents(input).map(({ props }) => props["value"])].reverse();
  return values.filter((it): it is number => typeof it === "number" && isRounded(input.value, it));
}

function markOf(input: HTMLInputElement): Mark | undefined {
  const [withPoint, withComma] = amountsIn(input.value);
  const [held] = heldNumbers(input);
  if (withPoint !== withComma && held === withPoint) marks.set(input, ".");
  if (withPoint !== withComma && held === withComma) marks.set(input, ",");
  return marks.get(input) ?? statedMark(input);
}

/** The mark that a component around the input was told to use. */
function statedMark(input: HTMLInputElement): Mark | undefined {
  const stated = (name: string, count?: number): string | undefined =>
    ownComponents(input, count)
      .map(({ props }) => props[name])
      .find((it) => typeof it === "string");
  const separator = stated("decimalSeparator");
  if (separator) return separator === "," ? "," : ".";
  // A number field that is no spin button formats with `Intl`. Other inputs ignore the app's locale.
  if (!input.matches("[aria-roledescription][inputmode]")) return undefined;
  const locale = stated("locale", Infinity)?.replace("_", "-");
  return (1.5).toLocaleString(locale).includes(",") ? "," : ".";
}

function isNumberText(element: Element): element is HTMLInputElement {
  return isTag(element, "input") && (element.type === "text" || element.type === "tel");
}

/** The input's text. A bare number that is written with a decimal comma is given with a point. */
export function plainText(input: HTMLInputElement | HTMLTextAreaElement): string {
  const { value } = input;
  if (!isNumberText(input) || !/^-?\d+[.,][\d.,]+$/.test(value) || markOf(input) !== ",") {
    return value;
  }
  const [, number] = amountsIn(value);
  return Number.isFinite(number) ? String(number) : value;
}

/** The text that gives the app its number again. The input may show that number rounded. */
export function exactText(element: Element): string | undefined {
  if (!isNumberText(element)) return undefined;
  const [held] = heldNumbers(element);
  if (held === undefined || amountsIn(element.value).includes(held)) return undefined;
  return String(held).replace(".", markOf(element) ?? ".");
}

export interface NumberNotation {
  isNumber: true;
  text: string;
  otherText: (instead: string) => string | undefined;
  isShownAs: (shown: string) => boolean;
}

/** How to type `given` into the input and recognise it there, if it is a number with a point or none. */
export function numberNotation(input: Element, given: string): NumberNotation | undefined {
  if (!isNumberText(input) || !PLAIN_NUMBER.test(given)) return undefined;
  const [wanted, before, mark] = [Number(given), input.value, markOf(input)];
  const isNumberInput = input.matches(NUMBER_INPUT);
  const usesComma = mark ? mark === "," : isNumberInput && DECIMAL_COMMA.test(before);
  // With a fourth decimal, an input that takes the point for a separator shows other digits.
  const isPadded = !mark && isNumberInput && AMBIGUOUS.test(given);
  const withPoint = isPadded && heldNumbers(input).length === 0 ? `${given}0` : given;
  const withComma = withPoint.replace(".", ",");
  const [text, other] = usesComma ? [withComma, withPoint] : [withPoint, withComma];
  let hasRetried = false;

  return {
    isNumber: true,
    text,
    otherText(instead) {
      hasRetried = true;
      const hasLostMark = significant(instead) === significant(text);
      const takesNumbers = isNumberInput || heldNumbers(input).length > 0;
      const mayBeOther = takesNumbers || (DECIMAL_COMMA.test(before) && !AMBIGUOUS.test(given));
      return hasLostMark && mayBeOther && !marks.has(input) ? other : undefined;
    },
    isShownAs(shown) {
      const [held, amounts] = [heldNumbers(input), amountsIn(shown)];
      if (held.includes(wanted) && (isFormatOf(shown, given) || !amounts.includes(wanted))) {
        return true;
      }
      if (!isFormatOf(shown, given)) return shown === given;
      const isAmbiguous = amounts.every(Number.isFinite) && amounts[0] !== amounts[1];
      if (!isAmbiguous) return true;
      if (held.some((it) => amounts.includes(it))) return false;
      if (mark && !hasRetried) return amounts[mark === "." ? 0 : 1] === wanted;
      return !hasRetried || withPoint !== given;
    },
  };
}
