import { describeElement } from "../describe.js";
import { click } from "../primitives/pointer.js";
import { surfaceOf } from "../rules/reach.js";
import { type Field, UNREAD } from "./field.js";

export const RADIO = 'input[type="radio"], [role="radio"], [role="menuitemradio"]';
export const CHECKABLE = `${RADIO}, input[type="checkbox"], [role="checkbox"], [role="switch"], [role="menuitemcheckbox"]`;

type State = "checked" | "unchecked" | "partly checked";

/** A widget that draws its own box may leave its input checked when the app refuses. Its label knows better. */
function drawnState(input: Element): State | undefined {
  const state = input.closest("label")?.dataset["state"];
  return state === "checked" || state === "unchecked" ? state : undefined;
}

/** Makes the inputs agree with what is drawn, since they are what a form sends. */
function undoClick(input: HTMLElement): void {
  const group = input.closest('[role="radiogroup"]');
  for (const it of group?.querySelectorAll("input") ?? [input as HTMLInputElement]) {
    if (it.localName === "input" && drawnState(it)) it.checked = drawnState(it) === "checked";
  }
}

export function stateOf(element: Element): State {
  const { localName, indeterminate, checked } = element as HTMLInputElement;
  const stated = element.getAttribute("aria-checked") ?? element.getAttribute("aria-pressed");
  const drawn = localName === "input" && drawnState(element);
  if (drawn) return drawn;
  if (indeterminate || stated === "mixed") return "partly checked";
  return (localName === "input" ? checked : stated === "true") ? "checked" : "unchecked";
}

/** A checkbox, a switch, a toggle button or one radio button. */
export function checkField(element: HTMLElement): Field {
  return {
    kind: "check",
    element,
    read: () => stateOf(element) === "checked",
    async set(hand, value) {
      const wanted = value ? "checked" : "unchecked";
      const before = stateOf(element);
      if (before === wanted) return;
      const name = describeElement(element);
      if (!value && element.matches(RADIO)) {
        throw new Error(`${name} is a radio button. To uncheck it, check another one in its group`);
      }
      // From "partly checked", the first click may lead to either state.
      for (let clicks = before === "partly checked" ? 2 : 1; clicks > 0; clicks--) {
        const from = stateOf(element);
        click(hand, element, surfaceOf(element));
        const hasChanged = await hand.sees(() => stateOf(element) !== from || !element.isConnected);
        if (!element.isConnected) return UNREAD;
        if (stateOf(element) === wanted) return;
        if (!hasChanged) break;
      }
      undoClick(element);
      throw new Error(`${name} did not accept the value. It is ${stateOf(element)}`);
    },
  };
}
