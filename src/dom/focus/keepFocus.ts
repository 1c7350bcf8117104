import { type Host, LATE_FOCUS_TIMEOUT, soon } from "../../core/host.js";
import { takesText } from "../control.js";
import { listen } from "../listen.js";
import { isOwnUi } from "../ownUi.js";
import { closest, isWithin, targetOf } from "../tree.js";
import { hiddenBy } from "../visibility.js";
import { saveCaret } from "./caret.js";
import { sendFocusEvents } from "./focusEvents.js";
import { giveBack } from "./giveBack.js";
import { realFocus } from "./realFocus.js";
import { forwardKey, isShutOut } from "./standIn.js";
import { noteAgentFocus, typingField } from "./typing.js";

// From a call's run until shortly after its end, only the person can move the focus out of the field
// in which they type. A page has one focus, so all executors share this state.

const EVENTS = "pointerdown keydown keyup beforeinput input submit blur focusout focusin".split(
  " ",
);
const DIALOGS = 'dialog[open], [role="dialog"], [role="alertdialog"]';
const BOXES = 'fieldset, [role="group"]';

/** For each executor, whether one of its calls may be what moves the focus. */
const causes = new Set<() => boolean>();
let stopListening: (() => void) | undefined;
let isAgentAtWork = false;
/** Whether the person has pointed or left their field since the last run began. */
let hasPersonMoved = false;
/** The person's latest event in their field. */
let handled: Event | undefined;
/** The person has finished a field of the app, which may answer by moving the focus a little later. */
let isMoveDue = false;
/** The dialogs that were there when the person's latest key, if it was Enter, went down. */
let dialogsAtEnter: Element[] = [];
let isScriptRunning = false;

let kept:
  | { field: HTMLElement; restoreCaret: () => void; isOwedBlur?: boolean; stop: () => void }
  | undefined;

/** Keeps the person's keys in their field while the executor's calls run. Returns a way to stop. */
export function keepFocusDuringCalls(host: Host): () => void {
  const running = new Set<string>();
  let until = -Infinity;
  const isCause = (): boolean => running.size > 0 || host.now() < until;
  causes.add(isCause);
  const stop = host.onCall(({ callId, actionId, timeline, receipt }) => {
    // It runs none of the app's handlers.
    if (actionId === "read_page") return;
    if (!receipt && timeline.at(-1)?.state === "run") {
      const earlier = isOnGuard() ? kept?.field : undefined;
      running.add(callId);
      begin(typingField() ?? earlier);
    } else if (receipt && running.delete(callId)) {
      until = host.now() + LATE_FOCUS_TIMEOUT;
      soon(reclaimFocus);
    }
  });
  return () => {
    stop();
    causes.delete(isCause);
    isOnGuard();
  };
}

/** An interaction looks after the focus itself, and its events are not the person's. */
export function noteAgentAtWork(isAtWork: boolean): void {
  isAgentAtWork = isAtWork;
  if (!isAtWork) soon(reclaimFocus);
}

/** Gives the focus back to the person's field, if it has lost it through no act of theirs. */
export function reclaimFocus(): void {
  if (!isAgentAtWork) reclaim();
}

function begin(field: HTMLElement | undefined): void {
  keep(field);
  reclaimFocus();
  hasPersonMoved = isMoveDue = false;
  handled = undefined;
  stopListening ??= listenTo(window);
}

function listenTo(target: EventTarget): () => void {
  const stops = [
    listen([target], ["blur", "focusout", "focusin"], markScript),
    listen([target], EVENTS, onEvent),
  ];
  return () => stops.forEach((stop) => stop());
}

function isOnGuard(): boolean {
  if ([...causes].some((isCause) => isCause())) return true;
  stopListening?.();
  stopListening = undefined;
  isAgentAtWork = false;
  dialogsAtEnter = [];
  keep(undefined);
  return false;
}

function keep(field: HTMLElement | undefined): void {
  const before = kept;
  if (field === before?.field) return noteCaret();
  before?.stop();
  const root = field?.getRootNode();
  kept = field && {
    field,
    restoreCaret: saveCaret(field),
    // A move within a shadow root or a frame sends no event to our window.
    stop: root && root !== document ? listenTo(root) : () => {},
  };
  if (before?.isOwedBlur && realFocus() !== before.field)
    sendFocusEvents(before.field, "blur", undefined);
}

function noteCaret(): void {
  if (kept && realFocus() === kept.field) kept.restoreCaret = saveCaret(kept.field);
}

function reclaim(): void {
  if (!kept || !isOnGuard()) return;
  const { field, restoreCaret } = kept;
  const holder = realFocus();
  if (holder === field && !kept.isOwedBlur && !isShutOut(field)) return;
  // Our prompt decides for itself when it may take the focus.
  if (holder && holder !== field && isOwnUi(holder)) return keep(typingField());
  const isUsable = field.isConnected && !field.matches(":disabled") && !hiddenBy(field);
  if (isUsable && giveBack(field, restoreCaret)) kept.isOwedBlur = false;
  // A panel of ours is hidden for a moment when the dialog that it had joined closes.
  else if (!isOwnUi(field)) keep(undefined);
}

/**
 * Promise callbacks run between two listeners only if no script is running. That tells a `focus()`
 * from a move by the browser, which may come with no key or click, as a screen reader's does.
 */
function markScript(): void {
  isScriptRunning = true;
  soon(() => (isScriptRunning = false));
}

function onEvent(event: Event): void {
  const { type, isTrusted } = event;
  // A test's simulated click counts as the person's, but focus events that we sent move nothing.
  const isOurs = !isTrusted && (isAgentAtWork || /blur|focus/.test(type));
  if (isOurs || !isOnGuard()) return;
  const target = targetOf(event);
  const isInField = kept !== undefined && isWithin(target, kept.field);

  if (type === "focusin") onFocus();
  else if (type === "blur" || type === "focusout") {
    if (target === kept?.field && !isAgentAtWork) onBlur(event as FocusEvent, kept);
  } else if (type === "pointerdown") {
    if (!isInField) letGo();
  } else if (type === "keydown") onKey(event as KeyboardEvent);
  else if (type === "submit") {
    if (!kept || !isWithin(kept.field, target)) return;
    handled = event;
    isMoveDue ||= !isAgentAtWork && isAppsToMoveFrom(kept.field);
  } else if (type === "beforeinput" && !isAgentAtWork) keep(realFocus());
  else if (isInField) {
    handled = event;
    if (type === "input") isMoveDue = false;
    noteCaret();
  }
}

/** Behind a modal, it is the modal's trap that would take the focus. */
function isAppsToMoveFrom(field: HTMLElement | undefined): boolean {
  return field !== undefined && !isOwnUi(field) && !isShutOut(field);
}

function letGo(): void {
  hasPersonMoved = true;
  keep(undefined);
}

function onKey(event: KeyboardEvent): void {
  const { code, key } = event;
  const isTab = code === "Tab" || key === "Tab";
  const holder = realFocus();
  dialogsAtEnter = key === "Enter" ? [...document.querySelectorAll(DIALOGS)] : [];
  if (isTab || (key === "Enter" && !event.isComposing))
    isMoveDue = isAppsToMoveFrom(kept?.field ?? holder);
  if (isTab || key === "F6") return letGo();
  if (!kept) keep(typingField());
  else if (event.isTrusted) {
    const { field } = kept;
    const isShut = holder === field && targetOf(event) === field && isShutOut(field);
    const isText = key.length === 1 || key === "Process" || key === "Dead";
    if (!isText && canWait(field, holder)) return keep(holder);
    // The browser sends a key's text to whatever has the focus after the `keydown`.
    reclaim();
    if (kept?.field === field && (holder !== field || isShut)) forwardKey(event, field);
  }
  handled = event;
}

function onBlur(event: FocusEvent, held: NonNullable<typeof kept>): void {
  const { field } = held;
  const taker = event.relatedTarget as HTMLElement | null;
  if (!isScriptRunning) {
    // The focus stays in the field when the window loses it.
    if (realFocus() !== field && (taker || !(isShutOut(field) || hiddenBy(field)))) letGo();
  } else if ((isMoveDue || answersPerson(field, taker)) && !isIntoEarlierDialog(field, taker)) {
    isMoveDue = false;
    letGo();
  } else if (!(taker && isOwnUi(taker))) {
    event.stopImmediatePropagation();
    held.isOwedBlur = true;
    soon(reclaimUnlessItCanWait);
  }
}

/** A dialog that a call has opened may take the focus late, and that is no answer to the person's Enter. */
function isIntoEarlierDialog(field: HTMLElement, taker: HTMLElement | null): boolean {
  return dialogsAtEnter.some((it) => taker && isWithin(taker, it) && !isWithin(field, it));
}

function onFocus(): void {
  const holder = realFocus();
  if (!holder || holder === kept?.field || (isAgentAtWork && isScriptRunning)) return;
  if (!isScriptRunning || isOwnUi(holder)) keep(typingField());
  else if (kept) soon(reclaimUnlessItCanWait);
  // Without this, the next call would take a field that this call focused for the person's.
  else if (!hasPersonMoved) noteAgentFocus(holder);
}

/** Whether the app moves the focus in answer to the person's key, as from one box of a code to the next. */
function answersPerson(field: HTMLElement, taker: HTMLElement | null): boolean {
  if (!handled?.eventPhase) return false;
  const { type, key = "", ctrlKey, metaKey, altKey } = handled as Partial<KeyboardEvent>;
  if (ctrlKey || metaKey || altKey || key === "Escape") return true;
  if (isOwnUi(field)) return false;
  if (type === "submit" || key.length > 1) return true;
  // React also runs a call's pending effects during a key, so plain text must not be enough.
  const boxes = closest(field, BOXES);
  const { value, maxLength } = field as HTMLInputElement;
  return value?.length === maxLength || Boolean(boxes && taker && isWithin(taker, boxes));
}

function reclaimUnlessItCanWait(): void {
  const holder = realFocus();
  if (kept && holder && canWait(kept.field, holder)) noteAgentFocus(holder);
  else reclaimFocus();
}

/**
 * A test runner focuses a field and inserts text with no key, which looks like the app's own move. So
 * an empty field gets the focus back from another field only at the person's next key, or at the
 * start or end of a call.
 */
function canWait(field: HTMLElement, holder: HTMLElement | undefined): boolean {
  const isEmpty = !((field as HTMLInputElement).value ?? field.textContent);
  return (
    isEmpty && holder !== undefined && holder !== field && takesText(holder) && !isOwnUi(holder)
  );
}
