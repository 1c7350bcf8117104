import { isTextField } from "../control.js";
import { CUSTOM_SELECT } from "../drivers/listbox/customSelect.js";
import { displayedTexts } from "../drivers/listbox/display.js";
import { editorBoxOf } from "../editorBox.js";
import { SUBMITTER } from "../formRules.js";
import { isNewSince, joinProse } from "../prose.js";
import { toneOf } from "../tone.js";
import type { Errors, Shown } from "./errors.js";
import { FIELD, type Layout, proseByField } from "./layout.js";
import { isProgressText } from "./work.js";

// Many forms show an error as plain text after its field, with no role and no `aria-invalid`. A person
// knows it by its colour, its place and the moment at which it appeared.

/** Such a text stays an error for as long as it stays the same. */
const known = new WeakMap<Text, string>();

/**
 * The texts that are red or stand with a field, and that appeared when the form was submitted.
 *
 * @param unfilled The form before it was filled in. With it, what appeared on the way counts too.
 */
export function plainErrors(form: HTMLFormElement, before: Shown, unfilled?: Layout): Errors {
  const fields = [...form.querySelectorAll(FIELD)];

  function hasAppeared(node: Text, since: Layout, isPlaced: boolean): boolean {
    if (!isNewSince(since.prose, node)) return false;
    // A counter changes its text, and new fields bring their own hints.
    const isAdded = !since.prose.has(node) && fields.every((it) => since.fields.has(it));
    return toneOf(node.parentElement, form) === "red" || (isAdded && isPlaced);
  }

  return messagesIn(form, (node, owner) => {
    const isError =
      known.get(node) === node.data ||
      hasAppeared(node, before, owner !== form && standsWith(owner, node, fields)) ||
      (unfilled !== undefined &&
        isTextField(owner) &&
        !isNewSince(before.prose, node) &&
        hasAppeared(node, unfilled, !isPreview(node, owner)));
    if (isError) known.set(node, node.data);
    return isError;
  });
}

/** Of those, the ones that count although the server has accepted the form: new, red and with a field. */
export function redErrors(form: HTMLFormElement, before: Shown): Errors {
  const fields = [...form.querySelectorAll(FIELD)];
  return messagesIn(form, (node, owner) => {
    const isError =
      (!before.prose.has(node) || known.get(node) === node.data) &&
      owner !== form &&
      standsWith(owner, node, fields) &&
      toneOf(node.parentElement, form) === "red";
    if (isError) known.set(node, node.data);
    return isError;
  });
}

/** The new or red texts after a field. Each may be an error, a hint or news of a success. */
export function doubtfulTexts(form: HTMLFormElement, since: Layout): string[] {
  const isDoubtful = (node: Text, owner: Element): boolean =>
    owner !== form && (isNewSince(since.prose, node) || toneOf(node.parentElement, form) === "red");
  return [...messagesIn(form, isDoubtful).values()];
}

function messagesIn(form: HTMLFormElement, test: (node: Text, owner: Element) => boolean): Errors {
  const messages: Errors = new Map();
  for (const [owner, nodes] of proseByField(form)) {
    const chosen = nodes.filter(
      (node) =>
        !isPartOfAWidget(node, owner) &&
        toneOf(node.parentElement, form) !== "green" &&
        test(node, owner),
    );
    const text = joinProse(chosen);
    if (/\p{L}/u.test(text) && !isProgressText(text)) messages.set(owner, text);
  }
  return messages;
}

/** Whether the text is a select's value or its options, or stands in the wrapper of the next field. */
function isPartOfAWidget(node: Text, owner: Element): boolean {
  if (node.parentElement?.closest('[role="listbox"], [role="tooltip"], [role="log"], output'))
    return true;
  if (owner.matches(CUSTOM_SELECT) && displayedTexts(owner as HTMLElement).includes(node))
    return true;
  if (editorBoxOf(owner as HTMLElement)?.contains(node)) return true;
  let wrapper = node.parentElement;
  while (wrapper && !wrapper.querySelector(FIELD)) wrapper = wrapper.parentElement;
  return !wrapper?.contains(owner);
}

/** A preview, such as a page's address, appears while the text is typed and repeats it. */
function isPreview(node: Text, { value }: { value: string }): boolean {
  return (
    value.length > 2 &&
    Boolean(node.parentElement?.textContent.toLowerCase().includes(value.toLowerCase()))
  );
}

/** Text between the last field and the button may be about the whole form, unless they share a wrapper. */
function standsWith(field: Element, node: Text, fields: Element[]): boolean {
  if (field !== fields.at(-1)) return true;
  let wrapper = node.parentElement;
  while (wrapper && !wrapper.contains(field)) wrapper = wrapper.parentElement;
  return wrapper !== null && !wrapper.matches("form") && !wrapper.querySelector(SUBMITTER);
}
