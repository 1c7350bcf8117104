import { descendantsOf } from "../tree.js";

interface Position {
  top: number;
  left: number;
  isAtEnd: boolean;
}

/**
 * An element that is moved forgets how far it was scrolled. A dialog may be gone, with our layer in it,
 * before we hear of that, so the positions are noted as they change.
 *
 * @returns a function that carries out a move, and then scrolls everything back
 */
export function keepScrollPositions(
  host: HTMLElement,
  signal: AbortSignal,
): (move: () => void) => void {
  const positions = new Map<Element, Position>();

  function note(element: Element): void {
    const { scrollTop: top, scrollLeft: left, scrollHeight, clientHeight } = element;
    if (top === 0 && left === 0) {
      // What is not rendered reports 0, wherever it was.
      if (clientHeight > 0) positions.delete(element);
      return;
    }
    for (const known of positions.keys()) if (!known.isConnected) positions.delete(known);
    positions.set(element, {
      top,
      left,
      isAtEnd: top > 0 && scrollHeight - clientHeight - top < 1,
    });
  }

  const root = host.shadowRoot ?? host;
  const onScroll = ({ target }: Event): void => note(target as Element);
  root.addEventListener("scroll", onScroll, true);
  signal.addEventListener("abort", () => root.removeEventListener("scroll", onScroll, true));

  return (move) => {
    // A scroll event comes a frame late, and not at all in a hidden tab.
    for (const element of descendantsOf(host)) note(element);
    move();
    // A conversation that was at its end may have grown while it was not rendered.
    for (const [element, { top, left, isAtEnd }] of positions)
      Object.assign(element, { scrollTop: isAtEnd ? element.scrollHeight : top, scrollLeft: left });
  };
}
