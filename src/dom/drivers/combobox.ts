import { typeText } from "../primitives/fill.js";
import { type Field, NOT_TAKEN } from "./field.js";
import { holdsList, isUncontrolled, watchHeldValue } from "./heldValue.js";
import { corrects, leave } from "./leave.js";
import { customSelectField } from "./listbox/customSelect.js";
import { Popup } from "./listbox/Popup.js";
import { notAccepted } from "./refusal.js";
import { textField } from "./text.js";

/**
 * An input with a list. If it keeps typed text when the focus leaves, the text is its value and the
 * list only suggests. If it drops the text, that was only a search, and the option must be chosen.
 */
export function comboboxField(element: HTMLInputElement | HTMLTextAreaElement): Field {
  const select = customSelectField(element);
  const text = textField(element, true);
  return {
    ...select,
    async set(hand, value) {
      if (Array.isArray(value) || (value !== "" && holdsList(element)))
        return select.set(hand, value);
      const [before, oldText] = [select.read(), element.value];
      const held = watchHeldValue(element, () => element.value);
      const isExpanded = (): boolean => element.getAttribute("aria-expanded") === "true";
      const formatted = await text.set(hand, value).catch(async (refusal: unknown) => {
        await leave(hand.afterCancel(), element, isExpanded);
        throw refusal;
      });
      const [typed, wasExpanded] = [element.value, isExpanded()];
      await leave(hand, element, isExpanded);
      const isDropped = await corrects(hand, () => element.value, typed);
      if (value === "" && select.read() !== "" && (isDropped || oldText === "")) {
        throw notAccepted(hand, select, before, select.read());
      }
      if (isDropped) return select.set(hand, value);
      const isTaken = !held || (await hand.sees(() => !held.isStale()));
      // A form needs the value itself, which such a widget reports only for a choice or for Enter.
      if (hand.movesOn && value !== "" && (!isTaken || isUncontrolled(element))) {
        typeText(hand, element, oldText);
        return select.set(hand, value);
      }
      // The suggestions may be actions of their own, which the agent calls next.
      hand.focus.moveTo(element);
      if (wasExpanded && typed) await new Popup(hand, element).open();
      return isTaken ? formatted : { shows: typed, note: NOT_TAKEN };
    },
  };
}
