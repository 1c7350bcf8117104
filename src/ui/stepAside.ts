import { listen } from "../dom/listen.js";
import { hasLayout } from "../dom/visibility.js";
import { stuckUnder } from "./underButton.js";

type Offset = [x: number, y: number];

const HOME: Offset = [0, 0];
const STEP = 48;
const MARGIN = 12;
/** Hit tests are slow on a large page, so a burst of changes gets one look. */
const PAUSE = 200;

/**
 * Moves a closed panel's button off any control that could not be reached under it, until the
 * returned function is called.
 */
export function stepAside(button: HTMLElement): () => void {
  if (!hasLayout(document)) return () => {};
  let offset = HOME;
  /** The button stays aside while this is on the page, so that it does not chase a scrolling list. */
  let avoided: Element | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const changes = new MutationObserver(lookSoon);

  function look(): void {
    timer = undefined;
    const { x, y, width, height } = button.getBoundingClientRect();
    const home = new DOMRect(x - offset[0], y - offset[1], width, height);
    const stuckAt = ([dx, dy]: Offset): Element | undefined =>
      stuckUnder(new DOMRect(home.x + dx, home.y + dy, width, height), home.bottom + MARGIN);

    if (!avoided?.getClientRects().length || y < 0 || stuckAt(offset)) {
      avoided = stuckAt(HOME);
      offset = (avoided && offsetsFrom(home).find((it) => !stuckAt(it))) ?? HOME;
      button.style.translate = offset === HOME ? "" : `${offset[0]}px ${offset[1]}px`;
    }
    changes.observe(document.body, { subtree: true, childList: true, attributes: true });
  }

  function lookSoon(): void {
    changes.disconnect();
    timer ??= setTimeout(look, PAUSE);
  }

  const types = ["resize", "scroll", "focusin", "transitionend", "animationend"];
  const stop = listen([window], types, lookSoon);
  lookSoon();
  return () => {
    stop();
    changes.disconnect();
    clearTimeout(timer);
    button.style.translate = "";
  };
}

/** Up the window's edge and along its foot, nearest first. Each button keeps to its own half. */
function offsetsFrom(home: DOMRect): Offset[] {
  const middle = innerWidth / 2;
  const [inward, across] = home.left < middle ? [1, middle - home.right] : [-1, home.left - middle];
  return [1, 2, 3, 4, 5, 6].flatMap((steps): Offset[] => {
    const [up, aside] = [steps * STEP, steps * STEP * 2];
    return [
      ...(up < home.top ? [[0, -up] as Offset] : []),
      ...(aside < across ? [[inward * aside, 0] as Offset] : []),
    ];
  });
}
