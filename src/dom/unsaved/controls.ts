// How a form's values are read. A page with only function tools carries no drivers, so it reads
// native controls. A tool that drives a form gives that form a reader which knows its widgets too.
// A field that is in no `<form>` counts as a form of its own.
import { EDITABLE, isPasswordField, isTag, isTextField } from "../control.js";
import { accessibleName } from "../describe.js";
import { defaultButtonOf } from "../formRules.js";
import { closest } from "../tree.js";

export type Value = string | string[] | boolean;

export interface Control {
  name: string;
  label: string;
  element: HTMLElement;
  isSecret: boolean;
  /** Whether its value is typed, and not chosen. */
  isTyped: boolean;
  read: () => Value;
  /** The value in the person's words, where that is not what `read` gives. */
  shown?: () => Value;
  /** What a submit would send, where `read` also gives a draft, such as a half-typed tag. */
  withoutDraft?: () => Value;
}

export interface FormReader {
  controls: () => Control[];
  /** Called as the person submits. The returned function says whether the form has objected. */
  watchErrors: () => () => boolean;
  /** For a form with a form tool, the row that the tool names, if any. */
  declared?: () => { id: string | undefined; type: string | undefined };
}

const NATIVE =
  'select, textarea, input:not([type="hidden"], [type="submit"], [type="button"], [type="reset"], [type="image"])';
const SECRET = '[autocomplete*="cc-"], [autocomplete="one-time-code"]';

export const WIDGET =
  '[role="combobox"], [aria-haspopup="listbox"], [role="slider"], [role="spinbutton"], [role="switch"], [role="checkbox"], [role="radio"]';
export const FIELD = `${NATIVE}, ${WIDGET}, ${EDITABLE}`;
export const DIALOG = 'dialog, [role="dialog"], [role="alertdialog"]';
export const POPUP = '[role="listbox"], [role="menu"], [role="dialog"], dialog, [popover]';

const SEARCH = /^(search|filter|find)\b|\bto (search|filter)\b|搜索|筛选|查询/i;
/** A button that does not say that it saves. */
const NEUTRAL = /^(go|ok|apply)?$/i;

const SEED = Math.random() * 2 ** 32;

export const readers = new WeakMap<HTMLElement, FormReader>();

let readLoose = (field: HTMLElement): Control | undefined =>
  field.matches(NATIVE) ? nativeControl(field as HTMLInputElement) : undefined;

/** Sets how the fields that are in no form are read. */
export function readLooseFieldsWith(read: typeof readLoose): void {
  readLoose = read;
}

export function controlsIn(form: HTMLElement): Control[] {
  if (!isTag(form, "form")) return [readLoose(form) ?? []].flat().map(withoutPassword);
  const known = readers.get(form)?.controls();
  // No driver handles a file input, and the person's file is sent like any other value.
  const others = form.querySelectorAll<HTMLInputElement>(known ? 'input[type="file"]' : NATIVE);
  return [...(known ?? []), ...Array.from(others, nativeControl)].map(withoutPassword);
}

/** Values are kept to see whether they change. For a password, a short checksum is enough. */
function withoutPassword(control: Control): Control {
  if (!isPasswordField(control.element)) return control;
  function read(): string {
    const text = String(control.read());
    let sum = SEED;
    for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 16_777_619);
    return text && String(sum >>> 16);
  }
  return { ...control, isSecret: true, read, shown: read };
}

export function watchErrors(form: HTMLElement): () => boolean {
  const box = isTag(form, "form") ? form : (closest(form, DIALOG) ?? form.parentElement);
  return readers.get(form)?.watchErrors() ?? (() => !!box?.querySelector('[aria-invalid="true"]'));
}

/** What is typed into a search box or a filter is not there to be saved. */
export function isSearch(form: HTMLElement): boolean {
  if (closest(form, 'search, [role="search"], [role="searchbox"]')) return true;
  if (!isTag(form, "form")) {
    const names = ["type", "name", "placeholder"].map((it) => form.getAttribute(it));
    return [...names, accessibleName(form)].some((it) => SEARCH.test(it ?? ""));
  }
  const controls = controlsIn(form);
  if (controls.every(({ element }) => element.matches('[type="search"]'))) return true;
  const button = defaultButtonOf(form, form);
  const words = button ? wordsOf(button) : "";
  const [only, ...others] = controls.filter(({ isTyped }) => isTyped);
  return (
    SEARCH.test(words) ||
    (NEUTRAL.test(words) && only !== undefined && others.length === 0 && isSearch(only.element))
  );
}

/** Ant Design puts a space between two Chinese characters. */
export function wordsOf(button: Element): string {
  return accessibleName(button).replace(/(?<=\p{sc=Han}) /gu, "");
}

export function holdsSecret(element: Element): boolean {
  return isPasswordField(element) || element.matches(SECRET);
}

function nativeControl(element: HTMLInputElement): Control {
  const label = accessibleName(element);
  const chosen = (): HTMLOptionElement[] => [
    ...element.querySelectorAll<HTMLOptionElement>("option:checked"),
  ];
  function read(): Value {
    if (element.type === "checkbox" || element.type === "radio") return element.checked;
    if (element.type === "file") return Array.from(element.files ?? [], ({ name }) => name);
    return element.type === "select-multiple" ? chosen().map(({ value }) => value) : element.value;
  }
  return {
    name: element.name || element.id || label,
    label,
    element,
    isSecret: holdsSecret(element),
    isTyped: isTextField(element),
    read,
    ...(element.matches("select") && { shown: () => chosen().map(({ text }) => text) }),
  };
}

/** Whether two values differ only in how they are written, as `1200` and "$1,200.00" do. */
export function isAlike(one: unknown, other: unknown): boolean {
  const texts = [one, other].map((it) => String((it as Value | null | undefined) ?? ""));
  const [a, b] = texts.map((it) =>
    /\d/.test(it) ? Number(it.replace(/[\s,\p{Sc}%]/gu, "")) : NaN,
  );
  if (!Number.isNaN(a) && !Number.isNaN(b)) return a === b;
  const [c, d] = texts.map((it) => it.toLowerCase().replace(/[\s\p{P}]/gu, ""));
  return c === d;
}
