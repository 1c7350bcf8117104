import { type ElementPrimitive, takesText } from "../control.js";
import { describeElement } from "../describe.js";
import { isSegmented } from "../drivers/date/segments.js";
import { fieldFor } from "../drivers/fields.js";
import { defaultButtonOf, formOf } from "../formRules.js";
import { frameAround } from "../frames.js";
import { isBehind } from "../modal.js";
import { setsValue } from "../primitives/setValue.js";
import { closest } from "../tree.js";
import { hiddenBy } from "../visibility.js";
import { currentModal } from "./currentModal.js";

type Namer = (element: Element) => string;

/** Why a person could not use the element. No rule here needs a hit test. */
export function findObstacle(
  element: HTMLElement,
  primitive: ElementPrimitive,
  name: Namer,
): string | undefined {
  const cause = causeOf(element, primitive, name);
  return cause && `${name(element)} ${cause}`;
}

function causeOf(
  element: HTMLElement,
  primitive: ElementPrimitive,
  name: Namer,
): string | undefined {
  const by = (source: Element): string => (source === element ? "" : ` by ${name(source)}`);

  if (!element.isConnected) return "is detached from the page";
  const hider = hiddenBy(element);
  if (hider) return `is hidden${by(hider)}`;
  // Before `inert`, which is how some modals lock the page: the modal is the better cause to name.
  const modal = currentModal(element.ownerDocument);
  if (modal && isBehind(element, modal)) return `is behind the modal ${name(modal)}`;
  const inert = closest(element, "[inert]");
  if (inert) return inert === element ? "is inert" : `is inert, inside ${name(inert)}`;
  const disabler = disabledBy(element);
  if (disabler) return `is disabled${by(disabler)}`;
  if (isReadOnly(element, primitive)) return "is read-only";
  const frame = frameAround(element);
  const frameCause = frame && causeOf(frame, "hover", name);
  return frameCause && `is in ${name(frame)}, which ${frameCause}`;
}

function disabledBy(element: Element): Element | undefined {
  if (
    isSegmented(element) &&
    !element.querySelector('[role="spinbutton"]:not([aria-disabled="true"])')
  ) {
    return element;
  }
  if (!element.matches(":disabled")) return closest(element, '[aria-disabled="true"]');
  return element.hasAttribute("disabled")
    ? element
    : (element.closest("fieldset[disabled]") ?? element);
}

function isReadOnly(element: Element, primitive: ElementPrimitive): boolean {
  // A select without a search is often a read-only input.
  if (primitive === "select" && element.matches('input[role="combobox"]')) return false;
  const [segment] = isSegmented(element) ? element.querySelectorAll('[role="spinbutton"]') : [];
  if (segment) return isReadOnly(segment, primitive);
  const changesValue = setsValue(primitive) || (primitive === "click" && !takesText(element));
  return (
    changesValue &&
    element.matches('[readonly]:not([type="checkbox"], [type="radio"]), [aria-readonly="true"]')
  );
}

/** Why the element cannot take this interaction at all. An action with its own `run` needs none. */
export function findMismatch(
  element: HTMLElement,
  primitive: ElementPrimitive,
): string | undefined {
  const name = (): string => describeElement(element);
  const field = setsValue(primitive) ? fieldFor(element, primitive) : undefined;
  if (primitive === "fill" && !field) return `${name()} takes no text`;
  if (primitive === "check" && !field)
    return `${name()} is not a checkbox, a switch or a radio button`;
  if (primitive === "select" && (!field || field.options?.()?.length === 0)) {
    return `${name()} has no options to select`;
  }
  if (primitive !== "submit") return undefined;
  const form = formOf(element);
  if (!form) return `${name()} belongs to no form`;
  const button = defaultButtonOf(form, element);
  return (
    button &&
    disabledBy(button) &&
    `${describeElement(button)}, which submits the form, is disabled`
  );
}
