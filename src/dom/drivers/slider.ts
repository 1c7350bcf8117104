import { isTag } from "../control.js";
import { describeElement } from "../describe.js";
import { componentsAround, propsOf } from "../fibers.js";
import { fill } from "../primitives/fill.js";
import type { Hand } from "../primitives/hand.js";
import { pressKey } from "../primitives/keys.js";
import { tap } from "../primitives/pointer.js";
import type { Field } from "./field.js";
import { notAccepted } from "./refusal.js";

export const SLIDER = 'input[type="range"], [role="slider"]';

/** After this many keys, the page gets a turn, and a cancelled call stops. */
const KEYS_IN_A_ROW = 25;

function numberOf(element: Element, name: "now" | "min" | "max"): number {
  const native = isTag(element, "input") && element[name === "now" ? "value" : name];
  return Number.parseFloat(native || (element.getAttribute(`aria-value${name}`) ?? ""));
}

const valueOf = (element: Element): number => numberOf(element, "now");
const isNear = (a: number, b: number): boolean => Math.abs(a - b) < 1e-9;

/** Says which numbers the control takes, as in "a number from 0 to 100". */
export function rangeOf(element: Element): string {
  const [min, max] = [numberOf(element, "min"), numberOf(element, "max")];
  return Number.isNaN(min + max) ? "a number" : `a number from ${min} to ${max}`;
}

export function numberProblem(element: Element, text: string): string | undefined {
  const number = text.trim() === "" ? Number.NaN : Number(text);
  const isOutside = number < numberOf(element, "min") || number > numberOf(element, "max");
  return !Number.isFinite(number) || isOutside
    ? `${describeElement(element)} takes ${rangeOf(element)}`
    : undefined;
}

/** A slider, or a spin button that takes no text. */
export function sliderField(element: HTMLElement): Field {
  const read = (): string => (Number.isNaN(valueOf(element)) ? "" : String(valueOf(element)));
  return {
    kind: "number",
    element,
    read,
    async set(hand, value) {
      const problem = numberProblem(element, String(value));
      if (problem) throw new Error(problem);
      const before = read();
      // A thumb that passes another one changes places with it.
      const around = element.parentElement?.parentElement?.querySelectorAll<HTMLElement>(SLIDER);
      const thumbs = [...new Set([element, ...(around ?? [])])].map(
        (it) => [it, valueOf(it)] as const,
      );
      if (await move(hand, element, Number(value))) return undefined;
      const instead = read();
      for (const [thumb, old] of thumbs) await move(hand, thumb, old);
      throw notAccepted(hand, { element, read }, before, instead);
    },
  };
}

async function move(hand: Hand, thumb: HTMLElement, wanted: number): Promise<boolean> {
  const isThere = (): boolean => isNear(valueOf(thumb), wanted);
  if (isThere()) return true;
  if (isTag(thumb, "input")) fill(hand, thumb, String(wanted));
  else {
    hand.focus.moveTo(thumb);
    await step(hand, thumb, wanted, ["PageDown", "PageUp"]);
    await step(hand, thumb, wanted, ["ArrowDown", "ArrowUp"]);
    await step(hand, thumb, wanted, ["ArrowLeft", "ArrowRight"]);
  }
  if (!(await hand.sees(isThere))) return false;
  if (!waitsForRelease(thumb)) return true;
  await tap(hand, thumb);
  return hand.sees(isThere);
}

/** An app may listen only for the end of a drag, which not every slider reports after a key or an edit. */
function waitsForRelease(thumb: HTMLElement): boolean {
  const { onMouseUp, onPointerUp } = propsOf(thumb);
  if (onMouseUp || onPointerUp) return isTag(thumb, "input");
  return componentsAround(thumb).some(({ props }) =>
    Object.keys(props).some((name) => name.endsWith("ChangeEnd") && props[name]),
  );
}

/** Presses one of two opposite keys for as long as that brings the value closer. */
async function step(hand: Hand, thumb: HTMLElement, wanted: number, keys: string[]): Promise<void> {
  const gap = (): number => Math.abs(wanted - valueOf(thumb));
  const span = numberOf(thumb, "max") - numberOf(thumb, "min");
  const isPaging = keys[0] === "PageDown";
  // A page is about a tenth of the range, and a short way needs none.
  if (isPaging && gap() < Math.min(span / 10, KEYS_IN_A_ROW)) return;
  let hasTurned = false;
  let stride = 0;
  for (let count = 1; !isNear(gap(), 0) && gap() > stride - 1e-9; count++) {
    const [from, gapBefore] = [valueOf(thumb), gap()];
    pressKey(hand, thumb, keys[Number(from < wanted !== hasTurned)] as string);
    if (valueOf(thumb) === from || count % KEYS_IN_A_ROW === 0) {
      await hand.sees(() => valueOf(thumb) !== from, isPaging ? 0 : undefined);
    }
    const isCloser = gap() < gapBefore;
    const hasPassed = (valueOf(thumb) - wanted) * (from - wanted) < 0;
    if (isCloser) stride = isPaging ? gapBefore - gap() : 0;
    // An inverted slider moves the other way.
    else if (count === 1 && !hasPassed) hasTurned = true;
    else return;
    if (hasPassed) return;
  }
}
