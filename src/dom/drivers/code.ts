import { CONTROL_TIMEOUTS } from "../../core/host.js";
import { describeElement } from "../describe.js";
import { paste } from "../primitives/clipboard.js";
import { fill, typeText } from "../primitives/fill.js";
import type { Hand } from "../primitives/hand.js";
import { awaitDebounce, timed } from "./debounce.js";
import { type Field, UNREAD } from "./field.js";
import { awaitOldValue } from "./handOver.js";
import { inputsIn, textOf, watchOwners } from "./heldValue.js";
import { notAccepted } from "./refusal.js";
import { significant } from "./sameText.js";
import { textField } from "./text.js";

function fits(box: HTMLInputElement, character: string): boolean {
  const trial = box.cloneNode() as HTMLInputElement;
  // Some boxes change the case.
  return [character.toLowerCase(), character.toUpperCase()].some((value) => {
    trial.value = value;
    return !trial.validity.patternMismatch;
  });
}

/** A code with one input for each character. The first input stands for all of them. */
export function codeField(boxes: HTMLInputElement[]): Field {
  const element = boxes[0] as HTMLInputElement;
  const read = (): string => boxes.map((it) => it.value).join("");

  // An app may verify each complete code at once, so the old and the new one are never mixed.
  async function enter(hand: Hand, code: string): Promise<boolean> {
    const start = read();
    const isDone = (): boolean =>
      read().toLowerCase() === code.toLowerCase() || !element.isConnected;
    if (code.length === boxes.length) {
      hand.focus.moveTo(element);
      const isHandled = paste(hand, element, code) || read() !== start;
      if (isHandled) return hand.sees(isDone);
    }
    for (const box of boxes.toReversed()) if (box.value !== "") typeText(hand, box, "");
    if (!(await hand.sees(() => read() === ""))) return false;
    for (const [at, character] of code.split("").entries()) {
      const box = boxes[at] as HTMLInputElement;
      fill(hand, box, character);
      if (!(await hand.sees(() => box.value !== "" || !box.isConnected))) return false;
    }
    return hand.sees(isDone);
  }

  return {
    kind: "text",
    element,
    read,
    async set(hand, value) {
      const code = String(value).replace(/[\s-]/g, "");
      // Each box may have an element tool of its own.
      if (code.length === 1 && !hand.movesOn) return textField(element).set(hand, code);
      if (code !== "" && code.length !== boxes.length) {
        throw new Error(`${describeElement(element)} takes a code of ${boxes.length} characters`);
      }
      // A code that is put back is complete too, and the app may send it. So none is tried in vain.
      if (code !== "" && !boxes.every((box, at) => fits(box, code.charAt(at)))) {
        throw new Error(`${describeElement(element)} does not take one of the code's characters`);
      }
      const before = read();
      if (code === before) return undefined;
      const held = watchOwners(
        element,
        boxes.length,
        (it, component) =>
          inputsIn(component).length > 1 && significant(textOf(it)) === significant(before),
      );
      // Some components report only a complete code.
      if (code === "" && !held.isKnown) {
        throw new Error(
          `${describeElement(element)} was not emptied, since the app might not hear of it`,
        );
      }
      const [isShown, delay] = await timed(() => enter(hand, code));
      if (!element.isConnected) return UNREAD;
      if (isShown && (await hand.sees(held.hasChanged, CONTROL_TIMEOUTS.handOver))) {
        const shows = read();
        // The app may submit the code after a moment.
        if (element.form) await awaitDebounce(hand, delay);
        return shows === value ? undefined : { shows };
      }
      hand.onRefusal();
      const instead = read();
      if (instead !== before) await enter(hand, before);
      const holds = await awaitOldValue(hand, held);
      throw notAccepted(hand, { element, read }, before, instead, { isIgnored: isShown, holds });
    },
  };
}
