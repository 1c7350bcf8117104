// Tells the person's changes from the app's. A widget sends no `input` event, so a change is the
// person's if it follows their gesture on that control, or in a popup that they opened from it.
import { GESTURE_TIMEOUT, sameJson } from "../../core/host.js";
import { defaultButtonOf } from "../formRules.js";
import { isOwnUi } from "../ownUi.js";
import { closest, focusedElement, isElement, isWithin, lineage, targetOf } from "../tree.js";
import { type Control, controlsIn, isAlike, POPUP, type Value } from "./controls.js";
import { type Edit, editOf, holds, noteEdit } from "./edits.js";
import { closeVerdict, notePersonSubmit } from "./personSubmit.js";

const EVENTS = ["pointerdown", "pointerup", "click", "keydown", "beforeinput", "input", "change"];
// A widget sends events from such a twin whenever its value changes, also when the app loads it.
const TWIN = ':is(input, select):is([aria-hidden="true"], [type="hidden"], [hidden])';

// Taken at load, so that a test's fake timers do not keep a gesture open.
const { setTimeout, clearTimeout } = globalThis;

interface Touched {
  form: HTMLFormElement;
  controls: Control[];
}

interface Gesture extends Touched {
  /** The edits that it has made so far. */
  made: Edit[];
  /** It is missing while the pointer is down. */
  timer?: ReturnType<typeof setTimeout>;
}

/** Each control's value when it was last looked at. */
const seen = new WeakMap<Element, Value>();
const editListeners = new Set<() => void>();
let gesture: Gesture | undefined;
let touched: Touched | undefined;
let onAgentSubmit: ((form: HTMLFormElement, event: Event) => void) | undefined;

export function followPerson(document: Document): void {
  for (const type of EVENTS) document.addEventListener(type, onEvent, true);
  document.addEventListener("submit", onEvent, true);
  document.addEventListener("focusout", onBlur);
}

/** The `submit` event does not leave a shadow root. */
export function followForm(form: HTMLFormElement): void {
  followPerson(form.ownerDocument);
  form.getRootNode().addEventListener("submit", onEvent, true);
}

export function onPersonEdit(listener: () => void): () => void {
  editListeners.add(listener);
  return () => editListeners.delete(listener);
}

/** The events that `work` causes are not the person's. `onSubmit` hears of each form that it submits. */
export function withoutPerson<Result>(work: () => Result, onSubmit: typeof onAgentSubmit): Result {
  const outer = onAgentSubmit;
  onAgentSubmit = onSubmit;
  try {
    return work();
  } finally {
    onAgentSubmit = outer;
  }
}

/** Notes values that the app or the agent gave, for an `input` event that comes unannounced. */
export function noteValues(controls: Control[]): void {
  for (const { element, read } of controls) {
    if (!gesture?.controls.some((it) => it.element === element)) seen.set(element, read());
  }
}

/** Brings the edits up to date. What changes after this is not the person's, unless they are dragging. */
export function catchUpWithPerson(): void {
  if (gesture?.timer === undefined) noteChanges();
  else endGesture();
}

function onEvent(event: Event): void {
  const { type } = event;
  const target = targetOf(event);
  if (!isElement(target) || target.matches(TWIN)) return;
  const button = target.closest<HTMLInputElement>("button, input");
  const isButton = button?.type === "submit" || button?.type === "image";
  // A button's own handler may save, with no `submit` event.
  const isSubmit = type === "submit" || (type === "click" && isButton);
  const tried = isSubmit && (type === "submit" ? formAround(target) : button?.form);
  if (onAgentSubmit) return tried ? onAgentSubmit(tried, event) : undefined;
  const submitted = tried && (type === "submit" || isSaveButton(button as Element, tried)) && tried;

  // By the time of these events, the value has changed.
  const isAfter =
    type === "input" ||
    type === "change" ||
    (type === "click" && target.matches('input:is([type="checkbox"], [type="radio"])'));
  const now = submitted || isOwnUi(target) ? undefined : touchedBy(target, isAfter);
  const made = isAfter ? (gesture?.made ?? []) : [];
  if (isAfter && now && gesture) {
    const { controls } = now;
    gesture.controls = gesture.controls.filter(
      ({ element }) => !controls.some((it) => it.element === element),
    );
  }
  endGesture();
  if (submitted) notePersonSubmit(submitted);
  if (!now) return;

  followForm(now.form);
  if (!isAfter) noteValues(now.controls);
  gesture = { ...now, made };
  if (isAfter) noteChanges(true);
  if (type !== "pointerdown") gesture.timer = setTimeout(endGesture, isAfter ? 0 : GESTURE_TIMEOUT);
}

function endGesture(): void {
  noteChanges();
  clearTimeout(gesture?.timer);
  gesture = undefined;
}

/** Without an `input` event, a value that is only written differently is the control's own doing. */
function noteChanges(isInput = false): void {
  if (!gesture) return;
  const { form, controls, made } = gesture;
  for (const control of controls) {
    const [before, now] = [seen.get(control.element), control.read()];
    seen.set(control.element, now);
    if (isInput ? sameJson(before, now) : isAlike(before, now)) continue;
    closeVerdict(form);
    const last = editOf(form, control);
    const edit = noteEdit(form, control, "person", before);
    // A controlled input may show its old text until the app has taken the new.
    if (last && made.includes(last)) edit.values.push(...last.values);
    made.push(edit);
    for (const listener of editListeners) listener();
  }
}

/** An app may rewrite the text as its field is left, and the result is still the person's. */
function onBlur(event: Event): void {
  const control = touched?.controls.find(({ element }) => element === targetOf(event));
  const edit = touched && control && !onAgentSubmit && editOf(touched.form, control);
  if (edit && holds(edit, seen.get(control.element)))
    void Promise.resolve().then(() => edit.values.push(control.read()));
}

/** A button with no `type` is often meant as a plain one, and only a `submit` event shows otherwise. */
function isSaveButton(button: Element, form: HTMLFormElement): boolean {
  return button.hasAttribute("type") && defaultButtonOf(form, form) === button;
}

function formAround(element: Element): HTMLFormElement | undefined {
  const own = element.matches("[form]") && (element as HTMLInputElement).form;
  return own || (closest(element, "form") as HTMLFormElement | undefined);
}

/** The controls that a gesture on this element may change. */
function touchedBy(target: Element, isInput: boolean): Touched | undefined {
  // Each key that is typed sends several events, and a large form is slow to read.
  if (touched?.controls.length === 1 && touched.controls[0]?.element === target) return touched;
  const form = formAround(target);
  if (form) {
    const controls = controlsAround(target, form, isInput);
    return (touched = { form, controls });
  }
  // A press that opens a popup ends on that popup, so its click goes to their common ancestor.
  if (!touched?.form.isConnected || isWithin(touched.form, target)) return undefined;
  if (!isInPopup(target, touched.form)) return (touched = undefined);
  // A picker of a range moves on to its second input by itself.
  const focused = focusedElement(target.ownerDocument);
  const next = controlsIn(touched.form).filter(({ element }) => element === focused);
  const others = touched.controls.filter(({ element }) => element !== focused);
  return (touched = { form: touched.form, controls: [...others, ...next] });
}

/** Those in the smallest box around the element that has any. A button of the form may change them all. */
function controlsAround(target: Element, form: HTMLFormElement, isInput: boolean): Control[] {
  const all = controlsIn(form);
  const name = target.getAttribute("name");
  const group = all.filter(({ element }) => name && element.getAttribute("name") === name);
  if (group.length > 0) return group;
  for (const box of lineage(target)) {
    const inside = all.filter(({ element }) => isWithin(element, box));
    // An `input` event comes too late to learn what the other controls held.
    if (isInput && inside.length > 1) return gesture?.controls ?? [];
    if (inside.length > 0 || box === form) return inside;
  }
  return [];
}

function isInPopup(target: Element, form: HTMLFormElement): boolean {
  const popup = closest(target, POPUP);
  // A popup without a role is still rendered into a container of its own.
  return !isWithin(form, popup ?? closest(target, "body > *") ?? target);
}
