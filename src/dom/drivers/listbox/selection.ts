import { isTextField } from "../../control.js";
import { collapse } from "../../describe.js";
import { pressKey } from "../../primitives/keys.js";
import { click, hover } from "../../primitives/pointer.js";
import { surfaceOf } from "../../rules/reach.js";
import { holdsList } from "../heldValue.js";
import { browse, isLong, pointAtRow } from "./browse.js";
import { displayedTexts, displayOf, isSameText, removerOf } from "./display.js";
import { findOption } from "./findOption.js";
import { entriesIn, type Entry, entryOf } from "./options.js";
import type { Popup } from "./Popup.js";
import { isStandIn } from "./standIn.js";

// What is selected can be read in two places, and a widget may use only one: the marks on the
// options, and the text that the closed control shows.

export function isMultiple({ listbox }: Popup): boolean {
  return listbox?.getAttribute("aria-multiselectable") === "true";
}

/** Some lists take several options without saying so. Their input stands in a box, beside the chips. */
export function mayTakeSeveral(popup: Popup, selected: string[]): boolean {
  const { listbox, control } = popup;
  if (holdsList(control)) return true;
  if (listbox?.hasAttribute("aria-multiselectable")) return isMultiple(popup);
  if (selected.length > 0) return selected.length > 1 || chipsOf(popup).length > 0;
  return isTextField(control) && surfaceOf(control) !== control;
}

/** Whether the list only highlights its first option, which says nothing about its value. */
export async function highlightsFirst(popup: Popup): Promise<boolean> {
  const [first] = popup.listbox ? entriesIn(popup.listbox) : [];
  return first !== undefined && first.isMarked && !(await isChosen(popup, first));
}

/** Whether the option is marked as selected. Some lists use the same mark for the highlight. */
export async function isChosen(popup: Popup, entry: Entry): Promise<boolean> {
  const { hand, listbox } = popup;
  if (!entry.isMarked || !listbox || isStandIn(listbox)) return entry.isMarked;
  const entries = entriesIn(listbox);
  const other = entries.find(({ isMarked, isDisabled }) => !isMarked && !isDisabled);
  // A search may leave one option, which is then highlighted.
  if (!other) return entries.length > 1 || !popup.searchField?.value;
  hover(hand, other.element);
  return !(await hand.sees(() => entryOf(other.element).isMarked, 0));
}

export function chipsOf({ control }: Popup): { text: string; remover: HTMLElement }[] {
  return displayedTexts(control).flatMap((text) => {
    const remover = removerOf(text, control);
    return remover ? { text: collapse(text.data), remover } : [];
  });
}

export function hasChip(popup: Popup, text: string): boolean {
  return chipsOf(popup).some((chip) => isSameText(chip.text.toLowerCase(), text.toLowerCase()));
}

/** The text of each selected option. A list may leave out the options that are shown as chips. */
export async function readSelection(popup: Popup): Promise<string[]> {
  await popup.open();
  const named = await selectionByName(popup);
  if (named) return named;
  const selected = new Set<string>();
  for await (const batch of browse(popup)) {
    for (const { text, isMarked } of batch) if (isMarked) selected.add(text);
  }
  const chips = chipsOf(popup).map(({ text }) => text);
  const isListed = (chip: string): boolean => [...selected].some((text) => text.includes(chip));
  return [...selected, ...chips.filter((chip) => !isListed(chip))];
}

/** Walking a long list is slow. There is no need, if all that the control shows is a selected option. */
async function selectionByName(popup: Popup): Promise<string[] | undefined> {
  const { listbox, control } = popup;
  if (!listbox || !isStandIn(listbox) || !isLong(listbox)) return undefined;
  // A placeholder lets clicks through.
  const names = displayedTexts(control)
    .filter(
      ({ parentElement }) => getComputedStyle(parentElement ?? control).pointerEvents !== "none",
    )
    .map(({ data }) => collapse(data));
  for (const name of names) {
    if (!(await pointAtRow(popup, name, new Set()))?.isMarked) return undefined;
  }
  return names;
}

/** Takes an option out of a multi-select. */
export async function deselect(popup: Popup, text: string): Promise<void> {
  const { hand } = popup;
  await popup.open();
  const chip = chipsOf(popup).find((it) => it.text === text);
  const isListed = popup.listbox && entriesIn(popup.listbox).some((it) => it.text === text);
  if (chip && !isListed) {
    const { remover } = chip;
    if (remover.textContent.includes(text)) pressKey(hand, remover, "Delete");
    else click(hand, remover);
    await hand.sees(() => !hasChip(popup, text));
    return;
  }
  const entry = await findOption(popup, text);
  if (entry?.isMarked) await toggle(popup, entry);
}

/** Chooses the option, and waits for any sign that the widget has responded. */
export async function toggle(popup: Popup, entry: Entry): Promise<void> {
  const display = (): string => displayOf(popup.control).join();
  const before = display();
  popup.choose(entry.element);
  await popup.hand.sees(
    () =>
      !popup.listbox || display() !== before || entryOf(entry.element).isMarked !== entry.isMarked,
  );
}
