// Tells who has moved the focus, and why.
import { soon } from "../../core/host.js";
import { takesText } from "../control.js";
import { isOwnUi } from "../ownUi.js";
import { closest, isWithin } from "../tree.js";
import { isShutOut } from "./standIn.js";

const BOXES = 'fieldset, [role="group"]';

let marked: Event | undefined;

/**
 * Promise callbacks run between two listeners only if no script is running. That tells a `focus()`
 * from a move by the browser, which may come with no key or click, as a screen reader's does.
 */
export function markEvent(event: Event): void {
  marked = event;
  soon(() => (marked = undefined));
}

/** Call it from a listener that comes after `markEvent`. */
export function isByScript(): boolean {
  return marked !== undefined;
}

/** Behind a modal, it is the modal's trap that would take the focus. */
export function isAppsToMoveFrom(field: HTMLElement | undefined): boolean {
  return field !== undefined && !isOwnUi(field) && !isShutOut(field);
}

/** Whether the app moves the focus in answer to the person's event, as from one box of a code to the next. */
export function answers(
  event: Event | undefined,
  field: HTMLElement,
  taker: HTMLElement | null,
): boolean {
  if (!event?.eventPhase) return false;
  const { type, key = "", ctrlKey, metaKey, altKey } = event as Partial<KeyboardEvent>;
  if (ctrlKey || metaKey || altKey || key === "Escape") return true;
  if (isOwnUi(field)) return false;
  if (type === "submit" || key.length > 1) return true;
  // React also runs a call's pending effects during a key, so plain text must not be enough.
  const boxes = closest(field, BOXES);
  const { value, maxLength } = field as HTMLInputElement;
  return value?.length === maxLength || Boolean(boxes && taker && isWithin(taker, boxes));
}

/**
 * A test runner focuses a field and inserts text with no key, which looks like the app's own move. So
 * an empty field gets the focus back from another field only at the person's next key, or at the
 * start or end of a call.
 */
export function canWait(field: HTMLElement, holder: HTMLElement | undefined): boolean {
  const isEmpty = !((field as HTMLInputElement).value ?? field.textContent);
  return (
    isEmpty && holder !== undefined && holder !== field && takesText(holder) && !isOwnUi(holder)
  );
}
