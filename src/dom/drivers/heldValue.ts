import { type Component, componentsAround, type Props, propsOf } from "../fibers.js";
import { hiddenBy } from "../visibility.js";
import { datesIn } from "./date/dateText.js";
import { isFormatOf, isRounded, significant, withoutCountryCode } from "./sameText.js";

// Masks, number inputs and date pickers keep their own copy of the text, and go on showing it when the
// app has ignored it. The `value` that the app passes to the component is then the only sign.

const REPORTS_VALUE = /^on(?!Focus|Key|Click|Mouse|Pointer)[A-Z]/;
const INPUT = 'input:not([type="hidden"], [aria-hidden="true"]), select, textarea';
const BUTTON = 'button:not([tabindex="-1"], [aria-haspopup], [aria-expanded], [aria-controls])';
const SECTION = 'form, [role="region"], [role="tabpanel"]';

/** The text that each input showed when the app last held its value. */
const agreedTexts = new WeakMap<Element, string>();

/** The components whose `value` is a widget's value. */
export interface Owners {
  isKnown: boolean;
  /** Whether each of them has another value than at the start. With no owners, that holds. */
  hasChanged: () => boolean;
  /** The value that the app now holds, if it is not the one from the start. */
  otherValue: () => string | undefined;
}

/** The value that the app holds for an input. */
export interface HeldValue extends Pick<Owners, "otherValue"> {
  /** Whether the app still holds its old value, although the input shows another. */
  isStale: () => boolean;
  /** Whether the component has a button of its own, which may be what hands the value over. */
  hasButton: () => boolean;
}

/** The components around the input that hold no more than `count` inputs, from the inside out. */
export function ownComponents(input: Element, count = 1): Component[] {
  const around = componentsAround(input);
  const end = count === Infinity ? -1 : around.findIndex((it) => inputsIn(it).length > count);
  return end < 0 ? around : around.slice(0, end);
}

export function inputsIn(component: Component): Element[] {
  return visibleIn(component, INPUT);
}

/** Call this before typing. It follows the controlled components whose value passes the test. */
export function watchOwners(
  input: Element,
  count: number,
  isOwner: (value: unknown, component: Component) => boolean,
): Owners {
  const owners = ownComponents(input, count).filter(
    (it) => isControlled(it.props) && isOwner(it.props["value"], it),
  );
  function values(): [old: unknown, now: unknown][] {
    const around = componentsAround(input);
    return owners.flatMap((owner) => {
      const now = around.find(owner.is);
      return now ? [[owner.props["value"], now.props["value"]]] : [];
    });
  }
  return {
    isKnown: owners.length > 0,
    hasChanged: () => values().every(([old, now]) => textOf(old) !== textOf(now)),
    otherValue() {
      const [old, now] = values().at(-1) ?? [];
      const [from, to] = [textOf(old), textOf(now)];
      // A mask may report its old value in another form than the app first gave it.
      const isSame = from === to || (typeof now === "string" && isFormatOf(to, from));
      return isSame ? undefined : to;
    },
  };
}

/** Whether a control with a list of options takes several of them. */
export function holdsList(control: Element): boolean {
  return widgetsAround(control).some((component) => {
    const { props } = component;
    const isChoice = reportsValue(props) || Array.isArray(props["options"] ?? props["items"]);
    return isChoice && (props["multiple"] === true || showsList(component, true));
  });
}

/** The texts in the list of values that a control was given. */
export function heldItems(control: Element): string[] {
  const lists = widgetsAround(control).map(({ props }) => props["value"] ?? props["defaultValue"]);
  return lists.filter(Array.isArray).flatMap(textsOfItems);
}

function textsOfItems(list: unknown[]): string[] {
  return list
    .flatMap((it): unknown => (it instanceof Object ? Object.values(it) : it))
    .filter((it) => typeof it === "string");
}

/** Whether a plain input adds to a list of values. Its text is then none of them yet. */
export function takesTags(input: Element, mayBeEmpty: boolean): boolean {
  return tagOwners(input).some((component) => showsList(component, mayBeEmpty));
}

/** The components with a list to which a plain input may add. */
export function tagOwners(input: Element): Component[] {
  const { value, name, onKeyDown } = propsOf(input);
  // The app takes this text as it is. A component that is only wrapped around it has no use for it.
  const isAppsText = !onKeyDown && (typeof value === "string" || name !== undefined);
  return widgetsAround(input).filter(({ props }) => {
    if (isAppsText && props["children"]) return false;
    // A context's provider has a `value` too, but no handler.
    const canChange = reportsValue(props) || (props["value"] === undefined && onKeyDown);
    return canChange && Array.isArray(props["value"] ?? props["defaultValue"]);
  });
}

/** A component that holds the input's form, or its section of an accordion, is not its widget. */
export function widgetsAround(input: Element): Component[] {
  const section = input.closest(SECTION);
  return ownComponents(input).filter(
    ({ elements }) => !elements().some((it) => it.contains(section)),
  );
}

function showsList(component: Component, mayBeEmpty: boolean): boolean {
  const list = component.props["value"] ?? component.props["defaultValue"];
  return Array.isArray(list) && (list.length > 0 ? showsItems(component, list) : mayBeEmpty);
}

/** Whether a component reports a value through `onChange`, and is not given that value back. */
export function isUncontrolled(input: Element): boolean {
  return ownComponents(input).some(
    ({ props }) => props["onChange"] && props["value"] === undefined,
  );
}

/** Whether the input's text is the state of a component with other inputs too, and so no widget's draft. */
export function isHeldByForm(input: HTMLInputElement | HTMLTextAreaElement): boolean {
  return (
    propsOf(input)["value"] === input.value &&
    ownComponents(input).every(({ props }) => props["children"])
  );
}

/** An accordion's value is an array too, but only the buttons of its sections may show that. */
function showsItems(component: Component, value: unknown[]): boolean {
  const textIn = (elements: Element[]): string => elements.map((it) => it.textContent).join();
  const shown = textIn(component.elements());
  const headings = textIn(visibleIn(component, "button[aria-expanded]"));
  return textsOfItems(value).some(
    (it) => it !== "" && shown.includes(it) && !headings.includes(it),
  );
}

/** Call this before typing. It finds nothing if the input is in no component with a `value`. */
export function watchHeldValue(input: HTMLElement, read: () => string): HeldValue | undefined {
  const controlled = ownComponents(input).filter(({ props }) => isControlled(props));
  const texts = [read(), agreedTexts.get(input) ?? []].flat();
  // Tabs and accordions have a `value` too, which has nothing to do with the text.
  const owners = controlled.flatMap((component) => {
    const { value } = component.props;
    const text = texts.find((it) => standsFor(value, it));
    return text !== undefined ? { component, text, held: textOf(value) } : [];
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
    otherValue: watchOwners(input, 1, (_, it) => outermost.component.is(it)).otherValue,
    isStale: () => staleOwners().length > 0,
    hasButton: () => staleOwners().every((it) => visibleIn(it, BUTTON).some(isOutside)),
  };
}

function isControlled(props: Props): boolean {
  return props["value"] !== undefined && reportsValue(props);
}

function reportsValue(props: Props): boolean {
  return Object.keys(props).some(
    (name) => REPORTS_VALUE.test(name) && typeof props[name] === "function",
  );
}

/** The date objects of every library write themselves as text that has their year. */
export function textOf(value: unknown): string {
  if (value === null || Number.isNaN(value)) return "";
  if (Array.isArray(value)) return value.map(textOf).join().replace(/^,+$/, "");
  return (value as { toString?: () => string } | undefined)?.toString?.() ?? "";
}

function standsFor(value: unknown, shown: string): boolean {
  const held = textOf(value);
  if (held === "") return significant(withoutCountryCode(shown)) === "";
  if (isFormatOf(shown, held) || (typeof value === "number" && isRounded(shown, value)))
    return true;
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
