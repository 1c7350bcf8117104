// What a click or a key does with unsaved values, where no `submit` event will tell. A handler cannot
// be asked beforehand, so this goes by what a person goes by: the button's words, look and place.
import type { Press } from "../../core/host.js";
import type { UnsavedValue } from "../../core/index.js";
import { isTag, takesText } from "../control.js";
import { formOf, SUBMITTER } from "../formRules.js";
import { isOwnUi } from "../ownUi.js";
import { closest, isWithin, lineage } from "../tree.js";
import { hiddenBy } from "../visibility.js";
import { DIALOG, FIELD, isSearch, wordsOf } from "./controls.js";

export const BUTTON = 'button, [role="button"], input:is([type="button"], [type="submit"])';
/** These open, switch or choose something. */
const NO_SAVE = `${FIELD}, [aria-haspopup], [aria-expanded], [aria-pressed], [role="tab"], [role="option"], summary`;
// MUI gives the primary colour to every button.
const PRIMARY =
  '[type="submit"], [class*="primary" i]:not(.MuiButtonBase-root), .MuiButton-contained';
/** A button in one of these is about nothing outside it. */
const REGION = `${DIALOG}, form, nav, aside, li, tr, [role="row"]`;

/** How surely a button saves. */
const SURELY = 3;
const PROBABLY = 2;
const PERHAPS = 1;

const WORDS = [
  [
    SURELY,
    /\b(save|submit|speichern|enregistrer|guardar|salvar?|opslaan|zapisz)\b|保存|提交|儲存|저장|сохранить/i,
  ],
  [
    PROBABLY,
    /\b(ok|confirm|apply|send|publish|update|done|finish)\b|确定|确认|发送|发布|更新|完成/i,
  ],
  [
    PERHAPS,
    /\b(add|create|post|next|continue|rename|reply|invite|pay|book|register|sign)\b|添加|新增|创建|下一步/i,
  ],
] as const;
const DISCARDS =
  /^(cancel|close|discard( changes)?|reset|clear|don.t save|取消|关闭|重置|不保存)$/i;

/** Whether the press may send or lose the values of a form, or of a field that is in none. */
export function riskOf(
  { element, key, purpose }: Press,
  form: HTMLElement,
): UnsavedValue["risk"] | undefined {
  if (isSearch(form) || hiddenBy(form)) return undefined;
  if (takesText(element)) return key === "Enter" && entersIn(element, form) ? "sent" : undefined;
  if (key !== undefined && key !== "Enter" && key !== " ") return undefined;
  const button = closest(element, BUTTON) ?? element;
  const box = button.matches(NO_SAVE) ? undefined : boxAround(button, form);
  if (!box) return undefined;
  if (discards(button)) return isBeside(button, form, box) ? "lost" : undefined;
  return saves(button, form, box, purpose) ? "sent" : undefined;
}

/** In a form, Enter sends a `submit` event. */
function entersIn(input: HTMLElement, field: HTMLElement): boolean {
  if (formOf(input) || isTag(field, "form") || isSearch(input)) return false;
  const dialog = closest(input, DIALOG);
  return isWithin(input, field) || (dialog !== undefined && dialog === closest(field, DIALOG));
}

/** @param purpose What the button's tool says of it. The person's click has none. */
function saves(button: Element, form: HTMLElement, box: Element, purpose?: string): boolean {
  const rank = rankOf(button, purpose);
  const nearer = partOf(box, form);
  const hasNearer = (least: number): boolean => hasRival(nearer, form, least, button);
  const dialog = closest(box, DIALOG);
  if (rank === SURELY) {
    // With fields of its own, it is a separate editor's, or stands in the last of a row of like parts.
    const isSeries =
      Boolean(nearer?.className) && nearer?.className === partOf(box, button)?.className;
    const isOneEditor = isSeries || dialog !== undefined || isTag(form, "form");
    return !hasOwnFields(button, box) || (isOneEditor && !hasNearer(PERHAPS));
  }
  if (!isBeside(button, form, box)) return false;
  if (rank > 0) return !hasRival(dialog ?? box, form, rank + 1, button) && !hasNearer(rank);
  // Something saves a dialog or a form. If no button says that it does, a call may press that one,
  // while the person is known to have done so only if there is no other.
  if (purpose === undefined) return dialog !== undefined && !hasRival(dialog, form, 0, button);
  return (dialog !== undefined || box === form) && !hasRival(dialog ?? box, form, PERHAPS, button);
}

function discards(button: Element): boolean {
  return button.matches('[type="reset"]') || DISCARDS.test(wordsOf(button));
}

function rankOf(button: Element, purpose = ""): number {
  const words = `${wordsOf(button)} ${purpose}`;
  const [byWords = 0] = WORDS.find(([, pattern]) => pattern.test(words)) ?? [];
  return Math.max(byWords, button.matches(PRIMARY) ? PROBABLY : 0);
}

/** Whether another button in the box saves these values at least so surely. */
function hasRival(
  box: Element | undefined,
  form: HTMLElement,
  least: number,
  own: Element,
): boolean {
  return [...(box?.querySelectorAll(BUTTON) ?? [])].some((it) => {
    if (it === own || it.matches(NO_SAVE) || !boxAround(it, form)) return false;
    const isSubmitter = it.matches(SUBMITTER) && formOf(it) === form;
    return (isSubmitter || rankOf(it) >= least) && !discards(it) && !hiddenBy(it);
  });
}

/** The smallest box around both, unless they are in separate regions of the page. */
function boxAround(button: Element, form: HTMLElement): Element | undefined {
  if (formOf(button) === form) return form;
  const aroundForm = [...lineage(form)];
  for (const box of lineage(button)) {
    const depth = aroundForm.indexOf(box);
    if (depth < 0 && box.matches(REGION)) return undefined;
    if (depth < 0) continue;
    const isApart = aroundForm.slice(0, depth).some((it) => it.matches(`${DIALOG}, nav, aside`));
    return isApart || isOwnUi(button) ? undefined : box;
  }
  return undefined;
}

/** Whether the button stands with the fields: in their form or dialog, or just after them. */
function isBeside(button: Element, form: HTMLElement, box: Element): boolean {
  if (hasOwnFields(button, box) || closest(button, '[role="menu"]')) return false;
  if (box === form || closest(box, DIALOG)) return true;
  const isAfter = form.compareDocumentPosition(button) & Node.DOCUMENT_POSITION_FOLLOWING;
  return Boolean(isAfter) && [...lineage(button)].indexOf(box) <= 3;
}

/** Whether other fields are nearer to the button. A checkbox beside it is only an option of the save. */
function hasOwnFields(button: Element, box: Element): boolean {
  const own = partOf(box, button);
  if (!own || isTag(box, "form")) return false;
  return own.querySelector(`:is(${FIELD}):not([type="checkbox"], [role="checkbox"])`) !== null;
}

/** The child of the box that holds the element. */
function partOf(box: Element, element: Element): Element | undefined {
  return [...lineage(element)].find((it) => it.parentElement === box);
}
