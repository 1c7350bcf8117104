import { CONTROL_TIMEOUTS } from "../../core/host.js";
import { isTag } from "../control.js";
import { fill } from "../primitives/fill.js";
import type { Hand } from "../primitives/hand.js";
import { pressKey } from "../primitives/keys.js";
import { patternOf } from "./date/dateText.js";
import { type Formatted, NOT_TAKEN, UNREAD } from "./field.js";
import { awaitOldValue } from "./handOver.js";
import { inputsIn, ownComponents, textOf, watchOwners } from "./heldValue.js";
import { corrects, enterWithDialog, leave } from "./leave.js";
import { notationOf } from "./notation.js";
import { notAccepted } from "./refusal.js";

// A range picker has two inputs and one value. It reports that value only when the focus has been
// through both inputs, and shows a draft until then.

function isRange(value: unknown): boolean {
  const isEnd = (it: unknown): boolean => /^$|\d{4}|^\d\d?:\d\d/.test(textOf(it));
  return value === null || (Array.isArray(value) && value.length <= 2 && value.every(isEnd));
}

/** Both inputs of the range that this input is an end of. */
export function endsOf(input: HTMLElement): HTMLInputElement[] | undefined {
  const ends = ownComponents(input, 2)
    .filter(({ props }) => Array.isArray(props["value"]) && isRange(props["value"]))
    .map(inputsIn)
    .find((it) => it.length === 2);
  return ends?.every((it): it is HTMLInputElement => isTag(it, "input") && it.type === "text")
    ? ends
    : undefined;
}

/** Sets one end of a range. If the call gives the other end too, both are set as one change. */
export async function setRange(
  hand: Hand,
  input: HTMLInputElement,
  ends: HTMLInputElement[],
  given: string,
): Promise<Formatted> {
  const read = (): string => ends.map((it) => it.value).join(" – ");
  const [before, oldTexts] = [read(), ends.map((it) => it.value)];
  // Either end may show in which order the day and the month are written.
  for (const end of ends) for (const text of oldTexts) patternOf(end, text);
  const notations = ends.map((end) => {
    const value = end === input ? given : hand.valueFor(end);
    return typeof value === "string" ? notationOf(end, value, end.value) : undefined;
  });
  const held = watchOwners(input, 2, (value, component) => {
    return isRange(value) && inputsIn(component).length === 2;
  });
  const shows = (): boolean =>
    ends.every(({ value }, at) => notations[at]?.isShownAs(value) ?? value === oldTexts[at]);

  /** Goes through both inputs as the Tab key would, and types the texts that there are. */
  async function enter(texts: (string | undefined)[], inputs = ends): Promise<void> {
    const isCalendarOpen = enterWithDialog(hand, inputs[0] as HTMLElement);
    try {
      for (const [at, end] of inputs.entries()) {
        const text = texts[at];
        hand.focus.moveTo(end);
        if (text !== undefined) fill(hand, end, text);
        await hand.sees(() => true);
        if (!end.disabled) pressKey(hand, end, "Tab");
      }
    } finally {
      await leave(hand.afterCancel(), input, isCalendarOpen);
    }
    await corrects(hand, read, read());
  }

  // An element tool sets one end in each call, so the first must wait there for the second.
  const isHalf = !hand.movesOn && ends.some((it) => it !== input && it.value === "");
  const inputs = isHalf ? [input] : ends;
  const texts = inputs.map((end) => notations[ends.indexOf(end)]?.ownText);
  await enter(texts, inputs);
  if (!input.isConnected) return UNREAD;

  const isShown = shows();
  const isHeld = (): boolean => read() === before || held.hasChanged();
  if (isShown && (await hand.sees(isHeld, isHalf ? 0 : CONTROL_TIMEOUTS.handOver))) {
    return input.value === given ? undefined : { shows: input.value };
  }
  if (isShown && isHalf) return { shows: input.value, note: NOT_TAKEN };
  const instead = input.value;
  if (read() !== before) await enter(oldTexts);
  const app = { isIgnored: isShown, holds: await awaitOldValue(hand, held) };
  // The other end may be hidden from the agent, so it is quoted only if it was lost.
  if (read() !== before) throw notAccepted(hand, { element: input, read }, before, read(), app);
  throw notAccepted(hand, { element: input, read: () => input.value }, input.value, instead, app);
}
