import type { Primitive } from "../core/index.js";

export type ElementPrimitive = Exclude<Primitive, "call" | "flow">;

export const EDITABLE = '[contenteditable]:not([contenteditable="false"])';
const WITHOUT_TEXT = new Set([
  "button",
  "checkbox",
  "file",
  "hidden",
  "image",
  "radio",
  "reset",
  "submit",
]);

/** Not `instanceof`, which is false for the elements of a frame. */
export function isTag<Tag extends keyof HTMLElementTagNameMap>(
  element: Element,
  tag: Tag,
): element is HTMLElementTagNameMap[Tag] {
  return element.localName === tag;
}

export function takesText(element: Element): boolean {
  return isTextField(element) || element.matches(EDITABLE) || hasEditContext(element);
}

/** Whether the element takes text through the EditContext API, as some code editors do. */
export function hasEditContext(element: Element): boolean {
  return Boolean((element as { editContext?: unknown }).editContext);
}

export function isTextField(element: Element): element is HTMLInputElement | HTMLTextAreaElement {
  if (isTag(element, "input")) return !WITHOUT_TEXT.has(element.type);
  return isTag(element, "textarea");
}

// A combobox may claim to be a new password, which keeps the browser's autofill away.
const PASSWORD = 'input[type="password"], input[autocomplete$="-password"]:not([role="combobox"])';

// A "show password" button changes the type, and must not change what is masked.
const passwordFields = new WeakSet<Element>();

export function notePasswordFields(host: Element): void {
  const fields = host.firstElementChild ? host.querySelectorAll(PASSWORD) : [];
  for (const field of [host, ...fields]) isPasswordField(field);
}

/** Whether the element is a password field, or was one when last seen. */
export function isPasswordField(element: Element): boolean {
  if (element.localName === "input" && element.matches(PASSWORD)) passwordFields.add(element);
  return passwordFields.has(element);
}
