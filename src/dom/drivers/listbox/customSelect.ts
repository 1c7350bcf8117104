import { CONTROL_TIMEOUTS } from "../../../core/host.js";
import { isTag, isTextField } from "../../control.js";
import { describeElement } from "../../describe.js";
import { typeText } from "../../primitives/fill.js";
import { type Field, type Formatted, type Option, UNREAD } from "../field.js";
import { heldItems, holdsList, watchHeldValue } from "../heldValue.js";
import { leave } from "../leave.js";
import { optionsOf } from "../nativeSelect.js";
import { notAccepted } from "../refusal.js";
import { numberRepeats } from "../sameOptions.js";
import { chipTexts, displayOf, isSameText } from "./display.js";
import { findOption } from "./findOption.js";
import { enterNewOption } from "./newOption.js";
import { entriesIn, type Entry, noSuchOption } from "./options.js";
import { Popup } from "./Popup.js";
import {
  chipsOf,
  deselect,
  hasChip,
  highlightsFirst,
  isChosen,
  isMultiple,
  mayTakeSeveral,
  readSelection,
  toggle,
} from "./selection.js";
import { isStandIn } from "./standIn.js";

export const CUSTOM_SELECT =
  ':is([role="combobox"], [role="listbox"], [aria-haspopup="listbox"]):not(select)';

/** A combobox, a button that opens a listbox, or a listbox that is always shown. */
export function customSelectField(element: HTMLElement): Field {
  const isList = element.matches('[role="listbox"]');
  const isMulti = element.getAttribute("aria-multiselectable") === "true";
  const marked = (): string[] => entriesIn(element).flatMap((it) => (it.isMarked ? it.text : []));
  const chips = (): string[] => chipTexts(element);
  function draft(): string {
    if (!isTextField(element) || element.value === "" || !holdsList(element)) return "";
    // Without chips, the input may be where the values are shown.
    return chips().length > 0 || heldItems(element).length === 0 ? element.value : "";
  }
  const shown = (): string =>
    (isList ? marked() : draft() ? chips() : displayOf(element)).join(", ");
  const field: Field = {
    kind: isMulti ? "multiSelect" : "select",
    mayBeMultiple: !isList && twinOf(element)?.multiple !== false,
    element,
    read: () => (isMulti ? marked() : shown()),
    draft,
    options: () => twinOptionsOf(element),
    async set(hand, value) {
      const popup = new Popup(hand, element);
      try {
        if (Array.isArray(value)) return await replaceAll(popup, value, draft());
        const confirm = watchInput(popup, field);
        const removeParts = watchParts(popup, String(value));
        const result = await selectOne(popup, field, String(value)).finally(removeParts);
        await confirm?.();
        return result;
      } finally {
        await popup.close();
      }
    },
  };
  return field;
}

/** An input may go on showing an option that the app ignored. The returned function then throws. */
function watchInput(popup: Popup, field: Field): (() => Promise<void>) | undefined {
  const { hand, control } = popup;
  if (!isTextField(control)) return undefined;
  const before = control.value;
  const held = watchHeldValue(control, () => control.value);
  return (
    held &&
    (async () => {
      await popup.close();
      const instead = control.value;
      // With no text, the value is shown beside the input.
      if (instead === "" || (await hand.sees(() => !held.isStale(), CONTROL_TIMEOUTS.handOver)))
        return;
      typeText(hand, control, before);
      await leave(hand, control, () => control.ariaExpanded === "true");
      throw notAccepted(hand, field, before, instead, { isIgnored: true });
    })
  );
}

/** A search with a separator in it may add its parts as values. The returned function removes them. */
function watchParts(popup: Popup, wanted: string): () => Promise<void> {
  const { control } = popup;
  // A control may show only its first few values.
  const had = [...chipTexts(control), ...heldItems(control)];
  const isPart = (text: string): boolean =>
    text !== wanted && wanted.includes(text) && !had.includes(text);
  return async () => {
    if (popup.splitTexts.size === 0) return;
    const now = await selectionNow(popup);
    const rest = await change(
      popup,
      now,
      now.filter((it) => !isPart(it)),
    );
    if (rest?.some(isPart))
      throw new Error(`${splitsText(control)} Its parts could not be removed`);
  };
}

function splitsText(control: HTMLElement): string {
  return `${describeElement(control)} splits this text into several values, so it cannot be one.`;
}

function twinOf({ nextElementSibling: twin }: Element): HTMLSelectElement | undefined {
  return twin && isTag(twin, "select") && twin.matches('[aria-hidden="true"]') ? twin : undefined;
}

/** A custom select's options, if it keeps a hidden native select beside it for its form. */
function twinOptionsOf(element: Element): Option[] | undefined {
  const twin = twinOf(element);
  const texts = numberRepeats(twin ? optionsOf(twin).flatMap(({ text }) => text || []) : []);
  return texts.length > 0 ? texts.map((text) => ({ value: text, text })) : undefined;
}

/**
 * Finds the option, or else enters the text as a new one.
 *
 * @returns nothing if the text was entered.
 */
async function findOrEnter(popup: Popup, text: string): Promise<Entry | undefined> {
  const seen = new Set<string>();
  const entry = await findOption(popup, text, seen);
  if (entry || (await enterNewOption(popup, text))) return entry;
  if (popup.splitTexts.has(text)) {
    throw new Error(`${splitsText(popup.control)} Send each part as a value of its own`);
  }
  if (!popup.listbox && !popup.searchField) {
    throw new Error(`${describeElement(popup.control)} opened no list of options`);
  }
  throw noSuchOption(popup.control, [...seen], text);
}

function formatted({ text }: Entry, wanted: string): Formatted {
  return text === wanted ? undefined : { shows: text };
}

async function selectOne(popup: Popup, field: Field, wanted: string): Promise<Formatted> {
  const { hand, control } = popup;
  const isList = popup.listbox === control;
  const display = (): string => (isList ? "" : displayOf(control).join(" "));
  const [before, displayBefore] = [field.read(), display()];
  if (hasChip(popup, wanted)) return undefined;

  await popup.open();
  const marksValue = entriesIn(popup.listbox ?? control).some(
    ({ isMarked, text }) => isMarked && isSameText(text, displayBefore),
  );
  const chips = chipsOf(popup).map(({ text }) => text);
  const entry = await findOrEnter(popup, wanted);
  if (!entry) {
    if (!control.isConnected) return UNREAD;
    if (hasChip(popup, wanted) || isSameText(display(), wanted)) return undefined;
    const instead = field.read();
    for (const { text } of chipsOf(popup)) if (!chips.includes(text)) await deselect(popup, text);
    await popup.close();
    throw notAccepted(hand, field, before, instead);
  }
  const result = formatted(entry, wanted);
  const wasMultiple = isMultiple(popup);
  const other = entriesIn(popup.listbox ?? control).find(
    ({ isMarked, text }) => isMarked && text !== entry.text,
  );
  const hasOther = other !== undefined && (await isChosen(popup, other));
  // Text in an input may be a search that nobody has finished.
  const isTyped = (): boolean => isTextField(control) && control.value !== "";
  const isShown = isSameText(displayBefore, entry.text) && !isTyped();
  if ((isShown && !hasOther) || (await isChosen(popup, entry))) return result;

  await toggle(popup, entry);
  await popup.close();
  if (!control.isConnected) return UNREAD;
  const showsOption = (): boolean =>
    isSameText(display(), entry.text) || hasChip(popup, entry.text);
  await hand.sees(() => display() !== displayBefore || showsOption() || isList);
  // An input may go on showing an option that the app refused, which a list with marks gives away.
  const needsMark = (hasOther || marksValue) && isTyped();
  if (showsOption() && !needsMark) return result;

  // The control words its value in its own way, or shows none. The list has the last word.
  const instead = field.read();
  const now = display();
  const again = await findOption(popup, entry.text);
  if (again && (hasOther || needsMark ? again.isMarked : await isChosen(popup, again)))
    return result;
  if (showsOption() && !hasOther && (await highlightsFirst(popup))) return result;
  const isReworded = now !== "" && (now.includes(entry.title) || entry.text.startsWith(now));
  const rival = entriesIn(popup.listbox ?? control).find(({ isMarked }) => isMarked);
  const hasRival = needsMark || (rival !== undefined && (await isChosen(popup, rival)));
  if (now !== displayBefore && isReworded && !hasRival) return { shows: now };

  if (!wasMultiple && instead !== before) await putBack(popup, other?.text ?? displayBefore);
  await popup.close();
  throw notAccepted(hand, field, before, instead);
}

async function putBack(popup: Popup, text: string): Promise<void> {
  const entry = text ? await findOption(popup, text) : undefined;
  if (entry) await toggle(popup, entry);
}

/** Half-typed text filters the list, which would then hide what is selected. It is replaced too. */
async function replaceAll(popup: Popup, wanted: string[], draft: string): Promise<Formatted> {
  const { hand, control } = popup;
  if (!draft || !isTextField(control)) return selectAll(popup, wanted);
  typeText(hand, control, "");
  try {
    await hand.rests();
    return await selectAll(popup, wanted);
  } catch (error) {
    await popup.close();
    typeText(hand.afterCancel(), control, draft);
    throw error;
  }
}

async function selectAll(popup: Popup, wanted: string[]): Promise<Formatted> {
  const { hand, control } = popup;
  const before = await readSelection(popup);
  const { listbox } = popup;
  if (wanted.length > 1 && listbox && !isStandIn(listbox) && !mayTakeSeveral(popup, before)) {
    throw new Error(`${describeElement(control)} takes one option, not several`);
  }
  // Every option is found before any is chosen.
  const texts = new Set<string>();
  const hasAdded = (): boolean => popup.hasFreeText || popup.splitTexts.size > 0;
  try {
    for (const text of wanted) {
      texts.add(before.includes(text) ? text : ((await findOrEnter(popup, text))?.text ?? text));
    }
  } catch (error) {
    if (hasAdded()) await change(popup, await selectionNow(popup), before);
    throw error;
  }

  const from = hasAdded() ? await selectionNow(popup) : before;
  const instead = await change(popup, from, [...texts]);
  if (!instead) return UNREAD;
  if (isSameSet(instead, [...texts])) {
    return isSameSet(instead, wanted) ? undefined : { shows: instead.join(", ") };
  }
  const now = (await change(popup, instead, before)) ?? instead;
  const read = (): string[] => (isSameSet(now, before) ? before : now);
  throw notAccepted(
    hand,
    { element: control, read },
    before,
    isSameSet(instead, before) ? before : instead,
  );
}

/** @returns the selection afterwards, unless the control has left the page. */
async function change(popup: Popup, from: string[], to: string[]): Promise<string[] | undefined> {
  if (isSameSet(from, to)) return from;
  const isThere = (): boolean => popup.control.isConnected;
  // Removing comes first, since a widget may limit how many are selected.
  for (const text of from) if (!to.includes(text) && isThere()) await deselect(popup, text);
  for (const text of to) {
    const entry = from.includes(text) || !isThere() ? undefined : await findOption(popup, text);
    if (entry) await toggle(popup, entry);
    else if (!from.includes(text) && isThere()) await enterNewOption(popup, text);
  }
  return isThere() ? selectionNow(popup) : undefined;
}

async function selectionNow(popup: Popup): Promise<string[]> {
  // A search that is left in the field would hide some of the options.
  if (popup.searchField) await popup.close();
  return readSelection(popup);
}

function isSameSet(a: string[], b: string[]): boolean {
  return new Set(a).size === new Set(b).size && a.every((it) => b.includes(it));
}
