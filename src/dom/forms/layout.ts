import { proseIn, type ProseSnapshot, snapshotOf } from "../prose.js";

export const FIELD = `:is(input, select, textarea, [contenteditable], [role="combobox"], [role="checkbox"], [role="switch"], [role="radio"], [role="slider"]):not([type="hidden"], [type="submit"], [aria-hidden="true"])`;

/** The fields and the text that a form had at one moment. */
export interface Layout {
  fields: ReadonlySet<Element>;
  prose: ProseSnapshot;
}

export function layoutOf(form: HTMLFormElement): Layout {
  return { fields: new Set(form.querySelectorAll(FIELD)), prose: snapshotOf(proseIn(form)) };
}

export function alertAround({ parentElement }: Text): Element | undefined {
  return parentElement?.closest('[role="alert"], [aria-live="assertive"]') ?? undefined;
}

/** The form's text, by the field that it follows. Text that follows a button is the form's own. */
export function proseByField(form: HTMLFormElement): Map<Element, Text[]> {
  const controls = [...form.querySelectorAll(`${FIELD}, button, [type="submit"]`)];
  const groups = new Map<Element, Text[]>();
  let passed = 0;
  for (const node of proseIn(form)) {
    while (precedes(controls[passed], node)) passed++;
    const last = controls[passed - 1];
    const owner = last?.matches(FIELD) ? last : form;
    const label = node.parentElement?.closest('label, legend, [role="status"]');
    // A label that wraps its field may hold the error too.
    const isAfterField =
      label?.contains(owner) && !owner.matches('[type="checkbox"], [type="radio"]');
    const isMessage = !label || isAfterField || alertAround(node);
    if (isMessage && node.data.trim()) groups.set(owner, [...(groups.get(owner) ?? []), node]);
  }
  return groups;
}

function precedes(control: Element | undefined, node: Text): boolean {
  return Boolean((control?.compareDocumentPosition(node) ?? 0) & Node.DOCUMENT_POSITION_FOLLOWING);
}
