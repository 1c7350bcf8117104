import { listen } from "../listen.js";
import { isBehind, topModal } from "../modal.js";
import { isOwnUi } from "../ownUi.js";
import { descendantsOf, focusedElement, isWithin, targetOf } from "../tree.js";
import { focusFirst, tabbablesIn } from "./tabbable.js";

const layers = new Set<HTMLElement>();
/** Where the focus was when it last left a modal or a layer. */
const leftAt = new WeakMap<Element, HTMLElement>();

/**
 * A modal traps the focus, so our layers join its ring: Tab goes from the modal's last control
 * through the prompt and the panels, and back to the modal. F6 jumps from one to the next.
 */
export function joinFocusRing(layer: HTMLElement, signal: AbortSignal): void {
  layers.add(layer);
  addEventListener("keydown", onKey, true);
  signal.addEventListener("abort", () => {
    layers.delete(layer);
    if (layers.size === 0) removeEventListener("keydown", onKey, true);
  });
}

function onKey(event: KeyboardEvent): void {
  // WebKitGTK gives Shift+Tab no `key`.
  const key = event.code === "Tab" ? "Tab" : event.key;
  const { shiftKey, ctrlKey, altKey, metaKey, defaultPrevented } = event;
  if ((key !== "Tab" && key !== "F6") || ctrlKey || altKey || metaKey || defaultPrevented) return;
  const modal = topModal(document);
  if (!modal) return;
  const focused = focusedElement(document);
  const ring = [modal, ...[...layers].sort((a, b) => +!promptIn(a) - +!promptIn(b))];
  const here = focused && ring.findLast((stop) => isWithin(focused, stop));
  // A prompt that is itself modal keeps the focus. WebKit would let it into the modal behind.
  const isHeld = here !== modal && here?.querySelector("dialog:modal");
  const at = here ? ring.indexOf(here) : -1;
  const others = [...ring.slice(at + 1), ...ring.slice(0, Math.max(at, 0))];
  if (shiftKey) others.reverse();

  function leave(entriesOf: (stop: Element) => (HTMLElement | undefined)[], stops = others): void {
    if (here && focused) leftAt.set(here, focused);
    stops.some((stop) => focusFirst(entriesOf(stop)));
  }
  // The prompt is entered at its frame, so that a key that was meant for the app presses no button.
  const controlsOf = (stop: Element): HTMLElement[] => {
    const prompt = stop !== modal && promptIn(stop);
    if (prompt) return [prompt];
    // Our layers move into a native modal, but are stops of their own.
    const controls = tabbablesIn(stop).filter((it) => stop !== modal || !isOwnUi(it));
    return [...(shiftKey ? controls.reverse() : controls), stop as HTMLElement];
  };

  if (key === "F6") {
    event.preventDefault();
    if (!isHeld) leave((stop) => [leftAt.get(stop), ...controlsOf(stop)]);
    return;
  }
  // The agent's own Tab is not trusted, and stays in the app.
  if (!focused || !here || isHeld || !event.isTrusted) return;
  if (here === modal) {
    // Tab has a meaning of its own in a menu, so only a question is worth leaving one for.
    const isMenu = modal.matches('[role="menu"], [role="listbox"]');
    const stops = isMenu ? others.filter(promptIn) : others;
    if (stops.length > 0) whenTabWraps(event, modal, focused, () => leave(controlsOf, stops));
  } else if (isAtEnd(focused, here, shiftKey)) {
    event.preventDefault();
    leave(controlsOf);
  }
}

/**
 * The app gets the key first, since a control may use Tab itself. `onWrap` is called only if the
 * focus then leaves the modal, wraps round to its other end, or has nowhere to go.
 */
function whenTabWraps(
  tab: KeyboardEvent,
  modal: Element,
  from: HTMLElement,
  onWrap: () => void,
): void {
  const stop = listen([window], ["focusin", "keydown", "keyup"], (event) => {
    stop();
    if (event.type !== "focusin") {
      const isStuck = tab.defaultPrevented && tabbablesIn(modal).every((it) => it === from);
      if (isStuck && focusedElement(document) === from) onWrap();
      return;
    }
    const to = targetOf(event) as HTMLElement;
    const hasWrapped = isWithin(to, modal)
      ? to.tabIndex <= 0 && from.tabIndex <= 0 && isFurther(from, to, modal, tab.shiftKey)
      : isBehind(to, modal);
    if (!hasWrapped && !isOwnUi(to)) return;
    if (!isOwnUi(to)) event.stopPropagation();
    // After the trap's own handler, which may go on to select the text of the control it chose.
    queueMicrotask(onWrap);
  });
}

function isAtEnd(focused: Element, layer: Element, isBack: boolean): boolean {
  const end = tabbablesIn(layer).at(isBack ? 0 : -1);
  return !end || !isFurther(end, focused, layer, isBack);
}

/** Whether `element` comes after `origin` in the direction of travel. */
function isFurther(element: Element, origin: Element, root: Element, isBack: boolean): boolean {
  const order: Element[] = [root, ...descendantsOf(root)];
  const distance = order.indexOf(element) - order.indexOf(origin);
  return isBack ? distance < 0 : distance > 0;
}

function promptIn(layer: Element): HTMLElement | null {
  return layer.querySelector("dialog[open]");
}
