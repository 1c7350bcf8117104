import type { Obstacles } from "../core/host.js";
import type { Fidelity } from "../core/index.js";
import { EDITABLE, type ElementPrimitive, isTag, takesText } from "./control.js";
import { describeElement } from "./describe.js";
import { fieldFor, fieldsIn, isHiddenTwin } from "./drivers/fields.js";
import { CUSTOM_SELECT } from "./drivers/listbox/customSelect.js";
import { descendantsOf, isWithin, lineage } from "./tree.js";
import { hiddenBy } from "./visibility.js";

/** The element that an action works on. With a `problem`, it is only the declared element. */
export interface Control {
  element: HTMLElement;
  fidelity: Fidelity;
  problem?: (words: Obstacles) => string;
}

const NATIVE = `button, a[href], input:not([type="hidden"]), select, textarea, summary, ${EDITABLE}`;
const WIDGET = [
  "button",
  "link",
  "checkbox",
  "radio",
  "switch",
  "tab",
  "option",
  "menuitem",
  "menuitemcheckbox",
  "menuitemradio",
  "combobox",
]
  .map((role) => `[role="${role}"]`)
  .join();
const SETS_VALUE: unknown[] = ["fill", "select", "check"];

export function findControl(
  host: HTMLElement,
  target: string | undefined,
  action: ElementPrimitive | undefined,
): Control {
  const declared = target === undefined ? undefined : findTarget(host, target);
  if (declared?.problem) return declared;
  const field = findField(declared?.element ?? host, action);
  if (field) return declared ? { ...field, fidelity: "high" } : field;
  if (declared) return declared;

  if (host.matches(`${NATIVE}, form`)) return { element: host, fidelity: "high" };
  // A widget handles its own events, whatever it holds.
  if (host.matches(WIDGET)) return { element: host, fidelity: "low" };
  const [only, second] = controlsIn(host);
  return only && !second ? { element: only, fidelity: "auto" } : { element: host, fidelity: "low" };
}

export function controlsIn(host: Element): HTMLElement[] {
  // Widgets keep a hidden native twin for forms, which is no second control.
  return [...descendantsOf(host)].filter(
    (it) => it.matches(`${NATIVE}, ${WIDGET}`) && it.getAttribute("aria-hidden") !== "true",
  );
}

/** The element with the widget's role, when the ref is on it, on its wrapper or on its hidden input. */
function findField(host: HTMLElement, action: ElementPrimitive | undefined): Control | undefined {
  if (action !== undefined && !SETS_VALUE.includes(action)) return undefined;
  const owner = host.matches('[aria-hidden="true"]') && isHiddenTwin(host) && ownerOfTwin(host);
  if (owner) return { element: owner, fidelity: "auto" };
  const own = fieldFor(host, action ?? "fill");
  if (own) return { element: own.element, fidelity: "high" };
  if (host.matches(`${NATIVE}, form`) || (!action && host.matches(WIDGET))) return undefined;
  // Most wrappers hold no widget, and a table has one for each row.
  if (!action && !host.shadowRoot && !host.querySelector('[role], [type="range"]'))
    return undefined;

  const fields = fieldsIn(host).filter(({ element }) => !action || fieldFor(element, action));
  // An editor keeps hidden fields for its toolbar, such as the address of a link.
  const [only, second] = fields.length > 1 ? fields.filter((it) => !hiddenBy(it.element)) : fields;
  const element = second ? undefined : only?.element;
  if (!element) return undefined;
  if (action) return { element, fidelity: "auto" };
  // Without an `action`, the wrapper must hold nothing but the widget and the widget's own buttons.
  const isAlone = controlsIn(host).every(
    (it) => isWithin(it, element) || it.tabIndex < 0 || isHiddenTwin(it),
  );
  return isAlone && inferPrimitive(element) !== "click" ? { element, fidelity: "auto" } : undefined;
}

function ownerOfTwin(twin: HTMLElement): HTMLElement | undefined {
  const [, parent] = lineage(twin);
  if (!parent) return undefined;
  if (fieldFor(parent as HTMLElement, "fill")) return parent as HTMLElement;
  return fieldsIn(parent).findLast(
    ({ element }) => element.compareDocumentPosition(twin) & Node.DOCUMENT_POSITION_FOLLOWING,
  )?.element;
}

function findTarget(host: HTMLElement, target: string): Control {
  let isValid = true;
  try {
    const element =
      host.querySelector<HTMLElement>(target) ??
      [...descendantsOf(host)].find((it) => it.matches(target));
    if (element) return { element, fidelity: "high" };
  } catch {
    isValid = false;
  }
  return {
    element: host,
    fidelity: "low",
    problem: (words) => words.noTarget(target, describeElement(host), isValid),
  };
}

export function inferPrimitive(element: HTMLElement): ElementPrimitive {
  if (isTag(element, "select") || element.matches(`input[readonly]${CUSTOM_SELECT}`))
    return "select";
  if (takesText(element) || fieldFor(element, "fill")) return "fill";
  return isTag(element, "form") ? "submit" : "click";
}
