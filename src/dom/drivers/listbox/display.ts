import { isTextField } from "../../control.js";
import { collapse } from "../../describe.js";
import { childNodesOf, isElement, lineage } from "../../tree.js";
import { hiddenBy } from "../../visibility.js";

const NO_PART_OF_THE_VALUE =
  'label, legend, svg, style, select, [aria-hidden="true"], [aria-live], [role="listbox"], [role="status"]';
const MAX_BOX_DEPTH = 4;

/** The visible text nodes inside an element. */
export function textsIn(parent: Element, skipped: string[] = []): Text[] {
  return childNodesOf(parent).flatMap((node) => {
    if (!isElement(node)) {
      return node.nodeType === Node.TEXT_NODE && collapse(node.textContent ?? "")
        ? (node as Text)
        : [];
    }
    const isSkipped =
      node.matches(NO_PART_OF_THE_VALUE) || skipped.includes(node.id) || hiddenBy(node);
    return isSkipped ? [] : textsIn(node, skipped);
  });
}

/**
 * The text that a custom select shows as its value. An input that is only the search field of a
 * larger widget has no border of its own, and the value stands beside it.
 */
export function displayedTexts(control: HTMLElement): Text[] {
  if (!isTextField(control)) return textsIn(control);
  const descriptions = control.getAttribute("aria-describedby")?.split(/\s+/) ?? [];
  for (const box of [...lineage(control)].slice(0, MAX_BOX_DEPTH)) {
    if (box.querySelector("label, input:not([aria-hidden], [role='combobox'])")) break;
    const texts = textsIn(box, descriptions);
    if (texts.length > 0) return texts;
    if (Number.parseFloat(getComputedStyle(box).borderBottomWidth) > 0) break;
  }
  return [];
}

/** What the control shows apart from the text in its input. */
export function chipTexts(control: HTMLElement): string[] {
  return displayedTexts(control).map((text) => collapse(text.data));
}

/** Each piece of text that the control shows, such as the names on its chips. */
export function displayOf(control: HTMLElement): string[] {
  return isTextField(control) && control.value ? [control.value] : chipTexts(control);
}

/** Whether two texts are the same, however they are divided into elements. */
export function isSameText(a: string, b: string): boolean {
  return a.replace(/[\s\u200b]/g, "") === b.replace(/[\s\u200b]/g, "");
}

/** The button that takes this text out of a multi-select, or else the chip, if it takes keys. */
export function removerOf(text: Text, control: HTMLElement): HTMLElement | undefined {
  const button = 'button, [role="button"]';
  for (const chip of text.parentElement ? lineage(text.parentElement) : []) {
    if (chip.contains(control) || textsIn(chip).length > 1) break;
    const remover = chip.matches(button) ? chip : chip.querySelector(button);
    if (remover) return remover as HTMLElement;
  }
  return undefined;
}
