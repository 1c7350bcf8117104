import { CONTROL_TIMEOUTS } from "../../../core/host.js";
import type { Hand } from "../../primitives/hand.js";
import { descendantsOf, lineage } from "../../tree.js";
import { textsIn } from "./display.js";
import { isStandIn } from "./standIn.js";

/** A list with more pages than this is first searched as if it were sorted. */
const MANY_PAGES = 40;

export function scrollerOf(listbox: HTMLElement): Element | undefined {
  const near = isStandIn(listbox)
    ? [...descendantsOf(listbox.parentElement ?? listbox)].filter((it) => it !== listbox)
    : [...[...lineage(listbox)].slice(0, 4), ...descendantsOf(listbox)];
  return near.find(
    (it) =>
      it !== it.ownerDocument.body &&
      it.clientHeight > 0 &&
      it.scrollHeight > it.clientHeight * 1.2 &&
      getComputedStyle(it).overflowY !== "visible",
  );
}

/** Scrolls the list from its top to its end, and yields the element that holds each page's rows. */
export async function* pages(
  hand: Hand,
  listbox: HTMLElement,
  wanted?: string,
): AsyncGenerator<Element> {
  const scroller = scrollerOf(listbox);
  if (!scroller) return yield (isStandIn(listbox) && listbox.parentElement) || listbox;
  if (wanted && scroller.scrollHeight > MANY_PAGES * scroller.clientHeight) {
    yield* bisect(hand, scroller, wanted);
  }
  for (let top = 0; ; top += scroller.clientHeight) {
    await scrollTo(hand, scroller, top);
    yield scroller;
    if (top + scroller.clientHeight >= scroller.scrollHeight) return;
  }
}

async function* bisect(hand: Hand, scroller: Element, wanted: string): AsyncGenerator<Element> {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  for (let [low, high] = [0, scroller.scrollHeight]; high - low > scroller.clientHeight / 2;) {
    const middle = (low + high) / 2;
    await scrollTo(hand, scroller, middle);
    yield scroller;
    if (compare(wanted, textsIn(scroller)[0]?.data ?? "") < 0) high = middle;
    else low = middle;
  }
}

async function scrollTo(hand: Hand, scroller: Element, top: number): Promise<void> {
  const { textContent, scrollTop } = scroller;
  scroller.scrollTo({ top, behavior: "instant" });
  // The browser sends its own event only with the next frame, which a hidden tab never has.
  hand.fire(scroller, new Event("scroll"));
  await hand.sees(
    () => scroller.scrollTop === scrollTop || scroller.textContent !== textContent,
    CONTROL_TIMEOUTS.rows,
  );
}
