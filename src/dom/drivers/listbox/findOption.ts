import { CONTROL_TIMEOUTS } from "../../../core/host.js";
import { withoutNumber } from "../sameOptions.js";
import { browse, isLong, pointAtRow } from "./browse.js";
import { offerToCreate } from "./newOption.js";
import { distinct, entriesIn, type Entry, matchesOf, severalOptions } from "./options.js";
import type { Popup } from "./Popup.js";
import { isStandIn } from "./standIn.js";

const BUSY = '[aria-busy="true"], [role="progressbar"]';

/**
 * Opens the list, searches or scrolls until the option is rendered, and returns it. The search of a
 * list need not go by the options' text, so a long list is also scrolled when a search finds nothing.
 *
 * @param seen Gets the text of each enabled option that was passed on the way.
 */
export async function findOption(
  popup: Popup,
  wanted: string,
  seen = new Set<string>(),
): Promise<Entry | undefined> {
  const rendered = (): Entry[] => (popup.listbox ? entriesIn(popup.listbox) : []);
  const isListLong = (): boolean => popup.listbox !== undefined && isLong(popup.listbox);

  await popup.open();
  if (!popup.searchField) {
    await arrives(popup, () => rendered().length > 0);
    return scan(popup, wanted, seen);
  }
  const wasLong = isListLong();
  const atHand = wasLong ? undefined : await scan(popup, wanted, seen);
  if (atHand) return atHand;

  const search = withoutNumber(wanted);
  if (!popup.splitTexts.has(search)) popup.search(search);
  const hasArrived = (): boolean =>
    popup.splitTexts.has(search) ||
    matchesOf(rendered(), wanted).length > 0 ||
    offerToCreate(popup, wanted) !== undefined ||
    // A list that was long before the search has its options already.
    (wasLong && (rendered().length === 0 || isStandIn(popup.listbox as Element)));
  await arrives(popup, hasArrived);
  const found = await scan(popup, wanted, seen);
  if (found || !wasLong) return found;

  await popup.close();
  await popup.open();
  return scan(popup, wanted, seen);
}

async function arrives(popup: Popup, condition: () => boolean): Promise<void> {
  const isBusy = (): boolean =>
    [popup.control, popup.listbox].some((it) => it?.parentElement?.querySelector(BUSY));
  // Waiting in full for each of many free tags would use up the call's time.
  const patience = CONTROL_TIMEOUTS[popup.hasFreeText ? "change" : "options"];
  while (!(await popup.hand.sees(condition, patience)) && isBusy());
}

/** Looks through the list as it is now. A long list ends at the first option with exactly this text. */
async function scan(popup: Popup, wanted: string, seen: Set<string>): Promise<Entry | undefined> {
  const { listbox, control } = popup;
  if (!listbox) return undefined;
  const isListLong = isLong(listbox);
  if (isListLong && isStandIn(listbox)) return pointAtRow(popup, wanted, seen);

  const all: Entry[] = [];
  /** Whether the entries in `all` that matter are still rendered. */
  let isInView = true;
  for await (const batch of browse(popup, wanted)) {
    // The pages of a virtual list overlap.
    const known = new Set(isListLong ? all.map(({ text }) => text) : []);
    const fresh = batch.filter(({ text, isDisabled }) => !isDisabled && !known.has(text));
    const isFound = isListLong && fresh.some(({ text }) => text === wanted);
    isInView = isFound || (!isListLong && !isStandIn(listbox));
    all.push(...fresh);
    if (isFound) break;
  }
  const listed = distinct(all.sort((a, b) => a.position - b.position));
  for (const { text } of listed) seen.add(text);

  const [match, ...others] = matchesOf(listed, wanted);
  if (match && others.length > 0) throw severalOptions(control, [match, ...others]);
  // A stand-in for a row with markup in it may have the option's value as its text.
  if (!match) return isStandIn(listbox) ? pointAtRow(popup, wanted, seen) : undefined;
  if (isInView) return match;
  for await (const batch of browse(popup, match.text)) {
    const again = batch.find(({ text, id, isDisabled }) =>
      text === match.text ? !isDisabled : id === match.id && text === withoutNumber(match.text),
    );
    if (again) return { ...again, text: match.text };
  }
  return undefined;
}
