import type { CleanUp } from "../chart.js";
import { OWN_UI } from "../ports.js";
import { isAnyCallActing } from "./requests.js";

const EVENTS = ["click", "keydown", "pointerup", "input", "change", "submit", "drop"];

const CONTROL = "a, button, input, label, select, summary, [role]";

/** Reports what the person does in the app. `isOperation` is for more than typing or a click on nothing. */
export function watchGestures(onGesture: (isOperation: boolean) => void): CleanUp | void {
  const page = globalThis.document as Document | undefined;

  function listener(event: Event): void {
    const isInside = (selector: string): boolean =>
      event.composedPath().some((it) => (it as Partial<Element>).matches?.(selector));
    // A test stands in for the person with events that are as untrusted as an element tool's.
    if ((!event.isTrusted && isAnyCallActing()) || isInside(`[${OWN_UI}]`)) return;
    const { type, key } = event as KeyboardEvent;
    const isSubmit = key === "Enter" || ["change", "submit", "drop"].includes(type);
    onGesture(isSubmit || (type === "click" && isInside(CONTROL)));
  }

  for (const type of EVENTS) page?.addEventListener(type, listener, true);
  // The browser's Back button sends the page nothing else.
  const goBack = (): void => onGesture(true);
  page?.defaultView?.addEventListener("popstate", goBack);
  return () => {
    page?.defaultView?.removeEventListener("popstate", goBack);
    for (const type of EVENTS) page?.removeEventListener(type, listener, true);
  };
}
