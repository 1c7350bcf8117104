import { type ElementPrimitive, takesText } from "../control.js";
import { describeElement } from "../describe.js";
import { isBehind } from "../modal.js";
import { optionsOf, twinOptionsOf } from "../primitives/select.js";
import { defaultButtonOf, formOf } from "../primitives/submit.js";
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
  return isReadOnly(element, primitive) ? "is read-only" : undefined;
}

function disabledBy(element: Element): Element | undefined {
  if (!element.matches(":disabled")) return closest(element, '[aria-disabled="true"]');
  return element.hasAttribute("disabled")
    ? element
    : (element.closest("fieldset[disabled]") ?? element);
}

function isReadOnly(element: Element, primitive: ElementPrimitive): boolean {
  const changesValue =
    primitive === "fill" ||
    primitive === "select" ||
    (primitive === "click" && !takesText(element));
  return (
    changesValue &&
    element.matches('[readonly]:not([type="checkbox"], [type="radio"]), [aria-readonly="true"]')
  );
}

/** Why the element cannot take this interaction at all. An action with its own `run` needs none. */
export function findMismatch(
  element: HTMLElement,
  primitive: ElementPrimitive,
  hasOwnParams: boolean,
): string | undefined {
  const name = (): string => describeElement(element);
  if (primitive === "fill" && !takesText(element)) return `${name()} takes no text`;
  if (primitive === "select") {
    const isNative = element instanceof HTMLSelectElement;
    const hasOptions = isNative ? optionsOf(element).length > 0 : element.role === "combobox";
    if (!hasOptions) return `${name()} has no options to select`;
    // Otherwise the only way to refuse a wrong option would be to click the list open first.
    const canListThem = isNative || hasOwnParams || twinOptionsOf(element).length > 0;
    return canListThem
      ? undefined
      : `${name()} hides its options while closed. Declare them in \`params\`, as an enum named "value"`;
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
