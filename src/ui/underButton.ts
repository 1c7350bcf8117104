import { isOwnUi } from "../dom/ownUi.js";
import { lineage } from "../dom/tree.js";

const CONTROL = "a[href], button, input, select, textarea, summary, label, [tabindex]";
/** A taller one is a panel or an editor, most of which stays in reach. */
const MAX_CONTROL_HEIGHT = 120;
const PROBE_SPACING = 24;

/**
 * A control of the app that a button in `place` would cover, and that the person could not scroll
 * clear of it. Nothing of the app shows below `floor`.
 */
export function stuckUnder(place: DOMRect, floor: number): Element | undefined {
  const columns = Math.ceil(place.width / PROBE_SPACING);
  for (let column = 0; column <= columns; column++) {
    const x = place.left + 2 + ((place.width - 4) * column) / columns;
    for (const y of [place.top + 6, place.bottom - 6]) {
      const control = controlAt(x, y);
      if (control && isStuck(control, place, floor)) return control;
    }
  }
  return undefined;
}

function controlAt(x: number, y: number): Element | undefined {
  const hit = appElementAt(document, x, y);
  return hit && [...lineage(hit)].find((it) => it.matches(CONTROL));
}

function appElementAt(root: Document | ShadowRoot, x: number, y: number): Element | undefined {
  const hit = root.elementsFromPoint(x, y).find((it) => it.getRootNode() === root && !isOwnUi(it));
  return (hit?.shadowRoot && appElementAt(hit.shadowRoot, x, y)) ?? hit;
}

function isStuck(control: Element, place: DOMRect, floor: number): boolean {
  const { top, bottom, height } = control.getBoundingClientRect();
  if (height > MAX_CONTROL_HEIGHT) return false;
  // The keyboard has done its scrolling already.
  if (control.matches(":focus-visible")) return true;
  let [up, down, lowest] = [0, 0, floor];
  for (const scroller of scrollersOf(control)) {
    up += scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop;
    down += scroller.scrollTop;
    if (scroller !== document.scrollingElement)
      lowest = Math.min(lowest, scroller.getBoundingClientRect().bottom);
  }
  const canPassAbove = up >= bottom - place.top;
  const canPassBelow = down >= place.bottom - top && lowest - place.bottom >= height;
  return !canPassAbove && !canPassBelow;
}

/** The boxes that the person can scroll to move the element. */
function* scrollersOf(element: Element): Generator<Element> {
  const { body, documentElement, scrollingElement } = document;
  let isLocked = false;
  for (const at of lineage(element)) {
    const { overflowY, position } = getComputedStyle(at);
    if (at === body || at === documentElement) isLocked ||= /hidden|clip/.test(overflowY);
    if (at !== element && at !== documentElement && /auto|scroll/.test(overflowY)) yield at;
    if (position === "fixed" || position === "sticky") return;
  }
  if (scrollingElement && !isLocked) yield scrollingElement;
}
