// Brings an element into the person's sight, and outlines it there.
import { highlight, outlinedFor } from "../highlight.js";
import { openPanels } from "../layers/panels.js";
import { isBehind } from "../modal.js";
import { currentModal } from "../rules/currentModal.js";
import { reach } from "../rules/reach.js";
import { lineage } from "../tree.js";
import { hasLayout, isInvisible, isTransparent } from "../visibility.js";

type Stop = () => void;

/** How far the outline reaches beyond an element, in pixels. */
const RING = 5;
/** The share of an element that a panel may cover. A sheet covers half of one that fills the window. */
const MOST_COVERED = 0.6;

/** Returns a way to take the outline away, or else why the person cannot be shown the element. */
export function showElement(element: HTMLElement): Stop | string {
  const box = outlinedFor(element);
  if (isInvisible(box)) return "is hidden";
  const modal = currentModal(element.ownerDocument);
  if (modal && isBehind(element, modal)) return "is behind an open dialog";
  if (!hasLayout(element.ownerDocument)) return () => {};

  const { top, left } = box.getBoundingClientRect();
  scrollTo(box, "nearest");
  const now = box.getBoundingClientRect();
  // The page stays where it is if the element was in view already.
  if (now.top !== top || now.left !== left) scrollTo(box, "center");
  if (!isReachable(box)) return "is covered, or out of sight";
  if (panelOver(box)) scrollTo(box, "start");
  const move = panelOver(box);
  if (move) {
    move();
    scrollTo(box, "center");
  }
  if (panelOver(box) || !isReachable(box)) return "is covered, or out of sight";

  // A row's buttons often show only under the pointer, and their outline would not show either.
  const faded = [...lineage(box)].filter(isTransparent);
  const stops = [
    highlight(element, isClipped(box)),
    ...faded.map((it) => hold(it, "opacity", "1")),
  ];
  return () => stops.forEach((stop) => stop());
}

function scrollTo(box: Element, block: ScrollLogicalPosition): void {
  box.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
}

/** A disabled control can be pointed at, although hit tests pass through one that takes no pointer. */
function isReachable(box: HTMLElement): boolean {
  const stop = hold(box, "pointerEvents", "auto");
  const problem = reach(box);
  stop();
  return !problem;
}

/** Overrides a style as the outline does, with nothing that the app could overwrite. */
function hold(element: Element, property: string, value: string): Stop {
  const animation = element.animate({ [property]: [value, value] }, { fill: "forwards" });
  animation.persist();
  return () => animation.cancel();
}

/** The way to move the panel of ours that lies over the element. */
function panelOver(box: Element): (() => void) | undefined {
  const [own, screen] = [box.getBoundingClientRect(), new DOMRect(0, 0, innerWidth, innerHeight)];
  const most = MOST_COVERED * overlap(own, screen);
  return [...openPanels].find(([panel]) => overlap(own, panel.getBoundingClientRect()) > most)?.[1];
}

function overlap(a: DOMRect, b: DOMRect): number {
  const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const height = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return Math.max(width, 0) * Math.max(height, 0);
}

/** Whether an outline around the element would be cut off, as that of a row in a scrolling list is. */
function isClipped(box: Element): boolean {
  const own = box.getBoundingClientRect();
  const edges = [...lineage(box)]
    .filter((it) => it !== box && !it.matches("html, body"))
    .filter((it) => getComputedStyle(it).overflow !== "visible")
    .map((it) => it.getBoundingClientRect());
  return [...edges, new DOMRect(0, 0, innerWidth, innerHeight)].some(
    ({ top, right, bottom, left }) =>
      Math.min(own.top - top, right - own.right, bottom - own.bottom, own.left - left) < RING,
  );
}
