import { CONTROL_TIMEOUTS } from "../../core/host.js";
import { popupAround } from "../modal.js";
import { isOwnUi } from "../ownUi.js";
import type { Hand } from "../primitives/hand.js";
import { pressOn } from "../primitives/pointer.js";
import { hasLayout, hiddenBy } from "../visibility.js";

const CORRECTION_FRAMES = 4;

/** The controls that a call has moved the focus to, which therefore stay on the page without it. */
export const entered = new WeakSet<Element>();

/**
 * Leaves an input as a person would. Some widgets ignore a blur, and close their popup or drop their
 * text only when the pointer is pressed elsewhere.
 */
export async function leave(hand: Hand, input: HTMLElement, isOpen: () => boolean): Promise<void> {
  hand.focus.leave();
  if (!isOpen() || (await hand.sees(() => !isOpen(), CONTROL_TIMEOUTS.dismissal))) return;
  pressBeside(hand, input);
  await hand.sees(() => !isOpen());
}

/** Presses outside the control, but inside any dialog around it, which must stay open. */
export function pressBeside(hand: Hand, control: HTMLElement): void {
  pressOn(hand, popupAround(control) ?? control.closest("form") ?? control.ownerDocument.body);
}

/** Whether an input that was just left changes its text. Some do so only after a few frames. */
export async function corrects(hand: Hand, read: () => string, typed: string): Promise<boolean> {
  let frames = 0;
  function count(): void {
    if (++frames <= CORRECTION_FRAMES) requestAnimationFrame(count);
  }
  // A hidden tab has no frames, and neither has jsdom.
  const hasFrames = !document.hidden && hasLayout(document);
  if (hasFrames) count();
  const hasChanged = (): boolean => read() !== typed;
  if (await hand.sees(hasChanged, CONTROL_TIMEOUTS.correction)) return true;
  if (hasFrames) await hand.sees(() => hasChanged() || frames > CORRECTION_FRAMES);
  return hand.sees(hasChanged, 0);
}

/** Moves the focus to the input, and returns a test for whether a dialog that this opened still shows. */
export function enterWithDialog(hand: Hand, input: HTMLElement): () => boolean {
  const dialogs = (): Element[] =>
    [...input.ownerDocument.querySelectorAll('[role="dialog"]')].filter(
      (it) => !hiddenBy(it) && !isOwnUi(it),
    );
  const before = dialogs();
  hand.focus.moveTo(input);
  const opened = dialogs().filter((it) => !before.includes(it));
  return () => opened.some((it) => it.isConnected && !hiddenBy(it));
}
