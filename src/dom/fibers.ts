/*
 * The only file in src/dom that reads React's internals. No public API leads from an element to its
 * props or to the components around it. The drivers need those to learn which value the app holds,
 * where the page shows another or none. A form needs them to get the promise that its handler
 * returns, which React discards. Where the internals are missing, an element has no props and no
 * components, and only what the page shows counts.
 */

export type Props = Record<string, unknown>;

const PORTAL = 4;

interface Fiber {
  tag: number;
  type: unknown;
  stateNode: unknown;
  memoizedProps: Props | null;
  return: Fiber | null;
  child: Fiber | null;
  sibling: Fiber | null;
  alternate: Fiber | null;
}

/** A component that is rendered around an element. */
export interface Component {
  props: Props;
  /** Whether the two are renders of one instance. */
  is: (other: Component) => boolean;
  /** The outermost elements that it renders, apart from those in portals. */
  elements: () => Element[];
  fiber: Fiber;
}

function keyOf(element: Element, kind: "Props" | "Fiber"): string {
  return Object.keys(element).find((key) => key.startsWith(`__react${kind}$`)) ?? "";
}

export function propsOf(element: Element): Props {
  return (Reflect.get(element, keyOf(element, "Props")) as Props | undefined) ?? {};
}

/** Has React find other props on the element, until the returned function is called or it renders. */
export function replaceProps(element: Element, changes: Props): () => void {
  const [key, own] = [keyOf(element, "Props"), propsOf(element)];
  const replaced = { ...own, ...changes };
  Reflect.set(element, key, replaced);
  return () => {
    if (propsOf(element) === replaced) Reflect.set(element, key, own);
  };
}

/** The components around the element as they were last committed, from the inside out. */
export function componentsAround(element: Element): Component[] {
  return currentFibers(element)
    .filter(({ type }) => typeof type !== "string")
    .map(componentOf)
    .reverse();
}

/** The committed fibers from the root down to the element. */
function currentFibers(element: Element): Fiber[] {
  const path: Fiber[] = [];
  // An editor makes its own elements, inside one that React rendered.
  let host = element;
  while (!keyOf(host, "Fiber") && host.parentElement) host = host.parentElement;
  let at = Reflect.get(host, keyOf(host, "Fiber")) as Fiber | null | undefined;
  for (; at; at = at.return) path.push(at);

  // React keeps two copies of each fiber, and only the way down from the root finds the current one.
  const fibers: Fiber[] = [];
  let current = (path.pop()?.stateNode as { current?: Fiber | null } | null | undefined)?.current;
  for (const step of path.reverse()) {
    current = current?.child;
    while (current && current !== step && current !== step.alternate) current = current.sibling;
    if (current) fibers.push(current);
  }
  return fibers;
}

/** The texts in the props of all that React has rendered inside the element. */
export function textPropsInside(element: Element): string[] {
  const textsBelow = (parent: Fiber): string[] =>
    childrenOf(parent).flatMap((it) => [
      ...Object.values(it.memoizedProps ?? {}).filter((value) => typeof value === "string"),
      ...textsBelow(it),
    ]);
  const own = currentFibers(element).at(-1);
  return own?.stateNode === element ? textsBelow(own) : [];
}

function childrenOf(parent: Fiber): Fiber[] {
  const children: Fiber[] = [];
  for (let at = parent.child; at; at = at.sibling) children.push(at);
  return children;
}

function componentOf(fiber: Fiber): Component {
  return {
    fiber,
    props: fiber.memoizedProps ?? {},
    is: (other) => other.fiber === fiber || other.fiber === fiber.alternate,
    elements: () => elementsOf(fiber),
  };
}

function elementsOf(parent: Fiber): Element[] {
  const elements: Element[] = [];
  for (let at = parent.child; at; at = at.sibling) {
    if (at.tag === PORTAL) continue;
    elements.push(...(typeof at.type === "string" ? [at.stateNode as Element] : elementsOf(at)));
  }
  return elements;
}
