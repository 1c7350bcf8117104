import { isTag, isTextField } from "../control.js";
import { submitImplicitly } from "../formRules.js";
import { enter, textProblem } from "./fill.js";
import type { Hand } from "./hand.js";
import { isCharacter, KEY_HINT, parseKey } from "./keys.js";

const BUTTON = 'button, summary, input:is([type="button"], [type="submit"], [type="reset"])';
const KEY_ACTIONS = ["beforeinput", "click", "invalid", "submit"];

/** A synthetic key has no default action, so the common ones are carried out here. */
export function press(hand: Hand, element: HTMLElement, chord: string): void {
  const init = parseKey(chord);
  if (!init) throw new Error(`There is no such key. ${KEY_HINT}`);
  const { key } = init;
  hand.focus.moveTo(element);

  let acts =
    hand.fire(element, new KeyboardEvent("keydown", init)) && !init.ctrlKey && !init.metaKey;
  if (acts && (key === "Enter" || isCharacter(key))) {
    const charCode = key === "Enter" ? 13 : key.charCodeAt(0);
    acts = fireKeyPress(hand, element, { ...init, charCode, keyCode: charCode });
  }
  if (acts) actOnKeyDown(hand, element, key);

  const released = hand.fire(hand.focus.current() ?? element, new KeyboardEvent("keyup", init));
  const isToggled = element.matches(`${BUTTON}, input:is([type="checkbox"], [type="radio"])`);
  if (acts && released && key === " " && isToggled) hand.does(() => element.click());
}

/** Says whether the key's action is still to do. WebKit carries it out even for a synthetic event. */
function fireKeyPress(hand: Hand, element: HTMLElement, init: KeyboardEventInit): boolean {
  const keypress = new KeyboardEvent("keypress", init);
  let hasActed = false;
  // The browser acts after the dispatch. An event during it comes from one of the app's handlers.
  const noteAction = (): void => void (hasActed ||= keypress.eventPhase === Event.NONE);
  const root = element.getRootNode();
  for (const type of KEY_ACTIONS) root.addEventListener(type, noteAction, true);
  try {
    return hand.fire(element, keypress) && !hasActed;
  } finally {
    for (const type of KEY_ACTIONS) root.removeEventListener(type, noteAction, true);
  }
}

function actOnKeyDown(hand: Hand, element: HTMLElement, key: string): void {
  if (key === "Escape") {
    const dialog = element.closest("dialog");
    if (dialog?.matches(":modal")) hand.does(() => dialog.requestClose());
  } else if (key === "Enter" && element.matches(`${BUTTON}, a[href]`)) {
    hand.does(() => element.click());
  } else if (key === "Enter" && isTag(element, "input")) {
    hand.does(() => submitImplicitly(element));
  } else if (isTextField(element) && !element.readOnly) {
    const typed = key === "Enter" ? "\n" : isCharacter(key) ? key : "";
    if (!typed && key !== "Backspace") return;
    const value = typed ? element.value + typed : element.value.replace(/.$/su, "");
    if (!textProblem(element, value)) enter(hand, element, value, typed);
  }
}
