import { clip } from "../core/json/text.js";

const MAX_NAME = 60;

/** Names an element in a listing or a refusal, such as `button#save "Save"`. Never its value. */
export function describeElement(element: Element): string {
  const name = clip(accessibleName(element).replace(/\s+/g, " ").trim(), MAX_NAME);
  return `${element.localName}${element.id && `#${element.id}`}${name && ` "${name}"`}`;
}

/** The usual sources of an accessible name, in the order in which browsers try them. */
function accessibleName(element: Element): string {
  const root = element.getRootNode() as Document;
  const labelledBy = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const holdsInput = element.matches("textarea, select, form, [contenteditable]");
  return (
    labelledBy
      .map((id) => root.getElementById?.(id)?.textContent ?? "")
      .join(" ")
      .trim() ||
    element.getAttribute("aria-label") ||
    ownText(labelsOf(element)[0]) ||
    element.querySelector(":scope > legend")?.textContent ||
    (!holdsInput && ownText(element)) ||
    element.getAttribute("alt") ||
    element.getAttribute("title") ||
    element.getAttribute("placeholder") ||
    ""
  );
}

/** The start of an element's text, without what the fields inside it hold. */
function ownText(element: Element | undefined): string {
  let text = "";
  for (const node of element?.childNodes ?? []) {
    if (text.length > 2 * MAX_NAME) break;
    if (node.nodeType === Node.TEXT_NODE) text += node.textContent;
    else if (node instanceof Element && !node.matches("textarea, select, style, script")) {
      text += ` ${ownText(node)} `;
    }
  }
  return text.trim();
}

export function labelsOf(element: Element): HTMLLabelElement[] {
  return [...((element as HTMLInputElement).labels ?? [])];
}
