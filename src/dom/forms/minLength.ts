import { controlsOf } from "../formRules.js";

const HAS_LENGTH = /^(text|search|url|tel|email|password|textarea)$/;

const typed = new WeakMap<Element, string>();

/** Like the browser, we apply `minLength` to text that was typed, and not to text that the app set. */
export function noteTyped(field: HTMLInputElement | HTMLTextAreaElement): void {
  typed.set(field, field.value);
}

/**
 * Marks the fields that the agent left too short as invalid, until the returned function is called.
 * The browser does that only for text that came from a keyboard.
 */
export function applyMinLength(form: HTMLFormElement): () => void {
  const marked = controlsOf(form, "input[minlength], textarea[minlength]").filter(
    (field) =>
      HAS_LENGTH.test(field.type) &&
      field.validity.valid &&
      typed.get(field) === field.value &&
      field.value.length > 0 &&
      field.value.length < field.minLength,
  );
  const messages = marked.map((field) => {
    field.setCustomValidity(
      `Use at least ${field.minLength} characters. It has ${field.value.length}.`,
    );
    return field.validationMessage;
  });
  return () => {
    for (const [at, field] of marked.entries()) {
      if (field.validationMessage === messages[at]) field.setCustomValidity("");
    }
  };
}
