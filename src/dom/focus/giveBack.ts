import { muteFocusEvents } from "./focusEvents.js";
import { realFocus } from "./realFocus.js";
import { adoptFocus } from "./simulatedFocus.js";
import { focusStandIn, isShutOut } from "./standIn.js";

/**
 * Gives the person's field the focus back, and says whether it has it. The app hears nothing, so a
 * focus trap does not pull, and an inline editor does not close.
 */
export function giveBack(field: HTMLElement, restoreCaret: () => void): boolean {
  const taker = realFocus();
  if (taker && taker !== field) adoptFocus(taker);
  const unmute = muteFocusEvents([field, taker ?? field], () => true);
  if (isShutOut(field)) focusStandIn(field, restoreCaret);
  else restoreCaret();
  unmute();
  return realFocus() === field;
}
