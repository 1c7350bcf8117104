import { documentIn } from "../frames.js";
import { listen } from "../listen.js";
import { focusedElement } from "../tree.js";
import { sendFocusEvents } from "./focusEvents.js";

/** The field for which a stand-in takes the keys. */
export const fieldOfStandIn = new WeakMap<Element, HTMLElement>();

/** The element that gets the keys, even inside a frame of the same origin or through a stand-in. */
export function realFocus(within: Document = document): HTMLElement | undefined {
  const focused = focusedElement(within);
  const inner = focused && documentIn(focused);
  if (!inner) return focused && (fieldOfStandIn.get(focused) ?? focused);
  return inner.body?.isContentEditable ? inner.body : realFocus(inner);
}

export function moveRealFocus(element: HTMLElement | undefined): void {
  const from = realFocus();
  if (from === element) return;
  let isHeard = false;
  const roots = [from, element].flatMap((it) => it?.getRootNode() ?? []);
  const stop = listen(roots, ["focus", "blur"], () => (isHeard = true));
  if (element) element.focus({ preventScroll: true });
  else from?.blur();
  stop();

  // In a window that is in the background, the focus moves without any event.
  if (isHeard || realFocus() !== element || document.hasFocus()) return;
  if (from) sendFocusEvents(from, "blur", element);
  if (element) sendFocusEvents(element, "focus", from);
}
