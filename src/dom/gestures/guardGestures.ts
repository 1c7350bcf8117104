import { isOwnUi } from "../ownUi.js";
import type { Gesture } from "./gesture.js";
import { guardKey, heldKeys, KEY_EVENTS } from "./keys.js";
import { guardPress, lastPointerGesture, PRESS_EVENTS } from "./presses.js";

const EVENTS = [...KEY_EVENTS, ...PRESS_EVENTS];

let guardCount = 0;

/**
 * Keeps a gesture from answering a prompt that opened after it began, and from reaching anything
 * after a prompt has closed. It listens on the window, so it needs no access to the prompt's elements.
 */
export function guardGestures(): () => void {
  guardCount++;
  for (const type of EVENTS) {
    // A touch listener that is not passive would delay scrolling.
    addEventListener(type, onEvent, { capture: true, passive: type.startsWith("touch") });
  }
  return () => {
    guardCount--;
  };
}

/** Tells the guard of a prompt that has just opened, and that closes when `signal` aborts. */
export function notePrompt(signal: AbortSignal, isHandoff: boolean): void {
  for (const gesture of currentGestures()) gesture.prompt ??= "opened";
  signal.addEventListener("abort", isHandoff ? noteHandoffClosed : noteClosed);
}

function noteClosed(): void {
  for (const gesture of currentGestures()) gesture.prompt = "closed";
}

/** The gesture that completes a handoff is meant for the app, which must hear the rest of it. */
function noteHandoffClosed(): void {
  for (const gesture of currentGestures()) if (isOwnUi(gesture.origin)) gesture.prompt = "closed";
}

function currentGestures(): Gesture[] {
  return [...heldKeys.values(), lastPointerGesture()].filter((gesture) => gesture !== undefined);
}

function onEvent(event: Event): void {
  // The agent's events, and a script's, are not part of the person's gesture.
  if (!event.isTrusted) return;
  if (KEY_EVENTS.includes(event.type)) guardKey(event as KeyboardEvent);
  else guardPress(event as UIEvent);

  // An answer may unmount the last prompt, so the listeners stay until a later gesture has ended.
  const isEnd = event.type === "click" || event.type === "keyup";
  const isLater = event.type === "keyup" ? heldKeys.size === 0 : !lastPointerGesture()?.prompt;
  if (guardCount === 0 && isEnd && isLater) {
    for (const type of EVENTS) removeEventListener(type, onEvent, { capture: true });
  }
}
