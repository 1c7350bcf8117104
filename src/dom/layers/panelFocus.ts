import { soon } from "../../core/host.js";
import { takesText } from "../control.js";
import { giveBack } from "../focus/giveBack.js";
import { listen } from "../listen.js";
import { popupAround, topModal } from "../modal.js";
import { isOwnUi } from "../ownUi.js";
import { focusedElement, isWithin, lineage, targetOf } from "../tree.js";
import { hiddenBy } from "../visibility.js";

/** Returns a function that focuses the control again or, if it has gone, the nearest pane around it. */
function placeOf(control: HTMLElement): () => void {
  const path = [...lineage(control)] as HTMLElement[];
  const panes = path.filter((it) => it === control || it.matches("[tabindex]"));
  return () =>
    void panes.some(
      (it) => it.isConnected && giveBack(it, () => it.focus({ preventScroll: true })),
    );
}

/**
 * Keeps the person's place in a panel. The focus does not fall to the page when its control is
 * removed, or when a dialog that took it closes. Nor does a closing dialog take it while they type.
 */
export function keepPanelFocus(panel: HTMLElement, signal: AbortSignal): void {
  let held: { control: HTMLElement; restore: () => void } | undefined;
  /** The dialog that has taken the focus, or that is open while the panel has it. */
  let dialog: Element | undefined;
  let isInPanel = false;
  const observer = new MutationObserver(() => soon(restoreIfLost));

  function watch(open: Element | undefined): void {
    if (open === dialog && isInPanel) return;
    dialog = open;
    observer.disconnect();
    observer.observe(panel, { subtree: true, childList: true });
    if (open) observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  }

  function letGo(): void {
    held = dialog = undefined;
    isInPanel = false;
    observer.disconnect();
  }

  function restoreIfLost(): void {
    const hasClosed = dialog !== undefined && (!dialog.isConnected || hiddenBy(dialog));
    if (!held || !(hasClosed || (isInPanel && !held.control.isConnected))) return;
    const focused = focusedElement(document);
    if (!focused || hiddenBy(focused)) held.restore();
    const now = focusedElement(document);
    if (now && isWithin(now, panel)) enter(now);
    else if (!now || !popupAround(now)) letGo();
  }

  function enter(control: HTMLElement): void {
    if (control !== held?.control) held = { control, restore: placeOf(control) };
    watch(topModal(document));
    isInPanel = true;
  }

  function leaveFor(taker: Element): void {
    const popup = popupAround(taker);
    // A dialog gives the focus back to what lies behind it as it closes.
    if (held && isInPanel && dialog && !popup && takesText(held.control)) return soon(held.restore);
    isInPanel = false;
    if (held && popup) watch(popup);
    else letGo();
  }

  function onEvent(event: Event): void {
    const target = targetOf(event) as HTMLElement;
    const isOurs = target instanceof Element && isWithin(target, panel);
    if (event.type === "focusin") return isOurs ? enter(target) : leaveFor(target);
    if (!event.isTrusted) return;
    const { code } = event as KeyboardEvent;
    if (isOurs && code !== "Tab" && code !== "F6") return held && enter(held.control);
    // The person is on their way somewhere else.
    if (isOurs || dialog) isInPanel = false;
    else letGo();
  }

  // A move within a shadow root sends no `focusin` to the window.
  const stop = listen([window, panel], ["focusin", "pointerdown", "keydown"], onEvent);
  signal.addEventListener("abort", () => {
    stop();
    letGo();
  });
}

/**
 * A call that is started from a panel may take the focus into the app. It comes back when the call ends,
 * unless the person has moved on, or the call has opened a dialog or a menu, which keeps it.
 */
export function returnFocusAfter(call: () => Promise<unknown>): void {
  const control = focusedElement(document);
  const restore = control && isOwnUi(control) ? placeOf(control) : undefined;
  const modal = topModal(document);
  let hasMovedOn = false;
  const stop = listen([window], ["pointerdown", "keydown"], (event) => {
    hasMovedOn ||= event.isTrusted && !isOwnUi(targetOf(event));
  });
  void call().then(() => {
    stop();
    const focused = focusedElement(document);
    const popup = focused && popupAround(focused);
    if (!hasMovedOn && !(focused && isOwnUi(focused)) && (!popup || popup === modal)) restore?.();
  });
}
