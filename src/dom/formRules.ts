// The browser's rules for which controls belong to a form, and for what submits it.

export const SUBMITTER =
  'button:not([type="button" i], [type="reset" i], [commandfor]:not([type])), input[type="submit"], input[type="image"]';

const NOT_A_TEXT_INPUT = /^(button|checkbox|color|file|hidden|image|radio|range|reset|submit)$/;

export function formOf(element: Element): HTMLFormElement | undefined {
  const isControl = element.matches("button, input, select, textarea");
  return (isControl ? (element as HTMLInputElement).form : element.closest("form")) ?? undefined;
}

/** The form's controls that match, in document order. A control may stand outside its form. */
export function controlsOf<Control extends HTMLElement = HTMLInputElement>(
  form: HTMLFormElement,
  selector: string,
): Control[] {
  // Not `form.elements`: it leaves out image buttons, and a control named "elements" hides it.
  const scope = form.hasAttribute("id") ? (form.getRootNode() as ParentNode) : form;
  return [...scope.querySelectorAll<Control>(selector)].filter((it) => formOf(it) === form);
}

/** The button that submits: the element itself if it is one, else the one that Enter would press. */
export function defaultButtonOf(form: HTMLFormElement, element: Element): HTMLElement | undefined {
  return element.matches(SUBMITTER) ? (element as HTMLElement) : controlsOf(form, SUBMITTER)[0];
}

/** What Enter does in an input. The focus stays where it is. */
export function submitImplicitly(input: HTMLElement): void {
  const form = formOf(input);
  if (!form) return;
  const button = defaultButtonOf(form, input);
  if (button) return button.click();
  if (!ignoresEnter(form)) form.requestSubmit();
}

/** Browsers submit a form that has no submit button only if it has a single text input. */
export function ignoresEnter(form: HTMLFormElement): boolean {
  const inputs = controlsOf(form, "input").filter(({ type }) => !NOT_A_TEXT_INPUT.test(type));
  return inputs.length > 1 && controlsOf(form, SUBMITTER).length === 0;
}
