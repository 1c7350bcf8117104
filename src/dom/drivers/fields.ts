import { boxesOf } from "../codeBoxes.js";
import { isTag, isTextField, takesText } from "../control.js";
import { editorBoxOf } from "../editorBox.js";
import { childrenOf, closest, referencedBy } from "../tree.js";
import { CHECKABLE, checkField, RADIO } from "./check.js";
import { codeField } from "./code.js";
import { comboboxField } from "./combobox.js";
import { segmentedDateField } from "./date/segmentedDate.js";
import { groupOfSegment, isSegmented } from "./date/segments.js";
import { editorField } from "./editor.js";
import type { Field } from "./field.js";
import { CUSTOM_SELECT, customSelectField } from "./listbox/customSelect.js";
import { nativeSelectField } from "./nativeSelect.js";
import { radioGroupField, radiosOf } from "./radioGroup.js";
import { SLIDER, sliderField } from "./slider.js";
import { textField } from "./text.js";

/** Chooses the driver by the element's role. A radio button or a date's segment stands for its group. */
export function fieldOf(element: HTMLElement): Field | undefined {
  if (element.matches(`${RADIO}, [role="radiogroup"]`)) return radioGroupField(element);
  if (element.matches(CHECKABLE)) return checkField(element);
  if (isTag(element, "select")) return nativeSelectField(element);
  if (element.matches(CUSTOM_SELECT)) {
    const isEditable = isTextField(element) && !element.readOnly;
    if (isEditable) return comboboxField(element);
    return element.isContentEditable ? editorField(element) : customSelectField(element);
  }
  const group = isSegmented(element) ? element : groupOfSegment(element);
  if (group) return segmentedDateField(group);
  if (element.matches(SLIDER)) return sliderField(element);
  const boxes = boxesOf(element);
  if (boxes?.[0] === element) return codeField(boxes);
  if (isTextField(element) && !editorBoxOf(element)) return textField(element);
  if (takesText(element)) return editorField(element);
  return element.matches('[role="spinbutton"]') ? sliderField(element) : undefined;
}

/** The field that a primitive sets on this element, if the primitive fits it. */
export function fieldFor(element: HTMLElement, primitive: string): Field | undefined {
  if (primitive === "check") {
    return element.matches(`${CHECKABLE}, [aria-pressed]`) ? checkField(element) : undefined;
  }
  if (primitive === "select" && element.matches(CUSTOM_SELECT)) return customSelectField(element);
  const field = fieldOf(element);
  const isChoice = field?.kind === "select" || field?.kind === "multiSelect";
  if (primitive === "select") return isChoice ? field : undefined;
  const isTyped = takesText(element) || (!isChoice && field?.kind !== "check");
  return primitive === "fill" && isTyped ? field : undefined;
}

/** The fields inside the element, in document order. A widget is one field, whatever it is made of. */
export function fieldsIn(container: Element): Field[] {
  const fields: Field[] = [];
  /** Elements that belong to a field that was already found. */
  const parts = new Set<Element>();

  function visit(parent: Element): void {
    for (const child of childrenOf(parent)) {
      if (parts.has(child) || isHiddenTwin(child)) continue;
      // In an older form of the pattern, the role is on a wrapper around the input.
      const isWrapper = child.matches('[role="combobox"]') && child.querySelector("input");
      // The arrow beside a combobox opens the same list.
      const isArrow = child.matches('button[aria-haspopup][tabindex="-1"]:not([role])');
      const field = isWrapper || isArrow ? undefined : fieldOf(child);
      if (field) fields.push(field);
      const isRadios = child.matches(`${RADIO}, [role="radiogroup"]`);
      const own = isRadios ? radiosOf(child) : field ? referencedBy(child, "aria-controls") : [];
      for (const part of own) if (isRadios || part.matches('[role="listbox"]')) parts.add(part);
      for (const box of boxesOf(child) ?? []) parts.add(box);
      if (!field || isRadios) visit(child);
    }
  }

  visit(container);
  return fields;
}

/** Widgets keep a native control beside them, so that a form can submit their value. */
export function isHiddenTwin(element: HTMLElement): boolean {
  if (!element.matches("input, select, textarea")) return false;
  if (element.matches('[aria-hidden="true"]')) return true;
  if (element.tabIndex < 0 && closest(element, '[aria-hidden="true"]')) return true;
  return element.hidden === true || element.style.display === "none";
}
