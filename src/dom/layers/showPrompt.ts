import { isTextField } from "../control.js";
import { coversHighlight, revealHighlight } from "../highlight.js";
import { nativeModal } from "../modal.js";
import { OWN_UI } from "../ownUi.js";
import { focusedElement } from "../tree.js";
import { followNativeModal } from "./followNativeModal.js";
import { keepOffFocus } from "./keepOffFocus.js";

/**
 * Opens the prompt, modal only where it would otherwise be inert. It closes the moment `signal`
 * aborts, without waiting for a render, and gives the focus back.
 *
 * @param needsApp whether the person answers by using the app, which then keeps the focus
 */
export function showPrompt(
  dialog: HTMLDialogElement,
  signal: AbortSignal,
  needsApp = false,
): () => void {
  const previous = focusedElement(document);
  const leavesFocus = needsApp || isBeingTypedIn(previous);
  const shown = new AbortController();

  function place(): void {
    const mustBeModal = Boolean(
      (!leavesFocus && nativeModal(document)) || dialog.closest("[inert]"),
    );
    if (dialog.open && mustBeModal === dialog.matches(":modal")) return;
    hide();
    if (mustBeModal) dialog.showModal();
    else dialog.setAttribute("open", "");
    if (coversHighlight(dialog)) dialog.toggleAttribute("data-moved");
    // The dialog itself, never a button: a key that the person was about to press must not answer.
    if (mustBeModal || !(needsApp || isBeingTypedIn(focusedElement(document)))) takeFocus();
  }

  function takeFocus(): void {
    dialog.focus();
    // Firefox keeps the caret of a field that was removed while it had the focus. Keys would then
    // move that caret instead of scrolling the prompt.
    if (getSelection()?.isCollapsed && !previous?.isContentEditable) getSelection()?.empty();
  }

  function hide(): void {
    if (dialog.open && dialog.matches(":modal")) dialog.close();
    dialog.removeAttribute("open");
  }

  function close(): void {
    observer.disconnect();
    shown.abort();
    signal.removeEventListener("abort", close);
    const hadFocus = dialog.contains(document.activeElement);
    hide();
    if (hadFocus) previous?.focus({ preventScroll: true });
  }

  const observer = new MutationObserver(place);
  if (signal.aborted) return close;
  observer.observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["open", "inert"],
  });
  signal.addEventListener("abort", close);
  // Turning modal would take the focus, so the prompt joins the app's modal as a panel does.
  if (leavesFocus) followNativeModal(dialog.closest(`[${OWN_UI}]`) as HTMLElement, shown.signal);
  if (needsApp) revealHighlight();
  keepOffFocus(dialog, shown.signal);
  place();
  return close;
}

function isBeingTypedIn(element: HTMLElement | undefined): boolean {
  if (element?.isContentEditable) return Boolean(element.textContent);
  return element !== undefined && isTextField(element) && element.value !== "";
}
