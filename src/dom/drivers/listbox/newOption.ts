import { isTextField } from "../../control.js";
import { collapse } from "../../describe.js";
import { pressEnterWithin } from "../../primitives/keys.js";
import { referencedBy } from "../../tree.js";
import { holdsList } from "../heldValue.js";
import { corrects } from "../leave.js";
import { chipTexts, isSameText } from "./display.js";
import { entriesIn, type Entry } from "./options.js";
import type { Popup } from "./Popup.js";

const QUOTED = /["'“„«‘「]\s?(.+?)\s?["'”“»’」]\W*$/u;

/** The option with which a list offers to make a new one, such as `Create "Kiwi"`. */
export function offerToCreate({ listbox, searchField }: Popup, text: string): Entry | undefined {
  if (!listbox || searchField?.value !== text) return undefined;
  return entriesIn(listbox).find(
    (it) => !it.isDisabled && QUOTED.exec(it.text)?.[1] === collapse(text),
  );
}

/**
 * Enters text that is none of the options, as free tags allow.
 *
 * @returns whether the control has changed what it shows. The caller checks what that is.
 */
export async function enterNewOption(popup: Popup, text: string): Promise<boolean> {
  const { hand, control } = popup;
  if (!isTextField(control) || control.readOnly || text.trim() === "") return false;
  const chips = (): string => chipTexts(control).join();
  const [before, oldText] = [chips(), popup.textBeforeSearch];
  const isList = holdsList(control);
  if (!popup.splitTexts.has(text)) popup.search(text);
  if (popup.splitTexts.has(text)) return false;
  await hand.sees(() => true);

  const offer = offerToCreate(popup, text);
  if (offer) popup.choose(offer.element);
  else {
    // With one value, Enter may start a search, which only a form's call has reason to risk.
    if (!isList && !hand.movesOn) return false;
    const hasHighlight = (): boolean =>
      popup.listbox !== undefined && referencedBy(control, "aria-activedescendant").length > 0;
    // Enter would choose the highlighted option. Free text outlasts a blur, and the highlight does not.
    if (hasHighlight()) {
      hand.focus.leave();
      await hand.sees(() => !hasHighlight());
      hand.focus.moveTo(control);
    }
    if (control.value === text && !hasHighlight()) pressEnterWithin(hand, control);
  }
  if (isList) {
    const isAdded = await hand.sees(() => chips() !== before);
    popup.hasFreeText ||= isAdded;
    return isAdded;
  }
  if (offer && (await hand.sees(() => chips() !== before))) return true;

  popup.keepSearch();
  await popup.close();
  await corrects(hand, () => control.value, text);
  return isSameText(control.value, text) || control.value !== oldText;
}
