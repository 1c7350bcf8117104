// Tells the person's changes from the app's. A widget sends no `input` event, so a change is the
// person's if it follows their gesture on that control, or in a popup that they opened from it.
import {
  type Chart,
  createChart,
  type GestureEffect,
  gestureMachine,
  sameJson,
} from "../../core/host.js";
import { isTag } from "../control.js";
import { defaultButtonOf } from "../formRules.js";
import { isOwnUi } from "../ownUi.js";
import { closest, isElement, targetOf } from "../tree.js";
import { PAGE } from "../waiting.js";
import { type Control, isAlike, type Value } from "./controls.js";
import { allEdited, type Edit, editOf, holds, noteEdit } from "./edits.js";
import { BUTTON, riskOf } from "./presses.js";
import { closeVerdict, noteSave } from "./save.js";
import { formAround, type Touched, touchedBy } from "./touched.js";

const EVENTS = ["pointerdown", "pointerup", "click", "keydown", "beforeinput", "input", "change"];
// A widget sends events from such a twin whenever its value changes, also when the app loads it.
const TWIN = ':is(input, select):is([aria-hidden="true"], [type="hidden"], [hidden])';

/** Each control's value when it was last looked at. */
const seen = new WeakMap<Element, Value>();
const editListeners = new Set<() => void>();
let chart: Chart<typeof gestureMachine, GestureEffect, []> | undefined;
/** The controls that the open gesture may change, and the edits that it has made so far. */
let gesture: { controls: Touched[]; made: Edit[] } | undefined;
/** Those of the latest gesture, also after its end. */
let touched: Touched[] = [];
let onAgentSubmit: ((form: HTMLFormElement, event: Event) => void) | undefined;

export function followPerson(document: Document): void {
  chart ??= createChart(gestureMachine, { close: endGesture }, PAGE, { name: "gesture" });
  chart.start([]);
  for (const type of EVENTS) document.addEventListener(type, onEvent, true);
  document.addEventListener("submit", onEvent, true);
  document.addEventListener("focusout", onBlur);
}

/** The `submit` event does not leave a shadow root. */
export function followForm(form: HTMLElement): void {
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
  noteChanges();
  if (gesture) chart?.send({ type: "gesture.interrupted" });
}

function onEvent(event: Event): void {
  const { type } = event;
  const target = targetOf(event);
  if (!isElement(target) || target.matches(TWIN)) return;
  const tried = formTriedBy(type, target);
  if (onAgentSubmit) return tried ? onAgentSubmit(tried, event) : undefined;
  if (isOwnUi(target)) return endGesture();

  const saved = formsSavedBy(event, target, tried);
  // By the time of these events, the value has changed.
  const isAfter =
    type === "input" ||
    type === "change" ||
    (type === "click" && target.matches('input:is([type="checkbox"], [type="radio"])'));
  if (saved.length > 0) {
    endGesture();
    for (const form of saved) noteSave(form);
    return;
  }

  const now = touchedBy(target, touched, isAfter ? (gesture?.controls ?? []) : undefined);
  touched = now ?? touched;
  const made = isAfter ? (gesture?.made ?? []) : [];
  if (isAfter && now && gesture)
    gesture.controls = gesture.controls.filter(
      (one) => !now.some((it) => it.element === one.element),
    );
  endGesture();
  if (!now?.length) return;

  for (const form of new Set(now.map((it) => it.form))) followForm(form);
  if (!isAfter) noteValues(now);
  gesture = { controls: now, made };
  if (isAfter) noteChanges(event);
  const kind = type === "pointerdown" ? "pointer.pressed" : "person.acted";
  chart?.send({ type: isAfter ? "value.entered" : kind });
}

/** A submit button's own handler may save, with no `submit` event. */
function formTriedBy(type: string, target: HTMLElement): HTMLFormElement | undefined {
  if (type === "submit") return formAround(target);
  const button = type === "click" ? target.closest<HTMLInputElement>("button, input") : null;
  return (button?.type === "submit" || button?.type === "image") && button.form
    ? button.form
    : undefined;
}

function formsSavedBy(event: Event, target: HTMLElement, tried?: HTMLFormElement): HTMLElement[] {
  const { type, key, ctrlKey, metaKey, isComposing } = event as KeyboardEvent;
  if (tried && (type === "submit" || isDefaultButton(target, tried)))
    return tried.noValidate || !tried.querySelector(":invalid") ? [tried] : [];
  const isClick = type === "click" && closest(target, BUTTON) !== undefined;
  const isEnter = type === "keydown" && key === "Enter" && !isComposing;
  // In a list of suggestions Enter chooses, and in a longer text it starts a line.
  const isLine = isTag(target, "input") && target.role !== "combobox";
  if (!isClick && !(isEnter && (isLine || ctrlKey || metaKey))) return [];
  noteChanges();
  return allEdited().filter((form) => riskOf({ element: target, key }, form) === "sent");
}

function endGesture(): void {
  noteChanges();
  gesture = undefined;
}

/** Without an `input` event, a value that is only written differently is the control's own doing. */
function noteChanges(input?: Event): void {
  if (!gesture) return;
  const { controls, made } = gesture;
  for (const control of controls) {
    const { form } = control;
    const [before, now] = [seen.get(control.element), control.read()];
    seen.set(control.element, now);
    if (input ? sameJson(before, now) : isAlike(before, now)) continue;
    closeVerdict(form);
    const last = editOf(form, control);
    const edit = noteEdit(form, control, "person", before);
    edit.isKeyed = input?.isTrusted === true && control.isTyped;
    // A controlled input may show its old text until the app has taken the new.
    if (last && made.includes(last)) edit.values.push(...last.values);
    made.push(edit);
    for (const listener of editListeners) listener();
  }
}

/** An app may rewrite the text as its field is left, and the result is still the person's. */
function onBlur(event: Event): void {
  const control = touched.find(({ element }) => element === targetOf(event));
  const edit = control && !onAgentSubmit && editOf(control.form, control);
  if (edit && holds(edit, seen.get(control.element)))
    void Promise.resolve().then(() => edit.values.push(control.read()));
}

/** A button with no `type` is often meant as a plain one, and only a `submit` event shows otherwise. */
function isDefaultButton(target: Element, form: HTMLFormElement): boolean {
  const button = defaultButtonOf(form, form);
  return button !== undefined && button.hasAttribute("type") && button.contains(target);
}
