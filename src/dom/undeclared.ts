// The controls that a person can see and no action covers.
import type { AnyAction, ElementPort, Host } from "../core/host.js";
import { boxesOf } from "./codeBoxes.js";
import { fieldsIn, isHiddenTwin } from "./drivers/fields.js";
import { isStandIn } from "./drivers/listbox/standIn.js";
import { radiosOf } from "./drivers/radioGroup.js";
import { propsOf } from "./fibers.js";
import { controlsIn } from "./findControl.js";
import { controlsOf, formOf } from "./formRules.js";
import { outlinedFor } from "./highlight.js";
import { isOwnUi } from "./ownUi.js";
import { descendantsOf, lineage, referencedBy } from "./tree.js";
import { isInvisible } from "./visibility.js";

const GROUP = '[role="radiogroup"]';
// A link to "#" is a button in disguise, and opens no page. A hash router's links begin with "#/".
const PAGE_LINK = 'a[href]:not([download], [href^="#"]), a[href^="#/"]';
const ROW = 'tr, [role="row"]';

/** In document order. */
export function undeclaredIn(host: Host, root: Element): HTMLElement[] {
  const owners = host.page.registry.owners();
  const covered = new Set(
    owners.flatMap(({ declared, element }) => (element ? coveredBy(element, declared) : [])),
  );
  return visibleControls(root).filter((it) => !covered.has(it) && !opensPage(host, it));
}

function visibleControls(root: Element): HTMLElement[] {
  const all = [...descendantsOf(root)];
  const fields = fieldsIn(root).map(({ element }) => element);
  const treeItems = all.filter((it) => it.matches('[role="treeitem"]'));
  const found = new Set<Element>([...fields, ...controlsIn(root), ...treeItems]);
  const parts = new Set(fields.flatMap(partsOf));
  const isInControl = (it: Element): boolean => [...lineage(it)].some((at) => found.has(at));
  return (
    all
      .filter((it) => (found.has(it) || (isClickable(it) && !isInControl(it))) && !parts.has(it))
      // A file input is usually hidden, and its label is the button.
      .filter((it) => it.matches('[type="file"]') || !isHiddenTwin(it))
      .filter((it) => !isAccessory(it) && !isOwnUi(it) && !isInvisible(outlinedFor(it)))
  );
}

/** What is not counted beside a field. Radio buttons count one by one, since an action may cover only one. */
function partsOf(field: HTMLElement): HTMLElement[] {
  if (field.matches(GROUP)) return [field];
  const lists = referencedBy(field, "aria-controls")
    .filter((it) => it.matches('[role="listbox"]'))
    .map((it) => (isStandIn(it) && it.parentElement) || it);
  const inner = [field, ...lists].flatMap((it) => [...descendantsOf(it)]);
  return [...inner, ...(boxesOf(field)?.slice(1) ?? [])];
}

/** A field's arrow, stepper or clear button, which the keyboard skips too. It also skips most of a grid or toolbar. */
function isAccessory(element: HTMLElement): boolean {
  if (element.tabIndex >= 0 || !element.matches('button, [role="button"]')) return false;
  for (const wrapper of [...lineage(element)].slice(1, 3)) {
    if (wrapper.matches(`${ROW}, [role="toolbar"]`)) return false;
    const [only, second] = fieldsIn(wrapper);
    if (only) return !second && only.kind !== "check";
  }
  return false;
}

/** A plain element that handles clicks and shows a pointer. A field's label or wrapper does so for that field. */
function isClickable(element: HTMLElement): boolean {
  if (!propsOf(element).onClick || getComputedStyle(element).cursor !== "pointer") return false;
  if ((element as Partial<HTMLLabelElement>).control) return false;
  return element.matches(ROW) || fieldsIn(element).length !== 1;
}

function coveredBy(port: ElementPort, { run, params }: AnyAction): HTMLElement[] {
  const element = port.elementOf();
  // The params of a `run` that is declared on a form take the place of its fields.
  if (run && params && !port.isForm && element?.matches("form"))
    return [
      ...port.controls(),
      ...fieldsIn(element).flatMap((it) => [it.element, ...groupOf(it.element)]),
    ];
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
  if (!owner?.declared.params || !element.matches(PAGE_LINK)) return false;
  const { origin, pathname, hash } = element as HTMLAnchorElement;
  const path = hash.startsWith("#/") ? hash.slice(1) : pathname;
  const result = owner.declared.params["~standard"].validate({ path });
  return origin === element.ownerDocument.location.origin && "value" in result;
}
