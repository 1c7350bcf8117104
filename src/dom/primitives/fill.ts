import { boxesOf } from "../codeBoxes.js";
import { isTag, isTextField } from "../control.js";
import { describeElement } from "../describe.js";
import { editAsAgent } from "../focus/simulatedFocus.js";
import { noteTyped } from "../forms/minLength.js";
import { isElement } from "../tree.js";
import { hasLayout } from "../visibility.js";
import { BUBBLING, type Hand } from "./hand.js";

type TextField = HTMLInputElement | HTMLTextAreaElement;

/** Why a person could not enter this text. The text itself, which may be secret, is not quoted. */
export function textProblem(element: HTMLElement, text: string): string | undefined {
  if (!isTextField(element)) return undefined;
  const maxLength = maxLengthOf(element);
  // A code may be given with spaces or hyphens, and its driver checks the length.
  if (boxesOf(element)?.[0] === element) return undefined;
  if (maxLength !== undefined && text.length > maxLength) {
    return `${describeElement(element)} takes at most ${maxLength} characters`;
  }
  if (!isTag(element, "input")) return undefined;
  // An input silently drops or alters what its type cannot hold, such as letters in a number.
  const trial = element.cloneNode() as HTMLInputElement;
  trial.value = text;
  return trial.value.toLowerCase() === text.toLowerCase()
    ? undefined
    : `${describeElement(element)}, an input of type "${element.type}", cannot hold this text`;
}

export function maxLengthOf(element: HTMLElement): number | undefined {
  const boxes = boxesOf(element);
  if (boxes?.[0] === element) return boxes.length;
  return isTextField(element) && element.maxLength >= 0 ? element.maxLength : undefined;
}

/** Replaces the field's text, as selecting it all and pasting would. */
export function fill(hand: Hand, element: HTMLElement, text: string): void {
  hand.focus.moveTo(element);
  if (isTextField(element)) {
    // A handler of `beforeinput` works out the new text from the selection.
    if (element.selectionStart !== null) element.setSelectionRange(0, element.value.length);
    // Without an `inputType`, as from autofill, a mask reads the whole text and not just an edit.
    if (enter(hand, element, text, text, !element.matches('[role="combobox"]')))
      hand.fire(element, new Event("change", { bubbles: true }));
    return;
  }
  const { ownerDocument } = element;
  // The browser edits only where the real focus is.
  const hasFocus = hand.focus.borrow(element);
  if (hasFocus) ownerDocument.getSelection()?.selectAllChildren(element);
  if (!hand.fire(element, inputEvent("beforeinput", text))) return;
  if (hasFocus && hasLayout(ownerDocument)) {
    hand.does(() => editAsAgent(() => replaceSelection(ownerDocument, text)));
  } else {
    element.textContent = text;
    hand.fire(element, inputEvent("input", text));
  }
}

/** Rich-text editors follow only the browser's own editing, and this is the one way to ask for it. */
function replaceSelection(document: Document, text: string): void {
  const [first, ...others] = text.split(/\r?\n/);
  document.execCommand(first ? "insertText" : "delete", false, first);
  // For a newline in the text, Firefox would insert a line break, and the others a paragraph.
  for (const line of others) {
    document.execCommand("insertParagraph");
    if (line) document.execCommand("insertText", false, line);
  }
}

/** Replaces the text of a search field, and leaves the edit open. */
export function typeText(hand: Hand, field: TextField, text: string): void {
  hand.focus.moveTo(field);
  enter(hand, field, text, text);
}

/** Puts an editor's old content back, with its formatting. */
export function restoreMarkup(hand: Hand, editor: HTMLElement, markup: string): void {
  const { ownerDocument } = editor;
  if (hand.focus.borrow(editor) && hasLayout(ownerDocument)) {
    ownerDocument.getSelection()?.selectAllChildren(editor);
    hand.does(() => editAsAgent(() => ownerDocument.execCommand("insertHTML", false, markup)));
  } else {
    editor.innerHTML = markup;
    hand.fire(editor, inputEvent("input", editor.textContent));
  }
}

/** Returns a function that puts the very same nodes back, since an editor's model refers to them. */
export function saveNodes(node: Node): () => void {
  const [text, children] = [node.nodeValue, [...node.childNodes]];
  const restorers = children.map(saveNodes);
  return () => {
    node.nodeValue = text;
    if (isElement(node)) node.replaceChildren(...children);
    for (const restore of restorers) restore();
  };
}

/** Gives the field a new value, unless a handler refuses `typed`. */
export function enter(
  hand: Hand,
  field: TextField,
  value: string,
  typed: string,
  isAutofill = false,
): boolean {
  if (!hand.fire(field, inputEvent("beforeinput", typed))) return false;
  // React replaces the element's own setter, and ignores a change that went through it.
  Reflect.set(Object.getPrototypeOf(field) as object, "value", value, field);
  noteTyped(field);
  hand.fire(
    field,
    isAutofill ? new Event("input", { bubbles: true, composed: true }) : inputEvent("input", typed),
  );
  return true;
}

export function inputEvent(type: "beforeinput" | "input", data: string): InputEvent {
  const edit = data ? { inputType: "insertText", data } : { inputType: "deleteContentBackward" };
  return new InputEvent(type, { ...BUBBLING, ...edit, cancelable: type === "beforeinput" });
}
