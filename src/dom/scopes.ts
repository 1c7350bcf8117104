import type { ScopeInfo } from "../core/actions/listing.types.js";
import type { Page } from "../core/page.js";
import { isBehind, topModal } from "./modal.js";
import { isOwnUi } from "./ownUi.js";
import { focusedElement, isWithin, lineage } from "./tree.js";

/** A named region of the page. */
export interface Scope {
  id: string;
  label: string;
}

interface Regions {
  readonly byElement: Map<Element, Scope>;
  /** While the person types in a chat, the region that they came from stays active. */
  lastInApp: WeakRef<Element> | undefined;
  /** Whether they were last in our UI, where a click on text leaves the focus nowhere. */
  isAway: boolean;
  readonly follow: (event: Event) => void;
}

const MOVES = ["focusin", "pointerdown"];

const regionsOf = new WeakMap<Page, Regions>();

/** A ref callback that makes its element the region, until it is called with null. */
export function scopeRef(page: Page, scope: Scope): (element: Element | null) => void {
  let remove: (() => void) | undefined;
  return (element) => {
    remove?.();
    remove = element ? addScope(page, element, scope) : undefined;
  };
}

function addScope(page: Page, element: Element, scope: Scope): () => void {
  const regions = regionsOf.get(page) ?? createRegions(page);
  const document = element.ownerDocument;
  regions.byElement.set(element, scope);
  for (const type of MOVES) document.addEventListener(type, regions.follow, true);
  // `autoFocus` acts before the ref of the region around it is set.
  noteFocus(regions);
  page.notify();
  return () => {
    if (regions.byElement.get(element) === scope) regions.byElement.delete(element);
    if (regions.byElement.size === 0) {
      for (const type of MOVES) document.removeEventListener(type, regions.follow, true);
    }
    page.notify();
  };
}

/** The innermost region around the element. */
export function scopeAround(page: Page, element: Element): Scope | undefined {
  const regions = regionsOf.get(page);
  for (const at of regions ? lineage(element) : []) {
    const scope = regions?.byElement.get(at);
    if (scope) return scope;
  }
  return undefined;
}

function createRegions(page: Page): Regions {
  const regions: Regions = {
    byElement: new Map(),
    lastInApp: undefined,
    isAway: false,
    follow({ target }) {
      regions.isAway = target instanceof Element && isOwnUi(target);
      noteFocus(regions);
    },
  };
  regionsOf.set(page, regions);
  page.scopes = { list: () => listScopes(page, regions) };
  return regions;
}

function noteFocus(regions: Regions): void {
  const focused = focusedElement(document);
  if (focused && !isOwnUi(focused)) regions.lastInApp = new WeakRef(focused);
}

function listScopes(page: Page, regions: Regions): ScopeInfo[] {
  const active = activeScope(page, regions);
  // Several elements may share an id, as the parts of one region.
  const labels = new Map([...regions.byElement.values()].map(({ id, label }) => [id, label]));
  return [...labels].map(([id, label]) => ({ id, label, active: id === active?.id }));
}

function activeScope(page: Page, { byElement, lastInApp, isAway }: Regions): Scope | undefined {
  const focused = focusedElement(document);
  const inApp = (focused ? isOwnUi(focused) : isAway) ? lastInApp?.deref() : focused;
  const modal = topModal(document);
  const withFocus =
    inApp?.isConnected && !(modal && isBehind(inApp, modal)) && scopeAround(page, inApp);
  if (!modal) return withFocus || undefined;

  const inModal = [...byElement]
    .filter(([element]) => isWithin(element, modal))
    .map(([, scope]) => scope);
  if (withFocus && inModal.includes(withFocus)) return withFocus;
  return byElement.get(modal) ?? inModal[0] ?? scopeAround(page, modal);
}
