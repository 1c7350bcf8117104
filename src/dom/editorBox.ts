import { hasEditContext, isTag } from "./control.js";
import { lineage } from "./tree.js";
import { hasLayout } from "./visibility.js";

const MAX_WRAPPERS = 4;
/** The input of such an editor is as wide as one character at most. */
const MAX_INPUT_WIDTH = 20;

/** The box in which an editor paints its text, if the element only receives the keys for it. */
export function editorBoxOf(element: HTMLElement): HTMLElement | undefined {
  const isContext = hasEditContext(element);
  if (!(isContext || isTag(element, "textarea")) || !hasLayout(element.ownerDocument)) {
    return undefined;
  }
  if (getComputedStyle(element).position !== "absolute") return undefined;
  const [, ...wrappers] = [...lineage(element)].slice(0, 1 + MAX_WRAPPERS) as HTMLElement[];
  const isTiny = (it: HTMLElement): boolean => it.offsetWidth <= MAX_INPUT_WIDTH;
  const clipper = wrappers.slice(0, 1).filter((it) => getComputedStyle(it).overflowX === "hidden");
  if (!isContext && ![element, ...clipper].some(isTiny)) return undefined;
  return wrappers.find((it) => !isTiny(it) && it.offsetHeight > 0);
}
