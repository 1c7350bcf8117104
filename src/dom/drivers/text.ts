import { isTextField } from "../control.js";
import { collapse } from "../describe.js";
import { fill, restoreMarkup, textProblem } from "../primitives/fill.js";
import type { Hand } from "../primitives/hand.js";
import { watchOwnMark } from "./date/ownMark.js";
import { EMPTIED, type Field, type FieldKind, type Formatted, NOT_TAKEN, UNREAD } from "./field.js";
import { handOver, mayBeDraft } from "./handOver.js";
import { watchHeldValue } from "./heldValue.js";
import { corrects, enterWithDialog, leave } from "./leave.js";
import { notationOf } from "./notation.js";
import { notAccepted, stillShows } from "./refusal.js";

const KINDS: Record<string, FieldKind> = { number: "number", date: "date" };

/** The inputs that a call has moved the focus to, which therefore stay on the page without it. */
const entered = new WeakSet<Element>();

/**
 * An input, with or without a mask, a textarea or a rich-text editor.
 *
 * @param isSearch Whether the text may be only a search, which the caller follows up.
 */
export function textField(element: HTMLElement, isSearch = false): Field {
  function read(): string {
    if (isTextField(element)) return element.value;
    return (element.innerText ?? element.textContent).replace(/\n+/g, "\n").trim();
  }

  // An editor chooses its own line breaks and spaces, and a textarea its own line endings.
  const showsExactly = (text: string): boolean =>
    isTextField(element)
      ? read() === text.replace(/\r\n?/g, "\n")
      : collapse(read()) === collapse(text);

  async function set(hand: Hand, given: string): Promise<Formatted> {
    const [before, markup] = [read(), element.innerHTML];
    const notation = notationOf(element, given, before);
    const problem = textProblem(element, notation.text);
    if (problem) throw new Error(problem + stillShows(element, hand.isSecret));
    const isDisowned = notation.takesDates && given !== "" ? watchOwnMark(element) : () => false;
    const held = isSearch || !isTextField(element) ? undefined : watchHeldValue(element, read);
    // A blur would close an inline editor that the app has opened, or a list of suggestions.
    if (hand.focus.current() !== element) entered.add(element);
    const mayLeave = (): boolean =>
      !isSearch && (hand.movesOn || (entered.has(element) && element.ariaExpanded !== "true"));
    const shows = (): boolean =>
      !isDisowned() && (showsExactly(given) || notation.isShownAs(read()));

    let wasEmptied = false;

    async function enter(text: string, isDone: () => boolean = shows): Promise<boolean> {
      // A mask may follow the caret on a timer, and ignore a second edit before that has run.
      if (hand.focus.current() === element) await hand.rests();
      if (!notation.parsesOnBlur) {
        fill(hand, element, text);
        if (!(await hand.sees(() => isDone() || !element.isConnected))) return false;
        await handOver(hand, element, held, mayLeave());
        wasEmptied =
          before === "" && text !== "" && read() === "" && hand.focus.current() !== element;
        return isDone();
      }
      const isCalendarOpen = enterWithDialog(hand, element);
      try {
        fill(hand, element, text);
        await hand.sees(() => isDone() || showsExactly(text) || !element.isConnected);
      } finally {
        await leave(hand.afterCancel(), element, isCalendarOpen);
      }
      await corrects(hand, read, read());
      if (isDone()) await handOver(hand, element, held, false);
      return isDone();
    }

    async function putBack(): Promise<void> {
      const isBack = (): boolean => read() === before;
      if (!isTextField(element)) {
        restoreMarkup(hand, element, markup);
        await hand.sees(isBack);
        return;
      }
      for (const text of new Set(notation.oldTexts)) if (!isBack()) await enter(text, isBack);
    }

    let isTaken = await enter(notation.text);
    if (wasEmptied && element.isConnected) return EMPTIED;
    const other = isTaken ? undefined : notation.otherText(read());
    if (other && other !== notation.text && element.isConnected) isTaken = await enter(other);
    if (!element.isConnected) return UNREAD;
    // Text that has not changed may be the formatted value, or only resemble it.
    if (isTaken && read() === before && !showsExactly(given) && /\p{L}/u.test(given)) {
      isTaken = (await enter("", () => read() !== before)) && (await enter(notation.text));
    }
    const isIgnored = isTaken && held?.isStale() === true;
    if (isTaken && !isIgnored) return showsExactly(given) ? undefined : { shows: read() };
    const isInterpreted = notation.parsesOnBlur || !showsExactly(given);
    if (isIgnored && (held.hasButton() || mayBeDraft(hand, element, isInterpreted))) {
      return { shows: read(), note: NOT_TAKEN };
    }
    const instead = read();
    if (instead !== before) await putBack();
    throw notAccepted(hand, { element, read }, before, instead, isIgnored);
  }

  const kind = element.matches('[role="spinbutton"]')
    ? "number"
    : KINDS[element.getAttribute("type") ?? ""];
  return { kind: kind ?? "text", element, read, set: (hand, value) => set(hand, String(value)) };
}
