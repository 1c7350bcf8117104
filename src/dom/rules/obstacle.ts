import type { Obstacles } from "../../core/host.js";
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
import { OBSTACLES } from "./obstacleWords.js";

type Namer = (element: Element) => string;

/** Why a person could not use the element. No rule here needs a hit test. */
export function findObstacle(
  element: HTMLElement,
  primitive: ElementPrimitive,
  name: Namer,
  words: Obstacles = OBSTACLES,
): string | undefined {
  const cause = causeOf(element, primitive, name, words);
  return cause && `${name(element)} ${cause}`;
}

function causeOf(
  element: HTMLElement,
  primitive: ElementPrimitive,
  name: Namer,
  words: Obstacles,
): string | undefined {
  const by = (source: Element): string | undefined =>
    source === element ? undefined : name(source);

  if (!element.isConnected) return words.detached;
  const hider = hiddenBy(element);
  if (hider) return words.hidden(by(hider));
  // Before `inert`, which is how some modals lock the page: the modal is the better cause to name.
  const modal = currentModal(element.ownerDocument);
  if (modal && isBehind(element, modal)) return words.behindModal(name(modal));
  const inert = closest(element, "[inert]");
  if (inert) return words.inert(by(inert));
  const disabler = disabledBy(element);
  if (disabler) return words.disabled(by(disabler));
  if (isReadOnly(element, primitive)) return words.readOnly;
  const frame = frameAround(element);
  const frameCause = frame && causeOf(frame, "hover", name, words);
  return frameCause && words.inFrame(name(frame), frameCause);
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
  words: Obstacles = OBSTACLES,
): string | undefined {
  const name = (): string => describeElement(element);
  const field = setsValue(primitive) ? fieldFor(element, primitive) : undefined;
  if (primitive === "fill" && !field) return `${name()} ${words.takesNoText}`;
  if (primitive === "check" && !field) return `${name()} ${words.notCheckable}`;
  if (primitive === "select" && (!field || field.options?.()?.length === 0)) {
    return `${name()} ${words.noOptions}`;
  }
  if (primitive !== "submit") return undefined;
  const form = formOf(element);
  if (!form) return `${name()} ${words.noForm}`;
  const button = defaultButtonOf(form, element);
  return button && disabledBy(button) && words.submitDisabled(describeElement(button));
}
