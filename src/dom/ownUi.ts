import { closest } from "./tree.js";

/** Marks our panels, and a user's own chat. Nothing inside counts as a cover or a modal. */
export const OWN_UI = "data-surehand-ui";

export function isOwnUi(element: Element): boolean {
  return closest(element, `[${OWN_UI}]`) !== undefined;
}
