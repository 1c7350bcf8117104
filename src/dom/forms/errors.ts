import { describeElement } from "../describe.js";
import { controlsOf } from "../formRules.js";
import { isNewSince, joinProse, proseIn } from "../prose.js";
import { toneOfMessage } from "../tone.js";
import { focusedElement, referencedBy } from "../tree.js";
import { hiddenBy } from "../visibility.js";
import { alertAround, type Layout, layoutOf, proseByField } from "./layout.js";

const NATIVE = "input, select, textarea";
const MARKED = '[aria-invalid]:not([aria-invalid="false"], [aria-invalid=""])';

/** Each error's text by its field. An error about the whole form stands under the form itself. */
export type Errors = Map<Element, string>;

/** What a form showed just before it was submitted. */
export interface Shown extends Layout {
  marked: Errors;
  focused: Element | undefined;
}

/** An alert stays an error for as long as it stays the same. Any other old alert is a banner. */
const pastErrors = new WeakMap<Text, string>();
/** A hint stays one at the next attempt, when its field is invalid from the start. */
const hints = new WeakMap<Text, string>();

export function noteShown(form: HTMLFormElement): Shown {
  return {
    marked: markedErrors(form),
    ...layoutOf(form),
    focused: focusedElement(form.ownerDocument),
  };
}

/** The fields that the app marks with `aria-invalid` or `setCustomValidity`. A text may be empty. */
export function markedErrors(form: HTMLFormElement, before?: Shown): Errors {
  const errors: Errors = new Map();
  for (const field of controlsOf(form, `${NATIVE}, ${MARKED}`)) {
    if (field.willValidate && field.validity.customError) {
      errors.set(field, field.validationMessage);
    } else if (field.matches(MARKED) && !field.matches(":disabled") && !hiddenBy(field)) {
      errors.set(field, errorText(field, before));
    }
  }
  return errors;
}

export function nativeErrors(form: HTMLFormElement): Errors {
  const invalid = controlsOf(form, NATIVE).filter((it) => it.willValidate && !it.validity.valid);
  return new Map(invalid.map((field) => [field, field.validationMessage]));
}

/** All the text that describes the field, hints included. */
export function descriptionOf(field: Element): string {
  return joinProse(referencedBy(field, "aria-describedby").flatMap(proseIn));
}

function errorText(field: Element, before?: Shown): string {
  const referenced = (attribute: string): Text[] => referencedBy(field, attribute).flatMap(proseIn);
  // What described the field while it was valid is a hint. The message may come a moment later.
  function isHint(node: Text): boolean {
    if (before && !before.marked.has(field) && !isNewSince(before.prose, node))
      hints.set(node, node.data);
    return hints.get(node) === node.data;
  }
  const described = referenced("aria-describedby").filter((node) => !isHint(node));
  return joinProse(referenced("aria-errormessage")) || joinProse(described);
}

/**
 * Errors that are only shown: new alerts in the form, and the text after the fields when the app has
 * sent the focus to one of them, as form libraries do. They could also be news of a success.
 *
 * @param marked The fields that are known to be invalid. An app that marks some marks all.
 */
export function shownErrors(form: HTMLFormElement, before: Shown, marked: Errors): Errors {
  const isNew = (node: Text): boolean =>
    isNewSince(before.prose, node) || (marked.size === 0 && pastErrors.get(node) === node.data);
  const focused = focusedElement(form.ownerDocument);
  const groups = proseByField(form);
  const afterFocus = (focused && groups.get(focused)) ?? [];
  const isPointedAt =
    marked.size === 0 && afterFocus.some((node) => focused !== before.focused || isNew(node));

  const errors: Errors = new Map();
  for (const [owner, nodes] of groups) {
    const isFieldText = marked.has(owner) || (owner !== form && isPointedAt);
    const added = nodes.filter((node) => isNew(node) && (isFieldText || isErrorAlert(node)));
    const chosen = added.length === 0 && owner === focused && isPointedAt ? nodes : added;
    for (const node of chosen) pastErrors.set(node, node.data);
    if (joinProse(chosen)) errors.set(owner, joinProse(chosen));
  }
  return errors;
}

function isErrorAlert(node: Text): boolean {
  const alert = alertAround(node);
  return alert !== undefined && toneOfMessage(node, alert) !== "green";
}

/** One sentence for each error, which names the field with `nameOf`. */
export function listErrors(
  errors: Errors,
  nameOf: (field: Element) => string = describeElement,
): string {
  const lines = [...errors].map(([at, text]) =>
    at.matches("form") ? text : `${nameOf(at)}: ${text}`,
  );
  return lines.map((line) => (/[.!?。！？]$/.test(line) ? line : `${line}.`)).join(" ");
}
