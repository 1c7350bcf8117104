/** Moves the focus from a button of the panel to the field for the next message. */
export function focusComposer(button: Element): void {
  button.closest("aside")?.querySelector("textarea")?.focus();
}
