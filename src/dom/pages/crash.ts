// Tells a page that crashed from a page with one broken widget.
import { isPasswordField } from "../control.js";

/** An error boundary that shows its fallback. */
export interface FallenBoundary {
  instance: object;
  /** What it caught, if it has kept that. */
  thrown: unknown;
  /** Whether a router put it around a route. */
  isRoute: boolean;
  /** The element that holds the fallback, and the fallback's outermost nodes. */
  parent: Element;
  nodes: Node[];
}

/** What was on the screen before a navigation. */
export interface Screen {
  elements: WeakSet<Element>;
  contents: Set<string>;
  fallen: Set<object>;
}

/** Two records' pages have one pattern, and may differ only in their texts. */
export type Step = "samePath" | "samePattern" | "otherPattern";

const MAIN = "main, [role=main]";
const BESIDE_PAGE =
  "nav, aside, :is(header, footer):not(main *), script, style, [role=navigation], [role=banner], [role=complementary], [role=contentinfo], [data-surehand-ui]";
const MESSAGE = "[role=alert], [role=status]";
const WORDLESS = "img, canvas, video, iframe, input, select, textarea";

/** Boundaries that were found to stand in place of a page, which asking for it again cannot show. */
const blamed = new WeakSet<object>();

export function readScreen(fallen: FallenBoundary[]): Screen {
  const elements = [...document.body.querySelectorAll("*")];
  return {
    elements: new WeakSet(elements),
    contents: new Set(elements.map(contentOf)),
    fallen: new Set(fallen.map(({ instance }) => instance)),
  };
}

/** The boundary that stands in place of the page: a route's, or one with nothing new beside it. */
export function crashOf(
  fallen: FallenBoundary[],
  before: Screen,
  step: Step,
): FallenBoundary | undefined {
  const fallbacks = fallen.flatMap(({ nodes }) => nodes);

  function isNew(element: Element): boolean {
    // A layout may show the page's title in an element that it keeps.
    if (step === "otherPattern" && before.elements.has(element)) return false;
    return !before.contents.has(contentOf(element));
  }

  function replacesPage({ instance, isRoute, parent, nodes }: FallenBoundary): boolean {
    if (isRoute) return true;
    const main = parent.closest(MAIN);
    const isOutsideMain = !main && [...document.querySelectorAll(MAIN)].some(isShownBeside(nodes));
    if (isOutsideMain || parent.closest(BESIDE_PAGE)) return false;

    const hadFallen = before.fallen.has(instance);
    if (hadFallen && step === "samePath" && blamed.has(instance)) return true;
    // A widget that was broken stays so on the same kind of page, which need show nothing new.
    const isUnchanged = hadFallen && step !== "otherPattern" && !blamed.has(instance);
    const region = main ?? document.body;
    return ![region, ...region.querySelectorAll("*")]
      .filter((element) => contentOf(element) && (isUnchanged || isNew(element)))
      .filter((element) => !element.closest(`${BESIDE_PAGE}, ${MESSAGE}`))
      .some(isShownBeside(fallbacks));
  }

  const crash = fallen.find(replacesPage);
  for (const { instance } of fallen) blamed.delete(instance);
  if (crash) blamed.add(crash.instance);
  return crash;
}

function isShownBeside(fallbacks: Node[]): (element: Element) => boolean {
  return (element) =>
    !fallbacks.some(
      (node) => node.contains(element) || (node.parentNode === element && node instanceof Text),
    ) &&
    (element.checkVisibility?.() ?? true);
}

/** What an element itself shows, without its descendants. It is empty for a mere container. */
function contentOf(element: Element): string {
  const text = [...element.childNodes]
    .map((node) => (node instanceof Text ? node.data : ""))
    .join("")
    .trim();
  if (!element.matches(WORDLESS)) return text && `${element.localName} ${text}`;
  // Two records' forms may differ only in their values.
  const { value = text } = isPasswordField(element) ? {} : (element as Partial<HTMLInputElement>);
  return `${element.localName} ${value}`;
}
