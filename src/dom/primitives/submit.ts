import { describeElement } from "../describe.js";
import type { Hand } from "./hand.js";

const SUBMITTER =
  'button:not([type="button"], [type="reset"]), input[type="submit"], input[type="image"]';

export function formOf(element: Element): HTMLFormElement | undefined {
  return (element as HTMLInputElement).form ?? element.closest("form") ?? undefined;
}

/** The button that submits: the element itself if it is one, else the one that Enter would press. */
export function defaultButtonOf(form: HTMLFormElement, element: Element): HTMLElement | undefined {
  return [element, ...form.elements].find((it): it is HTMLElement => it.matches(SUBMITTER));
}

export function submit(hand: Hand, element: HTMLElement): void {
  const form = formOf(element);
  const button = form && defaultButtonOf(form, element);
  if (!button?.matches(":disabled")) hand.does(() => form?.requestSubmit(button));
}

/** Throws if `interact` tried to submit the element's form, and the browser's validation refused. */
export function heedingValidation(element: HTMLElement, interact: () => void): void {
  const form = formOf(element);
  if (!form) return interact();
  const problems = new Set<string>();
  let submitted = false;
  const onSubmit = (): void => void (submitted = true);
  function onInvalid({ target }: Event): void {
    const field = target as HTMLInputElement;
    if (field.form === form) problems.add(`${describeElement(field)}: ${field.validationMessage}`);
  }

  // `invalid` does not bubble, and a field may stand outside its form.
  const root = form.getRootNode();
  root.addEventListener("invalid", onInvalid, true);
  root.addEventListener("submit", onSubmit, true);
  try {
    interact();
  } finally {
    root.removeEventListener("invalid", onInvalid, true);
    root.removeEventListener("submit", onSubmit, true);
  }
  if (problems.size > 0 && !submitted)
    throw new Error(`The form was not submitted. ${[...problems].join(" ")}`);
}

export function isSubmitter(element: Element): boolean {
  return element.matches(SUBMITTER);
}
