// What differs between two copies of a state. A path names a part of the first copy, wherever it is in the second.
import { isObject, sameJson } from "../core/host.js";
import { idOf, isContainer, isSet, withOwnKeys } from "./copy.js";

/** Stands for the order of a list's rows, as the last key of a path. */
export const ORDER = "$order";

/** One part of the state, before and after. A side that is `undefined` means that nothing was there. */
export interface Change {
  keys: string[];
  from: unknown;
  to: unknown;
}

/** For a list that should gain or lose items, the keys of those that should go. */
type Removals = (list: string[]) => string[] | undefined;

interface Pairing {
  parts: Map<string, Change>;
  /** The keys of the parts that stayed, in their new order. It is left out where order means nothing. */
  order?: string[] | undefined;
}

const knownChildren = new WeakMap<object, Map<string, unknown>>();

/** What a path can name inside a copy: an object's keys, a list's ids, or else its positions. */
export function childrenOf(value: unknown): Map<string, unknown> {
  if (!isContainer(value)) return new Map();
  if (!knownChildren.has(value)) {
    knownChildren.set(value, hasIds(value) ? rowsOf(value) : new Map(Object.entries(value)));
  }
  return knownChildren.get(value) as Map<string, unknown>;
}

export function hasIds(list: unknown): list is unknown[] {
  return Array.isArray(list) && list.some((row) => idOf(row) !== undefined);
}

function rowsOf(list: unknown[]): Map<string, unknown> {
  return withOwnKeys(list.map((row) => [idOf(row) ?? "", row]));
}

export function valueAt(state: unknown, keys: readonly string[]): unknown {
  return keys.reduce(
    (value, key) =>
      key === ORDER && hasIds(value) ? [...childrenOf(value).keys()] : childrenOf(value).get(key),
    state,
  );
}

export class Comparison {
  readonly #root: Change;
  readonly #removals: Removals;
  readonly #pairings = new Map<Change, Pairing | undefined>();

  constructor(from: unknown, to: unknown, removals: Removals = () => undefined) {
    this.#root = { keys: [], from, to };
    this.#removals = removals;
  }

  /** What has become of the part at this path. */
  valueAt(keys: string[]): unknown {
    let part = this.#root;
    for (const [depth, key] of keys.entries()) {
      const next = this.#pairingOf(part)?.parts.get(key);
      if (!next) return valueAt(part.to, keys.slice(depth));
      part = next;
    }
    return part.to;
  }

  changes(part: Change = this.#root): Change[] {
    if (sameJson(part.from, part.to)) return [];
    const pairing = this.#pairingOf(part);
    if (!pairing) return [part];
    const { parts, order: to = [] } = pairing;
    const changes = [...parts.values()].flatMap((inner) => this.changes(inner));
    const stayed = new Set(to);
    const from = [...parts.keys()].filter((key) => stayed.has(key));
    return sameJson(from, to) ? changes : [...changes, { keys: [...part.keys, ORDER], from, to }];
  }

  #pairingOf(part: Change): Pairing | undefined {
    if (!this.#pairings.has(part)) this.#pairings.set(part, this.#pair(part));
    return this.#pairings.get(part);
  }

  #pair({ keys, from, to }: Change): Pairing | undefined {
    if (isObject(from) && isObject(to)) return { parts: partsOf(keys, from, childrenOf(to)) };
    if (!Array.isArray(from) || !Array.isArray(to)) return undefined;
    const isByIds = hasIds(from.length > 0 ? from : to);
    const after = isByIds ? rowsOf(to) : withOldPositions(from, to, this.#removals(keys));
    const order = [...after.keys()].filter((key) => childrenOf(from).has(key));
    return { parts: partsOf(keys, from, after), order: isSet(to) ? undefined : order };
  }
}

function partsOf(keys: string[], from: object, after: Map<string, unknown>): Pairing["parts"] {
  const before = childrenOf(from);
  return new Map(
    [...new Set([...before.keys(), ...after.keys()])].map((key) => [
      key,
      { keys: [...keys, key], from: before.get(key), to: after.get(key) },
    ]),
  );
}

/** The items of a list without ids, each by the position that it had. A new one at position 2 is "+2". */
function withOldPositions(
  from: unknown[],
  to: unknown[],
  removals: string[] | undefined,
): Map<string, unknown> {
  if (from.length === to.length && !removals && !isSet(to)) return new Map(Object.entries(to));
  const names = new Map<number, string>();
  const placeOf = (item: unknown, start: number): number =>
    to.findIndex((other, place) => place >= start && !names.has(place) && sameJson(item, other));

  let next = 0;
  /** Whether the item is still there as it was. Of two equal ones, the next in order is taken. */
  function isKept([name, item]: [string, unknown]): boolean {
    const ahead = placeOf(item, next);
    const place = ahead >= 0 ? ahead : placeOf(item, 0);
    if (place < 0) return false;
    names.set(place, name);
    next = place + 1;
    return true;
  }
  const mustGo = ([name]: [string, unknown]): boolean => removals?.includes(name) ?? false;
  const edited = Object.entries(from)
    .filter((it) => !mustGo(it) && !isKept(it))
    .filter(([, item]) => !isSet(to) || isContainer(item));
  // Last, so that an equal item which should stay has found its place first.
  Object.entries(from).filter(mustGo).forEach(isKept);
  return new Map(
    to.map((item, place) => [names.get(place) ?? edited.shift()?.[0] ?? `+${place}`, item]),
  );
}
