import { adoptStyles } from "../dom/layers/adoptStyles.js";
import { listen } from "../dom/listen.js";
import { hasLayout } from "../dom/visibility.js";

type Edge = "top" | "right" | "bottom" | "left";
type Insets = Record<Edge, number>;

const MIN_APP_WIDTH = 340;
const BUTTON_HEIGHT = 56;

/** The open panels, newest first, each with a way to close it. */
let claims: { panel: HTMLElement; close: () => void }[] = [];
/** How many closed panels have a button over the foot of the page. */
let buttons = 0;
let page: { update: () => void; restore: () => void } | undefined;

/**
 * Makes room in the page for an open panel, until the returned function is called. An earlier
 * panel is closed if the window cannot hold both beside the app.
 */
export function claimRoom(panel: HTMLElement, close: () => void): () => void {
  if (!hasLayout(document)) return () => {};
  claims = [{ panel, close }, ...claims];
  (page ??= adjustPage()).update();
  return () => {
    claims = claims.filter((claim) => claim.panel !== panel);
    release();
  };
}

/** Lets the end of the page scroll clear of a closed panel's button, until the returned function is called. */
export function claimButtonRoom(): () => void {
  if (!hasLayout(document)) return () => {};
  buttons++;
  (page ??= adjustPage()).update();
  return () => {
    buttons--;
    release();
  };
}

function release(): void {
  if (claims.length + buttons > 0) return page?.update();
  page?.restore();
  page = undefined;
}

function adjustPage(): NonNullable<typeof page> {
  const adjusted = new AbortController();
  const setPadding = unlessSame(adoptStyles(document, "", adjusted.signal));
  const setOverflow = unlessSame(adoptStyles(document, "", adjusted.signal));
  function update(): void {
    if (adjusted.signal.aborted) return;
    const insets = shareWindow();
    setPadding(paddingRules(insets));
    setOverflow(overflowRules(insets));
  }
  // No event says that content has outgrown the body, but the person has to scroll to get there.
  const stop = listen([window], ["resize", "scroll"], ({ target }) => {
    if (target === window || target === document) update();
  });
  // In the next frame, because a new scroll bar would resize the body again.
  const resizes = new ResizeObserver(() => requestAnimationFrame(update));
  resizes.observe(document.body);
  return {
    update,
    restore() {
      stop();
      resizes.disconnect();
      adjusted.abort();
    },
  };
}

/** How far the panels reach in from each edge. It closes those that do not fit. */
function shareWindow(): Insets {
  const insets = { top: 0, right: 0, bottom: 0, left: 0 };
  for (const [index, { panel, close }] of claims.entries()) {
    const [edge, depth] = reachOf(panel.getBoundingClientRect());
    const isBeside = (edge === "left" || edge === "right") && insets[edge] === 0;
    const left = innerWidth - insets.left - insets.right - depth;
    if (index === 0 || (isBeside && left >= MIN_APP_WIDTH)) insets[edge] = Math.ceil(depth);
    else close();
  }
  return insets;
}

function reachOf({ top, right, bottom, left, width }: DOMRect): [Edge, number] {
  const { clientWidth } = document.documentElement;
  if (width > clientWidth * 0.75) return top > 0 ? ["bottom", innerHeight - top] : ["top", bottom];
  return left < clientWidth - right ? ["left", right] : ["right", clientWidth - left];
}

/** A closed panel's button lies over the foot of the app, above a sheet if there is one. */
function bottomRoom({ top, bottom }: Insets): number {
  return top + bottom + buttons > 0 ? bottom + BUTTON_HEIGHT : 0;
}

function paddingRules(insets: Insets): string {
  // With every panel closed, the root keeps the padding that the app gave it.
  if (claims.length === 0) return `:where(:root) { scroll-padding-bottom: ${BUTTON_HEIGHT}px }`;
  const { top, right, bottom, left } = insets;
  const variables = Object.entries(insets).map(
    ([edge, px]) => `--surehand-inset-${edge}: ${px}px;`,
  );
  return `:root {
    ${variables.join(" ")}
    box-sizing: border-box;
    padding: ${top}px ${right}px ${bottom}px ${left}px;
    scroll-padding: ${top}px ${right}px ${bottomRoom(insets)}px ${left}px;
  }`;
}

/** Padding does not follow content that overflows the body, so a spacer lets that scroll clear too. */
function overflowRules(insets: Insets): string {
  const { right } = insets;
  const { body } = document;
  const box = body.getBoundingClientRect();
  const { overflowX, overflowY } = getComputedStyle(body);
  const width = overflowX === "visible" ? body.scrollWidth : box.width;
  const height = overflowY === "visible" ? body.scrollHeight : box.height;
  const x = right && box.left + scrollX + width + right - 2;
  const end = box.top + scrollY + height;
  // A page that is made to fill the window must not start to scroll for the sake of a button.
  const fillsWindow = Math.abs(end - document.documentElement.clientHeight) <= 1;
  const bottom = fillsWindow && insets.top + insets.bottom === 0 ? 0 : bottomRoom(insets);
  const y = bottom && end + bottom;
  return `:root::after {
    content: "";
    position: absolute;
    inset: ${Math.floor(y)}px auto auto ${Math.floor(x)}px;
    width: 1px;
    height: 1px;
  }`;
}

/** New rules make the browser restyle the whole page. */
function unlessSame(replace: (css: string) => void): (css: string) => void {
  let current = "";
  return (css) => {
    if (css !== current) replace((current = css));
  };
}
