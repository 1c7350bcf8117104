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

/** While `isUp`, keeps the app from noticing that the person is using our UI. */
export function shield(host: HTMLElement, isUp: () => boolean, signal: AbortSignal): void {
  const undo: (() => void)[] = [];
  function listen(target: EventTarget, type: string, listener: (event: Event) => void): void {
    const capture = target === window;
    target.addEventListener(type, listener, capture);
    undo.push(() => target.removeEventListener(type, listener, capture));
  }
  const isOurs = (target: EventTarget | null): boolean =>
    target instanceof Node && host.contains(target);

  // React listens on the portal's container, inside the host, so our own handlers have run by now.
  for (const type of TRAPPED) {
    listen(host, type, (event) => {
      if (isUp()) event.stopPropagation();
    });
  }
  // A trap also pulls focus back when it leaves the modal, and that event never passes the host.
  listen(window, "focusout", (event) => {
    const isEntering = isOurs((event as FocusEvent).relatedTarget) && !isOurs(event.target);
    if (isEntering && isUp()) event.stopPropagation();
  });
  listen(window, "keydown", (event) => {
    const { key } = event as KeyboardEvent;
    // Modals hear Escape in the capture phase, but leave one alone that is already handled.
    if (key === "Escape" && isOurs(event.target) && isUp()) event.preventDefault();
  });

  // One listener for all: under Node, an eleventh on a signal prints a warning in users' tests.
  signal.addEventListener("abort", () => undo.forEach((step) => step()));
}
