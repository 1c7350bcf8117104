import { accessibleName, collapse } from "../describe.js";
import { RADIO } from "../drivers/check.js";
import { fieldsIn, isHiddenTwin } from "../drivers/fields.js";
import { CUSTOM_SELECT } from "../drivers/listbox/customSelect.js";
import { radiosOf } from "../drivers/radioGroup.js";
import { lineage, referencedBy } from "../tree.js";

/** Providers take 64 characters, and a repeated name needs room for its number. */
const MAX_NAME = 60;
const MAX_WRAPPERS = 4;
/** What `useId` returns in React 18 and 19. Libraries fall back on it for a group of radio buttons. */
const GENERATED = /:r\w+:|«r\w+»|_r_\w+_/i;

/** The control's `name`. A widget keeps that on the hidden input next to it, or on its radio buttons. */
export function givenNameOf(element: Element): string | undefined {
  const next = element.nextElementSibling as HTMLElement | null;
  const isWidget = !element.matches("input, select, textarea");
  const twin = next && (isHiddenTwin(next) || (isWidget && next.matches('[type="hidden"]')));
  const radio = element.matches('[role="radiogroup"]')
    ? element.querySelector("input[name]")
    : null;
  return [
    element,
    radio,
    twin ? next : null,
    element.matches(CUSTOM_SELECT) ? twinNear(element) : null,
  ]
    .map((it) => it?.getAttribute("name") ?? "")
    .find((name) => name !== "" && !GENERATED.test(name));
}

/** The one hidden control with a name in a custom select's own wrappers. */
function twinNear(select: Element): Element | undefined {
  for (const wrapper of [...lineage(select)].slice(1, 1 + MAX_WRAPPERS)) {
    if (wrapper.matches("form, fieldset") || fieldsIn(wrapper).length > 1) break;
    const named = [...wrapper.querySelectorAll<HTMLElement>("input[name], select[name]")];
    const twins = named.filter((it) => it.matches('[type="hidden"]') || isHiddenTwin(it));
    const names = new Set(twins.map((it) => it.getAttribute("name")));
    if (names.size > 0) return names.size === 1 ? twins[0] : undefined;
  }
  return undefined;
}

/** The label of a control, or that of the group which a radio button or checkbox stands for. */
export function labelTextOf(element: HTMLElement, isGroup = false): string {
  const isMember = isGroup || (element.matches(RADIO) && radiosOf(element).length > 1);
  const named = isMember ? element.closest('fieldset, [role="group"]') : element;
  // A select may list its own value among its labels, and a param's name must not change.
  const labels = named ? referencedBy(named, "aria-labelledby") : [];
  const outside = labels.filter((it) => !named?.contains(it));
  const hasOwnValue = element.matches(CUSTOM_SELECT) && outside.length > 0;
  const label = hasOwnValue
    ? collapse(outside.map((it) => it.textContent).join(" "))
    : named && accessibleName(named);
  // The star of a required field is not part of its name.
  return (label ?? "").replace(/^[\s*]+|[\s*:：]+$/g, "");
}

/** A name that every provider accepts for a param: "Full name" becomes `Full_name`. */
export function paramNameOf(element: HTMLElement, label: string = labelTextOf(element)): string {
  const id = GENERATED.test(element.id) ? "" : element.id;
  return [givenNameOf(element) ?? "", label, id].map(toParamName).find(Boolean) ?? "field";
}

function toParamName(text: string): string {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "");
  if (/^[\w.-]*$/.test(plain)) return plain.slice(0, MAX_NAME);
  return plain
    .split(/[^\w.-]+/)
    .filter(Boolean)
    .join("_")
    .slice(0, MAX_NAME);
}

/** Whether two names differ only in case and separators, as `full_name` and "Full name" do. */
export function isSameName(one: string, other: string): boolean {
  const [a, b] = [one, other].map((it) => it.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ""));
  return a === b && a !== "";
}
