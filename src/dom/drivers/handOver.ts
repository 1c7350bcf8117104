import { CONTROL_TIMEOUTS } from "../../core/host.js";
import { propsOf } from "../fibers.js";
import type { Hand } from "../primitives/hand.js";
import type { HeldValue, Owners } from "./heldValue.js";

/**
 * Gives the app its chance to take text that it has not got yet: on blur, or after a pause.
 *
 * @param mayLeave Whether the input may be blurred.
 */
export async function handOver(
  hand: Hand,
  input: HTMLElement,
  held: Pick<HeldValue, "isStale"> | undefined,
  mayLeave: boolean,
): Promise<void> {
  const { onBlur, onChange, onInput } = propsOf(input);
  const isStale = (): boolean => input.isConnected && held?.isStale() === true;
  const awaitsBlur = Boolean(onBlur) && !onChange && !onInput;
  // While the person types elsewhere, the blur is due anyway, and it may undo the edit.
  const isBlurDue = Boolean(onBlur) && hand.focus.isShared;
  if (!isStale() && !(mayLeave && (awaitsBlur || isBlurDue))) return;
  if (mayLeave && hand.focus.current() === input) hand.focus.leave();
  await hand.sees(() => !isStale(), CONTROL_TIMEOUTS.handOver);
}

/** Waits for the app to hold its old value again. If it does not, returns what it holds. */
export async function awaitOldValue(
  hand: Hand,
  held: Pick<Owners, "otherValue"> | undefined,
): Promise<string | undefined> {
  await hand.sees(() => held?.otherValue() === undefined, CONTROL_TIMEOUTS.handOver);
  return held?.otherValue();
}

/**
 * Whether text that the app has not taken may be waiting for Enter or a blur, and was not refused.
 *
 * @param isInterpreted Whether the widget parses or formats its text, and so reports it unasked.
 */
export function mayBeDraft(hand: Hand, input: HTMLElement, isInterpreted: boolean): boolean {
  const { onBlur, onChange, onInput, onKeyDown } = propsOf(input);
  if (onBlur && hand.focus.current() === input) return true;
  // A mask has listeners of its own.
  const isMask = !onChange && !onInput && !onKeyDown;
  return !isInterpreted && !isMask && !input.closest('[inputmode="numeric"]');
}
