// What the person does on the page, so that it is not taken for a call's doing or the app's.
import type { CleanUp } from "../chart.js";
import { OWN_UI } from "../ports.js";

const PRESSES = ["click", "keydown", "pointerdown", "pointerup"];
/** The browser sends these after a press, and trusts them even if an element tool has caused them. */
const SEQUELS = ["input", "change", "submit"];
// It sends them in the same task, but the app's handlers run in between.
const MAX_SEQUEL_DELAY = 100;

const CONTROL = "a, button, input, label, select, summary, [role]";

let press: Event | undefined;
let handled: Event | undefined;

function listen(types: string[], listener: (event: Event) => void): CleanUp {
  for (const type of types) globalThis.addEventListener?.(type, listener, true);
  return () => {
    for (const type of types) globalThis.removeEventListener?.(type, listener, true);
  };
}

/** Keeps `currentGesture` up to date. */
export function followGestures(): CleanUp {
  const stop = listen([...PRESSES, ...SEQUELS], (event) => {
    if (!event.isTrusted) return;
    if (PRESSES.includes(event.type)) press = event;
    const isRecent = press && event.timeStamp - press.timeStamp < MAX_SEQUEL_DELAY;
    if (isRecent && (event.target as Partial<Node>).contains?.(press?.target as Node))
      handled = event;
  });
  return () => {
    stop();
    press = handled = undefined;
  };
}

/** The person's click or key press that is being handled now, also in the promises that it has started. */
export function currentGesture(): Event | undefined {
  return handled?.eventPhase ? press : undefined;
}

/** Reports each use of the app. `isOperation` is for more than typing or a click on nothing. */
export function watchGestures(
  onGesture: (isOperation: boolean, isTrusted: boolean) => void,
): CleanUp {
  // The browser's Back button sends the page nothing but `popstate`.
  const operations = ["change", "submit", "drop", "popstate"];
  return listen(["click", "keydown", "pointerup", "input", ...operations], (event) => {
    const isInside = (selector: string): boolean =>
      event.composedPath().some((it) => (it as Partial<Element>).matches?.(selector));
    if (isInside(`[${OWN_UI}]`)) return;
    const { type, key, isTrusted } = event as KeyboardEvent;
    onGesture(
      key === "Enter" || operations.includes(type) || (type === "click" && isInside(CONTROL)),
      isTrusted,
    );
  });
}
