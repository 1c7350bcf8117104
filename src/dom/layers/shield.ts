import { topModal } from "../modal.js";
import { focusedElement } from "../tree.js";

// What focus traps, scroll locks and dismiss-on-outside listen for on the document.
const TRAPPED = [
  "pointerdown",
  "mousedown",
  "touchstart",
  "click",
  "focusin",
  "focusout",
  "keydown",
  "wheel",
  "touchmove",
];

const FOCUSABLE = "dialog[open], button:enabled, input:enabled, textarea:enabled, select:enabled";

const containers = new Set<HTMLElement>();

/** While the app has a modal open, keeps it from noticing that the person is using our UI. */
export function shield(host: HTMLElement, container: HTMLElement, signal: AbortSignal): void {
  function listen(target: EventTarget, type: string, listener: (event: Event) => void): void {
    const capture = target === window;
    target.addEventListener(type, listener, capture);
    signal.addEventListener("abort", () => target.removeEventListener(type, listener, capture));
  }
  const isOurs = (target: EventTarget | null): boolean =>
    target instanceof Node && host.contains(target);

  // React listens on the portal's container, inside the host, so our own handlers have run by now.
  for (const type of TRAPPED) {
    listen(host, type, (event) => {
      if (topModal(document)) event.stopPropagation();
    });
  }
  // A trap also pulls focus back when it leaves the modal, and that event never passes the host.
  listen(window, "focusout", (event) => {
    const isEntering = isOurs((event as FocusEvent).relatedTarget) && !isOurs(event.target);
    if (isEntering && topModal(document)) event.stopPropagation();
  });
  listen(window, "keydown", (event) => {
    const { key } = event as KeyboardEvent;
    // Modals hear Escape in the capture phase, but leave one alone that is already handled.
    if (key === "Escape" && isOurs(event.target) && topModal(document)) event.preventDefault();
    if (key === "F6" && !event.defaultPrevented) cycleFocus(event);
  });

  containers.add(container);
  signal.addEventListener("abort", () => containers.delete(container));
}

/** Tab cannot leave a focus trap, so F6 goes from the modal through our layers and back. */
function cycleFocus(event: Event): void {
  const modal = topModal(document);
  if (!modal) return;
  event.preventDefault();
  const stops = [modal, ...containers].filter((stop) => stop.querySelector(FOCUSABLE));
  const focused = focusedElement(document) ?? null;
  const next = stops[(stops.findLastIndex((stop) => stop.contains(focused)) + 1) % stops.length];
  next?.querySelector<HTMLElement>(FOCUSABLE)?.focus();
}
