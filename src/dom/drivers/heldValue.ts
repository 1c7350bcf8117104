import { type Component, componentsAround, type Props } from "../fibers.js";
import { hiddenBy } from "../visibility.js";
import { datesIn } from "./date/dateText.js";
import { isFormatOf, significant, withoutCountryCode } from "./sameText.js";

// Masks, number inputs and date pickers keep their own copy of the text, and go on showing it when the
// app has ignored it. The `value` that the app passes to the component is then the only sign.

const REPORTS_VALUE = /^on(?!Focus|Key|Click|Mouse|Pointer)[A-Z]/;
const INPUT = 'input:not([type="hidden"], [aria-hidden="true"]), select, textarea';
const BUTTON = 'button:not([tabindex="-1"], [aria-haspopup], [aria-expanded], [aria-controls])';

/** The text that each input showed when the app last held its value. */
const agreedTexts = new WeakMap<Element, string>();

/** The value that the app holds for an input. */
export interface HeldValue {
  /** Whether the app still holds its old value, although the input shows another. */
  isStale: () => boolean;
  /** Whether the component has a button of its own, which may be what hands the value over. */
  hasButton: () => boolean;
}

/** Call this before typing. It finds nothing if the input is in no component with a `value`. */
export function watchHeldValue(input: HTMLElement, read: () => string): HeldValue | undefined {
  const controlled = componentsAround(input).filter(({ props }) => isControlled(props));
  const texts = [read(), agreedTexts.get(input) ?? []].flat();
  // Tabs and accordions have a `value` too, which has nothing to do with the text.
  const owners = controlled.flatMap((component) => {
    const { value } = component.props;
    const text = texts.find((it) => standsFor(value, it));
    const isOwner = text !== undefined && visibleIn(component, INPUT).length === 1;
    return isOwner ? { component, text, held: textOf(value) } : [];
  });
  const outermost = owners.at(-1);
  if (!outermost) return undefined;
  agreedTexts.set(input, outermost.text);

  function staleOwners(): Component[] {
    const shown = read();
    return componentsAround(input).filter((it) => {
      const owner = owners.find(({ component }) => component.is(it));
      if (!owner || shown === owner.text || textOf(it.props["value"]) !== owner.held) return false;
      // A combobox may be given its text apart from its value.
      const isPassed = shown !== "" && Object.values(it.props).includes(shown);
      return !isPassed && !isFormatOf(shown, owner.held);
    });
  }

  // A button that shares a frame with an input that has none only clears it.
  const isOutside = (button: Element): boolean =>
    getComputedStyle(input).borderBottomWidth !== "0px" || !input.parentElement?.contains(button);

  return {
    isStale: () => staleOwners().length > 0,
    hasButton: () => staleOwners().every((it) => visibleIn(it, BUTTON).some(isOutside)),
  };
}

function isControlled(props: Props): boolean {
  return (
    props["value"] !== undefined &&
    Object.keys(props).some((name) => REPORTS_VALUE.test(name) && typeof props[name] === "function")
  );
}

/** The date objects of every library write themselves as text that has their year. */
function textOf(value: unknown): string {
  if (value === null || Number.isNaN(value)) return "";
  if (Array.isArray(value)) return value.map(textOf).join();
  return (value as { toString?: () => string } | undefined)?.toString?.() ?? "";
}

function standsFor(value: unknown, shown: string): boolean {
  const held = textOf(value);
  if (held === "") return significant(withoutCountryCode(shown)) === "";
  if (isFormatOf(shown, held)) return true;
  const years = held.match(/\b\d{4}\b/g) ?? [];
  // A date object may be shown as a time, a month or a week.
  if ([value].flat().every((it) => typeof it === "object")) return years.length > 0;
  // In another time zone, the date may fall in the year before or after.
  return datesIn(shown).some(({ year }) => years.some((it) => Math.abs(Number(it) - year) <= 1));
}

function visibleIn({ elements }: Component, selector: string): Element[] {
  return elements()
    .flatMap((it) => [it, ...it.querySelectorAll(selector)])
    .filter((it) => it.matches(selector) && !hiddenBy(it));
}
