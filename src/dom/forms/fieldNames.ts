import { boxesOf } from "../codeBoxes.js";
import { accessibleName, collapse, labelOf } from "../describe.js";
import { CHECKABLE, RADIO } from "../drivers/check.js";
import { fieldsIn, isHiddenTwin } from "../drivers/fields.js";
import { CUSTOM_SELECT } from "../drivers/listbox/customSelect.js";
import { displayedTexts, displayOf } from "../drivers/listbox/display.js";
import { radiosOf } from "../drivers/radioGroup.js";
import { SLIDER } from "../drivers/slider.js";
import { childNodesOf, isElement, lineage, referencedBy } from "../tree.js";

/** Providers take 64 characters, and a repeated name needs room for its number. */
const MAX_NAME = 60;
const MAX_WRAPPERS = 4;
/** What `useId` returns in React 18 and 19. Libraries fall back on it for a group of radio buttons. */
const GENERATED = /:r\w+:|«r\w+»|_r_\w+_/i;
/** What a switch says of its own state. */
const STATE = /^(?:on|off|yes|no|on ?off|yes ?no|enabled|disabled|[开关是否✓✔]+)$/i;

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
    element.matches(CUSTOM_SELECT) || boxesOf(element) ? twinNear(element) : null,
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
  const isPlain = named?.matches(`:is(input, select, textarea):not(${CUSTOM_SELECT}, ${SLIDER})`);
  const label = named && (isPlain ? accessibleName(named) : labelWithoutValue(named));
  // The star of a required field is not part of its name.
  return (label ?? "").replace(/^[\s*]+|[\s*:：]+$/g, "");
}

/** A widget's accessible name often includes what it shows, and a param's name must not. */
function labelWithoutValue(widget: Element): string {
  const shown = widget.matches(CUSTOM_SELECT)
    ? displayOf(widget as HTMLElement).join(" ")
    : (widget.getAttribute("aria-valuenow") ?? (widget as HTMLInputElement).value ?? "");
  const textOf = (label: Element | null | undefined): string =>
    label ? collapse(textBeside(widget, label)) : "";
  const labels = referencedBy(widget, "aria-labelledby").filter(
    (it) => it.matches("label, legend") || (!widget.contains(it) && textOf(it) !== shown),
  );
  const ownText = widget.matches(CHECKABLE) ? collapse(widget.textContent) : "";
  const label =
    [
      collapse(labels.map(textOf).join(" ")),
      widget.getAttribute("aria-label"),
      textOf(labelOf(widget)),
      textOf(widget.querySelector(":scope > legend")),
      STATE.test(ownText) ? "" : ownText,
      ...["title", "placeholder"].map((it) => widget.getAttribute(it)).filter((it) => it !== shown),
    ].find(Boolean) ?? "";
  // As in "Volume: 30" or "Work, category". A select may render its value later than its label.
  const [, first = "", mark = "", rest = ""] = /^(.+?)\s*([:：,，])\s*(.+)$/.exec(label) ?? [];
  if (shown ? rest.includes(shown) : /[:：]/.test(mark) && widget.matches(CUSTOM_SELECT))
    return first;
  return shown && first === shown ? rest : label;
}

/** A label's text without the widget that it surrounds, and without the value that stands beside an input. */
function textBeside(widget: Element, label: Element): string {
  const isAround = label.contains(widget) && widget.matches(CUSTOM_SELECT);
  const values: Node[] = isAround ? displayedTexts(widget as HTMLElement) : [];
  function textOf(node: Node): string {
    if (node === widget || values.includes(node)) return "";
    if (!isElement(node)) return node.nodeType === Node.TEXT_NODE ? (node as Text).data : "";
    const isSkipped = node.matches('select, textarea, output, style, [role="listbox"]');
    return isSkipped ? "" : ` ${childNodesOf(node).map(textOf).join("")} `;
  }
  return textOf(label);
}

/** The `id`, unless React made it up. */
export function idOf({ id }: Element): string {
  return GENERATED.test(id) ? "" : id;
}

/** A name that every provider accepts for a param: "Full name" becomes `Full_name`. */
export function paramNameOf(element: HTMLElement, label: string = labelTextOf(element)): string {
  // The first box of a code has a label such as "Character 1 of 4", and its param is the whole code.
  const own = boxesOf(element) && !labelOf(element) ? "code" : label;
  const sources = [givenNameOf(element) ?? "", own, idOf(element)];
  return sources.map(toParamName).find(Boolean) ?? "field";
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
