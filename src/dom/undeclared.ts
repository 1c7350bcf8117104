// The controls that a person can see and no action covers.
import type { ElementPort, Host } from "../core/host.js";
import { boxesOf } from "./codeBoxes.js";
import { fieldsIn, isHiddenTwin } from "./drivers/fields.js";
import { radiosOf } from "./drivers/radioGroup.js";
import { propsOf } from "./fibers.js";
import { controlsIn } from "./findControl.js";
import { controlsOf, formOf } from "./formRules.js";
import { isOwnUi } from "./ownUi.js";
import { surfaceOf } from "./rules/reach.js";
import { descendantsOf, lineage } from "./tree.js";
import { hiddenBy } from "./visibility.js";

const GROUP = '[role="radiogroup"]';

/** In document order. */
export function undeclaredIn(host: Host, root: Element): HTMLElement[] {
  const covered = new Set<Element>(
    host.page.registry.owners().flatMap(({ element }) => (element ? coveredBy(element) : [])),
  );
  return visibleControls(root).filter((it) => !covered.has(it) && !opensPage(host, it));
}

function visibleControls(root: Element): HTMLElement[] {
  const fields = fieldsIn(root).map(({ element }) => element);
  const found = new Set([...fields, ...controlsIn(root)]);
  const parts = new Set(fields.flatMap(partsOf));
  return [...descendantsOf(root)]
    .filter((it) => (found.has(it) || isClickable(it)) && !parts.has(it))
    .filter(
      (it) => !isHiddenTwin(it) && !isAccessory(it) && !isOwnUi(it) && !hiddenBy(surfaceOf(it)),
    );
}

/** What is not counted beside a field. Radio buttons count one by one, since an action may cover only one. */
function partsOf(field: HTMLElement): HTMLElement[] {
  if (field.matches(GROUP)) return [field];
  return [...descendantsOf(field), ...(boxesOf(field)?.slice(1) ?? [])];
}

/** A field's arrow, stepper or clear button, which the keyboard skips too. */
function isAccessory(element: HTMLElement): boolean {
  if (element.tabIndex >= 0 || !element.matches('button, [role="button"]')) return false;
  return [...lineage(element)].slice(1, 3).some((it) => fieldsIn(it).length === 1);
}

/** A plain element that handles clicks and shows a pointer. The wrapper of a single field does so for that field. */
function isClickable(element: HTMLElement): boolean {
  if (!propsOf(element).onClick || getComputedStyle(element).cursor !== "pointer") return false;
  return element.matches('tr, [role="row"]') || fieldsIn(element).length !== 1;
}

function coveredBy(port: ElementPort): HTMLElement[] {
  const takesGroups = port.isForm || port.describe().primitive === "select";
  return port.controls().flatMap((it) => [it, ...(takesGroups ? groupOf(it) : [])]);
}

/** The controls that hold one value together with this one. */
function groupOf(element: HTMLElement): HTMLElement[] {
  if (element.matches(`[type="radio"], [role="radio"], ${GROUP}`)) return radiosOf(element);
  const [form, name] = [formOf(element), element.getAttribute("name")];
  if (form && name && element.matches('[type="checkbox"]'))
    return controlsOf(form, '[type="checkbox"]').filter((it) => it.name === name);
  return [];
}

/** Whether it is a link to a page that `usePages` lists. */
function opensPage(host: Host, element: HTMLElement): boolean {
  const [owner] = host.ownersOf("open_page");
  if (!owner?.declared.params || !element.matches("a[href]")) return false;
  const { origin, pathname, hash } = element as HTMLAnchorElement;
  const path = hash.startsWith("#/") ? hash.slice(1) : pathname;
  const result = owner.declared.params["~standard"].validate({ path });
  return origin === element.ownerDocument.location.origin && "value" in result;
}
