import type { Host } from "../core/host.js";
import type { ScopeInfo } from "../core/index.js";
import { isBehind, topModal } from "./modal.js";
import { isOwnUi } from "./ownUi.js";
import { focusedElement, isWithin, lineage } from "./tree.js";

/** A named part of the page. */
export interface Scope {
  id: string;
  label: string;
}

interface PageScopes {
  readonly byElement: Map<Element, Scope>;
  /** While the person types in a chat, the scope that they came from stays active. */
  lastInApp: WeakRef<Element> | undefined;
  /** Whether they were last in our UI, where a click on text leaves the focus nowhere. */
  isAway: boolean;
  readonly follow: (event: Event) => void;
}

const MOVES = ["focusin", "pointerdown"];

const scopesOf = new WeakMap<Host, PageScopes>();

/** A ref callback that makes its element the scope, until it is called with null. */
export function scopeRef(host: Host, scope: Scope): (element: Element | null) => void {
  let remove: (() => void) | undefined;
  return (element) => {
    remove?.();
    remove = element ? addScope(host, element, scope) : undefined;
  };
}

function addScope(host: Host, element: Element, scope: Scope): () => void {
  const scopes = scopesOf.get(host) ?? createPageScopes(host);
  const document = element.ownerDocument;
  scopes.byElement.set(element, scope);
  for (const type of MOVES) document.addEventListener(type, scopes.follow, true);
  // `autoFocus` acts before the ref of the scope around it is set.
  noteFocus(scopes);
  host.notify();
  return () => {
    if (scopes.byElement.get(element) === scope) scopes.byElement.delete(element);
    if (scopes.byElement.size === 0) {
      for (const type of MOVES) document.removeEventListener(type, scopes.follow, true);
    }
    host.notify();
  };
}

/** The innermost scope around the element. */
export function scopeAround(host: Host, element: Element): Scope | undefined {
  const scopes = scopesOf.get(host);
  for (const at of scopes ? lineage(element) : []) {
    const scope = scopes?.byElement.get(at);
    if (scope) return scope;
  }
  return undefined;
}

function createPageScopes(host: Host): PageScopes {
  const scopes: PageScopes = {
    byElement: new Map(),
    lastInApp: undefined,
    isAway: false,
    follow({ target }) {
      scopes.isAway = target instanceof Element && isOwnUi(target);
      noteFocus(scopes);
    },
  };
  scopesOf.set(host, scopes);
  host.setScopes({ list: () => listScopes(host, scopes) });
  return scopes;
}

function noteFocus(scopes: PageScopes): void {
  const focused = focusedElement(document);
  if (focused && !isOwnUi(focused)) scopes.lastInApp = new WeakRef(focused);
}

function listScopes(host: Host, scopes: PageScopes): ScopeInfo[] {
  const active = activeScope(host, scopes);
  // Several elements may share an id, as the parts of one scope.
  const labels = new Map([...scopes.byElement.values()].map(({ id, label }) => [id, label]));
  return [...labels].map(([id, label]) => ({ id, label, active: id === active?.id }));
}

function activeScope(host: Host, { byElement, lastInApp, isAway }: PageScopes): Scope | undefined {
  const focused = focusedElement(document);
  const inApp = (focused ? isOwnUi(focused) : isAway) ? lastInApp?.deref() : focused;
  const modal = topModal(document);
  const withFocus =
    inApp?.isConnected && !(modal && isBehind(inApp, modal)) && scopeAround(host, inApp);
  if (!modal) return withFocus || undefined;

  const inModal = [...byElement]
    .filter(([element]) => isWithin(element, modal))
    .map(([, scope]) => scope);
  if (withFocus && inModal.includes(withFocus)) return withFocus;
  return byElement.get(modal) ?? inModal[0] ?? scopeAround(host, modal);
}
