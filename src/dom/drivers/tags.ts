import { fill } from "../primitives/fill.js";
import type { Hand } from "../primitives/hand.js";
import { pressEnterWithin } from "../primitives/keys.js";
import { type Formatted, NOT_TAKEN, UNREAD } from "./field.js";
import { tagOwners, watchOwners } from "./heldValue.js";
import { textsIn } from "./listbox/display.js";
import { notAccepted } from "./refusal.js";

/** Adds one tag through an input that has no list of options. The tags stand beside it. */
export async function addTag(hand: Hand, input: HTMLInputElement, tag: string): Promise<Formatted> {
  const isThere = (): boolean =>
    tagOwners(input).some(({ props, elements }) => {
      const isTag = (it: unknown): boolean =>
        typeof it === "string" && it.trim().toLowerCase() === tag.trim().toLowerCase();
      const list = props["value"];
      if (!Array.isArray(list))
        return elements().some((it) => textsIn(it).some(({ data }) => isTag(data)));
      return list.some((it: unknown) =>
        (it instanceof Object ? Object.values(it) : [it]).some(isTag),
      );
    });
  if (isThere()) return undefined;
  const before = input.value;
  const held = watchOwners(input, 1, Array.isArray);
  // A widget may take text only once it has rendered its focus.
  hand.focus.moveTo(input);
  await hand.rests();
  fill(hand, input, tag);
  await hand.sees(() => input.value === tag);
  pressEnterWithin(hand, input);
  if (await hand.sees(isThere)) {
    // The input may be emptied a frame later, and a form reads it again before it submits.
    await hand.sees(() => input.value !== tag);
    return undefined;
  }
  if (!input.isConnected) return UNREAD;
  // The input may only filter the list.
  if (input.value === tag && !hand.movesOn) return { shows: tag, note: NOT_TAKEN };
  const instead = input.value;
  fill(hand, input, before);
  const field = { element: input, read: () => input.value };
  throw notAccepted(hand, field, before, instead, { isIgnored: true, holds: held.otherValue() });
}
