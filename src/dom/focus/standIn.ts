import { isTag, isTextField, takesText } from "../control.js";
import { submitImplicitly } from "../formRules.js";
import { listen } from "../listen.js";
import { nativeModal, topModal } from "../modal.js";
import { OWN_UI } from "../ownUi.js";
import { closest, focusedElement, isWithin } from "../tree.js";
import { muteFocusEvents } from "./focusEvents.js";
import { fieldOfStandIn, realFocus } from "./realFocus.js";

// No script can focus an inert field. So an invisible field inside the modal takes the person's keys,
// with an input method and pasting as usual, and passes them on.

type TextField = HTMLInputElement | HTMLTextAreaElement;

const standIns = new WeakMap<HTMLElement, TextField>();

/** Whether a modal has made the field inert. */
export function isShutOut(field: HTMLElement): boolean {
  const frame = field.ownerDocument !== document && field.ownerDocument.defaultView?.frameElement;
  const modal = nativeModal(document);
  return Boolean(closest(frame || field, "[inert]") ?? (modal && !isWithin(frame || field, modal)));
}

/** Lets the field's handlers hear a key that went elsewhere, and nothing else. */
export function forwardKey(event: KeyboardEvent, field: HTMLElement): void {
  event.stopImmediatePropagation();
  if (!field.dispatchEvent(new KeyboardEvent(event.type, event))) event.preventDefault();
}

export function focusStandIn(field: HTMLElement, restoreCaret: () => void): void {
  const modal = topModal(document);
  if (!modal || !takesText(field)) return;
  const standIn = standIns.get(field) ?? createStandIn(field, restoreCaret);
  const { host } = standIn.getRootNode() as ShadowRoot;
  if (host.parentNode !== modal) modal.append(host);
  standIn.focus({ preventScroll: true });
}

function createStandIn(field: HTMLElement, restoreCaret: () => void): TextField {
  const standIn = document.createElement(isTag(field, "input") ? "input" : "textarea");
  standIn.tabIndex = -1;
  standIn.ariaLabel = field.ariaLabel ?? (field as TextField).labels?.[0]?.textContent ?? null;
  if (field.matches('[type="password"]')) standIn.setAttribute("type", "password");
  // In a shadow root, it is no part of the dialog's form.
  const host = document.createElement("div");
  host.setAttribute(OWN_UI, "keys");
  host.style.cssText = "position: fixed; top: 0; opacity: 0; pointer-events: none";
  host.attachShadow({ mode: "open" }).append(standIn);
  standIns.set(field, standIn);
  fieldOfStandIn.set(standIn, field);
  const passOn = isTextField(field) ? mirror(standIn, field) : undefined;

  listen([standIn], ["keydown", "keyup", "input", "focusin", "focusout"], (event) => {
    const { type, key } = event as KeyboardEvent;
    // Tab goes on from the top of the dialog, and Escape closes it.
    if (key === "Tab" && type === "keydown") host.parentElement?.focus();
    if (key === "Tab" || key === "Escape") return;
    event.stopPropagation();
    passOn?.(event);
  });

  const observer = new MutationObserver(() => {
    if (field.isConnected && isShutOut(field)) return;
    observer.disconnect();
    standIns.delete(field);
    // An editor has no value to set, so it gets its text now that it can be edited.
    const text = passOn ? "" : standIn.value;
    const hasFocus = realFocus() === field || !focusedElement(document);
    const unmute = muteFocusEvents([field], (it) => it === field);
    host.remove();
    // A dialog that closes in Chromium gives the field the focus, but no caret.
    field.blur();
    if (text || hasFocus) restoreCaret();
    unmute();
    if (text) field.ownerDocument.execCommand("insertText", false, text);
  });
  observer.observe(document, {
    subtree: true,
    childList: true,
    attributeFilter: ["open", "inert"],
  });
  return standIn;
}

/** Keeps the two fields equal. Returns the handler for the stand-in's events. */
function mirror(standIn: TextField, field: TextField): (event: Event) => void {
  /** What the field held when it last got the stand-in's text. Anything else is the app's change. */
  let passed: string | undefined;

  function takeAppsChange(): void {
    if (field.value === passed) return;
    standIn.value = passed = field.value;
    copySelection(field, standIn);
  }

  takeAppsChange();
  if (field.maxLength >= 0) standIn.maxLength = field.maxLength;
  standIn.readOnly = field.readOnly;
  return (event) => {
    if (event.type === "input") {
      // React notices a new value only if it goes past React's own setter.
      Reflect.set(Object.getPrototypeOf(field) as object, "value", standIn.value, field);
      passed = field.value;
      copySelection(standIn, field);
      field.dispatchEvent(new InputEvent("input", event));
    } else if (event instanceof KeyboardEvent) {
      takeAppsChange();
      copySelection(standIn, field);
      forwardKey(event, field);
      const isEnter = event.type === "keydown" && event.key === "Enter" && !event.isComposing;
      if (isEnter && !event.defaultPrevented && isTag(field, "input")) submitImplicitly(field);
    }
    takeAppsChange();
  };
}

/** An input for an email address or a number has no selection that a script may touch. */
function copySelection(from: TextField, to: TextField): void {
  if (from.selectionStart === null || to.selectionStart === null) return;
  to.setSelectionRange(from.selectionStart, from.selectionEnd, from.selectionDirection ?? "none");
}
