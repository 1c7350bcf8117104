import { isTag } from "../control.js";
import { fill, textProblem } from "../primitives/fill.js";
import type { Hand } from "../primitives/hand.js";
import { watchOwnMark } from "./date/ownMark.js";
import { awaitDebounce, timed } from "./debounce.js";
import { EMPTIED, type Field, type FieldKind, type Formatted, NOT_TAKEN, UNREAD } from "./field.js";
import { awaitOldValue, handOver, mayBeDraft } from "./handOver.js";
import { isHeldByForm, takesTags, watchHeldValue } from "./heldValue.js";
import { corrects, entered, enterWithDialog, leave } from "./leave.js";
import { notationOf } from "./notation.js";
import { plainText } from "./number.js";
import { endsOf, setRange } from "./range.js";
import { notAccepted, stillShows } from "./refusal.js";
import { addTag } from "./tags.js";

const KINDS: Record<string, FieldKind> = { number: "number", date: "date" };

/**
 * An input, with or without a mask, or a textarea.
 *
 * @param isSearch Whether the text may be only a search, which the caller follows up.
 */
export function textField(
  element: HTMLInputElement | HTMLTextAreaElement,
  isSearch = false,
): Field {
  const read = (): string => element.value;
  // A textarea chooses its own line endings.
  const showsExactly = (text: string): boolean => read() === text.replace(/\r\n?/g, "\n");

  async function set(hand: Hand, given: string): Promise<Formatted> {
    const before = read();
    const notation = notationOf(element, given, before);
    const problem = textProblem(element, notation.text);
    if (problem) throw new Error(problem + stillShows(element, hand.isSecret));
    if (!isSearch && isTag(element, "input")) {
      const ends = notation.isDate && endsOf(element);
      if (ends) return setRange(hand, element, ends, given);
      // An empty date picker may keep its dates in a list too.
      if (given !== "" && takesTags(element, !notation.parsesOnBlur))
        return addTag(hand, element, given);
    }
    const isDisowned = notation.takesDates && given !== "" ? watchOwnMark(element) : () => false;
    const held = isSearch ? undefined : watchHeldValue(element, read);
    // A blur would close an inline editor that the app has opened, or a list of suggestions.
    if (hand.focus.current() !== element) entered.add(element);
    const mayLeave = (): boolean =>
      !isSearch && (hand.movesOn || (entered.has(element) && element.ariaExpanded !== "true"));
    const shows = (): boolean =>
      !isDisowned() && (notation.isShownAs(read()) || (showsExactly(given) && !notation.isNumber));

    let wasEmptied = false;

    function type(text: string, isDone: () => boolean): Promise<boolean> {
      fill(hand, element, text);
      return hand.sees(() => isDone() || showsExactly(text) || !element.isConnected);
    }

    async function enter(text: string, isDone: () => boolean = shows): Promise<boolean> {
      // A mask may follow the caret on a timer, and ignore a second edit before that has run.
      if (hand.focus.current() === element) await hand.rests();
      if (!notation.parsesOnBlur) {
        const [isShown, delay] = await timed(() => type(text, isDone));
        if (!isShown) return false;
        await handOver(hand, element, held, mayLeave());
        wasEmptied =
          before === "" && text !== "" && read() === "" && hand.focus.current() !== element;
        // What the person types during the wait must not look like a refusal.
        const isTaken = isDone();
        if (!isTaken || !element.form || isSearch) return isTaken;
        if (held || !(isHeldByForm(element) || hand.waitsLater(delay)))
          await awaitDebounce(hand, delay, () => held?.isStale() === false);
        return isTaken;
      }
      const isCalendarOpen = enterWithDialog(hand, element);
      try {
        await type(text, isDone);
      } finally {
        await leave(hand.afterCancel(), element, isCalendarOpen);
      }
      await corrects(hand, read, read());
      if (isDone()) await handOver(hand, element, held, false);
      return isDone();
    }

    async function putBack(): Promise<void> {
      const isBack = (): boolean => read() === before;
      for (const text of new Set(notation.oldTexts)) if (!isBack()) await enter(text, isBack);
    }

    let isTaken = await enter(notation.text);
    if (wasEmptied && element.isConnected) return EMPTIED;
    const other = isTaken ? undefined : notation.otherText(read());
    if (other && other !== notation.text && element.isConnected) isTaken = await enter(other);
    if (!element.isConnected) return UNREAD;
    // An input that kept the zero which was added to test its decimal mark gets the number as given.
    if (isTaken && notation.text === `${given}0` && showsExactly(notation.text)) {
      isTaken = await enter(given);
    }
    // Text that has not changed may be the formatted value, or only resemble it.
    if (isTaken && read() === before && !showsExactly(given) && /\p{L}/u.test(given)) {
      isTaken = (await enter("", () => read() !== before)) && (await enter(notation.text));
    }
    const isIgnored = isTaken && held?.isStale() === true;
    if (isTaken && !isIgnored) return showsExactly(given) ? undefined : { shows: read() };
    const isInterpreted = notation.parsesOnBlur || !showsExactly(given);
    // A draft that a form's call left behind would pass for the value in the next call.
    if (
      isIgnored &&
      !hand.movesOn &&
      (held.hasButton() || mayBeDraft(hand, element, isInterpreted))
    ) {
      return { shows: read(), note: NOT_TAKEN };
    }
    const instead = read();
    hand.onRefusal();
    if (instead !== before) await putBack();
    const holds = await awaitOldValue(hand, held);
    throw notAccepted(hand, { element, read }, before, instead, { isIgnored, holds });
  }

  const kind = element.matches('[role="spinbutton"]')
    ? "number"
    : KINDS[element.getAttribute("type") ?? ""];
  return {
    kind: kind ?? "text",
    element,
    read: () => plainText(element),
    set: (hand, value) => set(hand, String(value)),
  };
}
