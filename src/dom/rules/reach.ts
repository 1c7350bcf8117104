import { describeElement, labelOf } from "../describe.js";
import { editorBoxOf } from "../editorBox.js";
import { frameAround } from "../frames.js";
import { isOwnUi } from "../ownUi.js";
import { isWithin, lineage } from "../tree.js";
import { hasLayout } from "../visibility.js";

const PART_OF_A_WIDGET = 'input[role="combobox"], input[type="range"], [role="slider"]';

// The centre, then the quarters: a person can click whichever part shows.
const SAMPLES = [
  [0.5, 0.5],
  [0.25, 0.25],
  [0.75, 0.25],
  [0.25, 0.75],
  [0.75, 0.75],
] as const;

/** Scrolls the element into view if need be, and says why a pointer still could not reach it. */
export function reach(element: HTMLElement): string | undefined {
  if (!hasLayout(element.ownerDocument)) return undefined;
  const surface = surfaceOf(element);
  const problem = reachThrough(surface, element);
  // A transparent input may itself lie on top of what the person sees.
  const isReached = !problem || (surface !== element && hitTest(element, element) === "reached");
  if (!isReached) return problem;
  const frame = frameAround(element);
  return frame && reach(frame);
}

function reachThrough(surface: HTMLElement, element: HTMLElement): string | undefined {
  const { display, pointerEvents } = getComputedStyle(surface);
  if (display === "contents" || hitTest(surface, element) === "reached") return undefined;

  // Only "instant" has the element in view for the next line under `scroll-behavior: smooth`.
  surface.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  const hit = hitTest(surface, element);
  if (hit === "reached") return undefined;

  const name = describeElement(element);
  if (hit) return `${name} is covered by ${describeElement(hit)}`;
  if (pointerEvents === "none") return `${name} takes no pointer events`;
  const box = surface.getBoundingClientRect();
  if (box.width === 0 || box.height === 0) return `${name} is hidden: it has no size`;
  const clipper = clippedBy(surface, box);
  return clipper
    ? `${name} is clipped by ${describeElement(clipper)}`
    : `${name} is off screen, and scrolling does not bring it into view`;
}

/** What a person sees of a control: for an input that is styled out of sight, its label. */
export function surfaceOf(element: HTMLElement): HTMLElement {
  if (element.matches(PART_OF_A_WIDGET)) return paintedPartOf(element);
  const box = editorBoxOf(element);
  if (box) return box;
  const label = labelOf(element);
  if (!label) return element;
  const { width, height, right } = element.getBoundingClientRect();
  const { parentElement: wrapper } = element;
  const isOutOfSight =
    width <= 1 ||
    height <= 1 ||
    right + scrollX < 0 ||
    getComputedStyle(element).opacity === "0" ||
    (wrapper !== null && wrapper !== label && label.contains(wrapper) && isUnpainted(wrapper));
  return isOutOfSight ? label : element;
}

/** Whether the element is only the focusable part of a widget, whose other parts are what shows. */
function isUnpainted(element: HTMLElement): boolean {
  const { clip, clipPath, opacity, borderBottomWidth } = getComputedStyle(element);
  const { width, height } = element.getBoundingClientRect();
  const isBare = element.matches('[role="combobox"]') && borderBottomWidth === "0px";
  const isClipped = clip.startsWith("rect") || clipPath.startsWith("inset");
  return isBare || isClipped || opacity === "0" || width <= 1 || height <= 1;
}

/** The control, or the nearest element around it that shows. A wrapper may hide it as well. */
function paintedPartOf(element: HTMLElement): HTMLElement {
  const near = [...lineage(element)].slice(0, 4) as HTMLElement[];
  const hidden = near.slice(0, 2).findLastIndex(isUnpainted);
  return near.slice(hidden + 1).find((it) => !isUnpainted(it)) ?? element;
}

/** "reached", or the cover, or nothing if no part of the element is painted in the viewport. */
function hitTest(surface: HTMLElement, control: HTMLElement): "reached" | Element | undefined {
  const root = surface.getRootNode() as Document | ShadowRoot;
  const { innerWidth, innerHeight } = surface.ownerDocument.defaultView ?? window;
  let cover: Element | undefined;
  for (const box of surface.getClientRects()) {
    const left = Math.max(box.left, 0);
    const top = Math.max(box.top, 0);
    const width = Math.min(box.right, innerWidth) - left;
    const height = Math.min(box.bottom, innerHeight) - top;
    if (width <= 0 || height <= 0) continue;
    for (const [x, y] of SAMPLES) {
      const stack = stackAt(root, left + width * x, top + height * y);
      if (!stack.some((hit) => isWithin(hit, surface))) continue;
      const first = stack.find((hit) => isWithin(hit, surface) || !isOwnUi(hit)) as Element;
      if (isWithin(first, surface) || first.closest("label")?.control === control) return "reached";
      cover ??= first;
    }
  }
  return cover;
}

/** The elements at a point, topmost first. */
function stackAt(root: Document | ShadowRoot, x: number, y: number): Element[] {
  const stack = root.elementsFromPoint(x, y);
  const { host } = root as Partial<ShadowRoot>;
  if (!host) return stack;
  // Firefox lists nothing outside the shadow root. Over an input, WebKit lists the host first.
  const outside = stackAt(host.getRootNode() as Document | ShadowRoot, x, y);
  const atHost = outside.findIndex((hit) => isWithin(hit, host));
  return [...outside.slice(0, Math.max(atHost, 0)), ...stack.filter((hit) => hit !== host)];
}

function clippedBy(surface: HTMLElement, box: DOMRect): Element | undefined {
  for (const ancestor of lineage(surface)) {
    const { overflowX, overflowY, clipPath } = getComputedStyle(ancestor);
    if (clipPath !== "none") return ancestor;
    if (ancestor === surface || (overflowX === "visible" && overflowY === "visible")) continue;
    const edge = ancestor.getBoundingClientRect();
    const holds =
      box.top >= edge.top &&
      box.bottom <= edge.bottom &&
      box.left >= edge.left &&
      box.right <= edge.right;
    if (!holds) return ancestor;
  }
  return undefined;
}
