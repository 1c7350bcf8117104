import { isTextField } from "../../control.js";
import { enter, inputEvent } from "../../primitives/fill.js";
import type { Hand } from "../../primitives/hand.js";
import { pressKey } from "../../primitives/keys.js";
import { type DatePart, pad } from "./dates.js";
import { numberOf, PARTS, segmentOf, segmentsIn, written } from "./segments.js";
import type { Values } from "./segmentValues.js";

function holds(segment: HTMLElement, value: number | string | undefined): boolean {
  if (typeof value === "string") return segment.textContent.toLowerCase() === value.toLowerCase();
  // An hour's `aria-valuenow` may count to 24 while it shows 12.
  return numberOf(segment) === value || Number.parseInt(segment.textContent, 10) === value;
}

/** Gives each segment its value, and says whether all of them then show it. */
export async function enterValues(
  hand: Hand,
  group: HTMLElement,
  values: Values,
): Promise<boolean> {
  const isDone = (): boolean => [...values].every(([segment, value]) => holds(segment, value));
  if (isDone()) return true;
  const partOf = (segment: Element): DatePart | undefined =>
    PARTS.find((part) => segmentOf(group, part) === segment);
  function textOf(segment: HTMLElement): string {
    const value = values.has(segment) ? values.get(segment) : segment.textContent;
    return typeof value === "number" ? pad(partOf(segment) ?? "day", value) : (value ?? "");
  }

  // Through the input that the field keeps for forms, the app gets one change and no partial dates.
  const twin = group.querySelector('input[aria-hidden="true"]');
  const hasWords = segmentsIn(group).some(
    (it) => partOf(it) !== "year" && it.textContent.length > 2,
  );
  if (twin && isTextField(twin) && !hasWords) {
    const text = [...values.values()].every((it) => it === undefined) ? "" : written(group, textOf);
    enter(hand, twin, text, text);
    if (await hand.sees(isDone)) return true;
  }

  const inOrder = [...PARTS.flatMap((part) => segmentOf(group, part) ?? []), ...segmentsIn(group)];
  for (const segment of new Set(inOrder)) {
    if (!values.has(segment) || holds(segment, values.get(segment))) continue;
    typeInSegment(hand, segment, textOf(segment), () => holds(segment, values.get(segment)));
  }
  hand.focus.leave();
  return hand.sees(isDone);
}

function typeInSegment(
  hand: Hand,
  segment: HTMLElement,
  text: string,
  isDone: () => boolean,
): void {
  // A field may ask the document which of its segments has the focus.
  if (!hand.focus.borrow(segment)) hand.focus.moveTo(segment);
  if (text === "") {
    // Some fields delete one digit at a time.
    for (let left = segment.textContent.length; left > 0 && !isDone(); left--) {
      pressKey(hand, segment, "Delete");
    }
  }
  for (const character of text) {
    if (hand.fire(segment, inputEvent("beforeinput", character))) {
      segment.textContent = character;
      hand.fire(segment, inputEvent("input", character));
    }
    // A word is complete as soon as its first letters identify it.
    if (!/\d/.test(character) && isDone()) return;
  }
}
