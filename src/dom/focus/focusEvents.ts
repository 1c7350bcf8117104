import { listen } from "../listen.js";
import { isOwnUi } from "../ownUi.js";
import { closest, isWithin, targetOf } from "../tree.js";

const EVENTS = { focus: ["focus", "focusin"], blur: ["blur", "focusout"] };

/** Tells the app that the element gained or lost the focus, without moving the focus. */
export function sendFocusEvents(
  element: Element,
  change: "focus" | "blur",
  other: Element | undefined,
): void {
  // A focus trap would pull the focus back, if it heard that it is in our UI or outside its dialog.
  const dialog = closest(element, 'dialog, [role="dialog"], [role="alertdialog"]');
  const isTold =
    other && other !== element && !isOwnUi(other) && (!dialog || isWithin(other, dialog));
  const relatedTarget = isTold ? other : null;
  for (const type of EVENTS[change]) {
    const init = { bubbles: type !== change, composed: true, relatedTarget };
    element.dispatchEvent(new FocusEvent(type, init));
  }
}

/** Keeps the browser's focus events on some elements from the app. Returns a way to stop. */
export function muteFocusEvents(
  near: Element[],
  isMuted: (target: Element) => boolean,
): () => void {
  function mute(event: Event): void {
    if (event.isTrusted && isMuted(targetOf(event))) event.stopImmediatePropagation();
  }
  // A move within one shadow root sends no event beyond that root.
  const roots = near.flatMap((it) => [it.ownerDocument.defaultView ?? window, it.getRootNode()]);
  return listen([window, ...roots], [...EVENTS.focus, ...EVENTS.blur], mute);
}
