import { OWN_UI } from "../core/host.js";
import { closest } from "./tree.js";

export { OWN_UI };

export function isOwnUi(element: Element): boolean {
  return closest(element, `[${OWN_UI}]`) !== undefined;
}
