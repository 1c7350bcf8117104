// Which controls the person's gesture on an element may change.
import { isTag } from "../control.js";
import { closest, focusedElement, isWithin, lineage } from "../tree.js";
import { type Control, controlsIn, FIELD, POPUP, WIDGET } from "./controls.js";

export interface Touched extends Control {
  form: HTMLElement;
}

export function formAround(element: Element): HTMLFormElement | undefined {
  const own = element.matches("[form]") && (element as HTMLInputElement).form;
  return own || (closest(element, "form") as HTMLFormElement | undefined);
}

/**
 * It gives nothing for an event that says nothing new.
 *
 * @param earlier What the gesture before this one touched.
 * @param watched For an `input` event, which comes too late to learn what other controls held.
 */
export function touchedBy(
  target: HTMLElement,
  earlier: Touched[],
  watched: Touched[] | undefined,
): Touched[] | undefined {
  // Each key that is typed sends several events, and a large form is slow to read.
  if (earlier.length === 1 && earlier[0]?.element === target) return earlier;
  const form = formAround(target);
  if (form) return controlsAround(target, form, watched).map((it) => ({ ...it, form }));

  const shown = earlier.filter((it) => it.form.isConnected);
  const loose = looseControlAt(target);
  // A press that opens a popup ends on that popup, so its click goes to their common ancestor.
  if (loose.length === 0 && shown.some((it) => isWithin(it.form, target))) return undefined;
  const openers = shown.filter((it) => isInPopup(target, it.form));
  const all = [...openers, ...focusedBeside(openers[0]), ...loose];
  return [...new Map(all.map((it) => [it.element, it])).values()];
}

/** A picker of a range moves on to its second input by itself. */
function focusedBeside(opener: Touched | undefined): Touched[] {
  const focused = opener && focusedElement(opener.element.ownerDocument);
  if (!focused) return [];
  const { form } = opener;
  if (!isTag(form, "form")) return formAround(focused) ? [] : looseControlAt(focused);
  return controlsIn(form).flatMap((it) => (it.element === focused ? { ...it, form } : []));
}

/** Those in the smallest box around the element that has any. A button of the form may change them all. */
function controlsAround(target: Element, form: HTMLFormElement, watched?: Touched[]): Control[] {
  const all = controlsIn(form);
  const name = target.getAttribute("name");
  const group = all.filter(({ element }) => name && element.getAttribute("name") === name);
  if (group.length > 0) return group;
  for (const box of lineage(target)) {
    const inside = all.filter(({ element }) => isWithin(element, box));
    if (watched && inside.length > 1) return watched.filter((it) => it.form === form);
    if (inside.length > 0 || box === form) return inside;
  }
  return [];
}

/** A field that is in no form. A widget is often clicked on a box around the element that has its role. */
function looseControlAt(target: HTMLElement): Touched[] {
  const boxes = [...lineage(target)].slice(0, 3);
  const field = closest(target, FIELD) ?? boxes.map(soleWidgetIn).find(Boolean);
  const controls = field && !formAround(field) ? controlsIn(field as HTMLElement) : [];
  return controls.map((it) => ({ ...it, form: it.element }));
}

function soleWidgetIn(box: Element): Element | undefined {
  const found = box.querySelectorAll(`:is(${FIELD}):not([aria-hidden="true"])`);
  return found.length === 1 && found[0]?.matches(WIDGET) ? found[0] : undefined;
}

function isInPopup(target: Element, form: HTMLElement): boolean {
  const popup = closest(target, POPUP);
  // A popup without a role is still rendered into a container of its own.
  return !isWithin(form, popup ?? closest(target, "body > *") ?? target);
}
