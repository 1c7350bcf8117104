import { collapse, describeElement, labelledByText } from "../../describe.js";
import { descendantsOf } from "../../tree.js";
import { hiddenBy } from "../../visibility.js";
import { numberRepeats } from "../sameOptions.js";
import { isSameText, textsIn } from "./display.js";

const MAX_LISTED = 20;

/** An option as it was rendered at one moment. A virtual list reuses and removes its elements. */
export interface Entry {
  element: HTMLElement;
  id: string;
  text: string;
  /** The first line of an option that has a description below it. */
  title: string;
  /** Its place in a virtual list, or 0. */
  position: number;
  isMarked: boolean;
  isDisabled: boolean;
}

export function entryOf(element: HTMLElement): Entry {
  const label = labelledByText(element) || element.getAttribute("aria-label");
  // A tick beside the chosen option is not part of its text.
  const text = label || (element.innerText ?? element.textContent).replace(/[✓✔]\uFE0F?/g, "");
  const content = textsIn(element).map(({ data }) => data.replace(/[✓✔]\uFE0F?/g, ""));
  // CSS may change the case of `innerText`, which also includes decoration that is hidden from ARIA.
  const isPlain = label || content.length === 0 || isSameText(text, content.join(""));
  const whole = collapse(isPlain ? text : content.join(" "));
  return {
    element,
    id: element.id,
    text: whole,
    title: collapse(text.trim().split("\n")[0] ?? whole),
    position: Number(element.getAttribute("aria-posinset")),
    isMarked: element.matches('[aria-selected="true"], [aria-checked="true"]'),
    isDisabled: element.matches('[aria-disabled="true"], :disabled'),
  };
}

export function optionElementsIn(listbox: Element): HTMLElement[] {
  return [...descendantsOf(listbox)].filter((it) => it.matches('[role="option"]') && !hiddenBy(it));
}

export function entriesIn(listbox: Element): Entry[] {
  return distinct(optionElementsIn(listbox).map(entryOf));
}

/** Tells apart the enabled entries that have the same text. */
export function distinct(entries: Entry[]): Entry[] {
  const texts = numberRepeats(entries.map(({ text, isDisabled }) => (isDisabled ? "" : text)));
  return entries.map((entry, at) => ({ ...entry, text: texts[at] || entry.text }));
}

/** The entries with exactly this text. Failing that, case is ignored, and then descriptions. */
export function matchesOf(entries: Entry[], wanted: string): Entry[] {
  const lower = wanted.toLowerCase();
  const rules = [
    ({ text }: Entry) => text === collapse(wanted),
    ({ text }: Entry) => isSameText(text.toLowerCase(), lower),
    ({ title }: Entry) => isSameText(title.toLowerCase(), lower),
  ];
  return rules.map((rule) => entries.filter(rule)).find((found) => found.length > 0) ?? [];
}

/** Lists the options, with those first that contain the wanted text. */
export function noSuchOption(control: Element, texts: string[], wanted: string): Error {
  const isClose = (text: string): boolean => text.toLowerCase().includes(wanted.toLowerCase());
  const unique = [...new Set(texts)];
  const sorted = [...unique.filter(isClose), ...unique.filter((text) => !isClose(text))];
  return new Error(`${describeElement(control)} has no such option. It has ${listOf(sorted)}`);
}

export function severalOptions(control: Element, matches: Entry[]): Error {
  const texts = listOf(matches.map(({ text }) => text));
  return new Error(
    `${describeElement(control)} has several such options, so none was chosen: ${texts}`,
  );
}

function listOf(texts: string[]): string {
  const more = texts.length > MAX_LISTED ? ` and ${texts.length - MAX_LISTED} more` : "";
  return JSON.stringify(texts.slice(0, MAX_LISTED)) + more;
}
