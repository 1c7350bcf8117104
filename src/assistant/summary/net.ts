// Adds the changes of a turn's calls up to what differs between its start and its end.
import { sameJson } from "../../core/host.js";
import type { FieldMoves, Json } from "../../core/index.js";
import { type CallChanges, keyOf } from "./changes.js";
import type { TurnChange } from "./types.js";

/** A change, and whether it has been reversed since, by an undo or by the page. */
export type Reversible<Change> = Change & { isReversed: boolean };

type Move = Reversible<{ from: Json; to: Json }>;

export function netOfRecords(all: Reversible<TurnChange>[]): TurnChange[] {
  return grouped(all, keyOf).flatMap((changes) => netOfRecord(changes) ?? []);
}

export function netOfState(all: Reversible<CallChanges["state"][number]>[]): CallChanges["state"] {
  return grouped(all, ({ key }) => key).flatMap((moves) => {
    const net = netOf(moves);
    // State is often a count or a sum, which the reversal has moved to a value that no receipt holds.
    if (!net || net.isOnReversed) return [];
    return { key: (moves[0] as (typeof all)[number]).key, from: net.from, to: net.to };
  });
}

/** The records that the turn has created and then deleted. */
export function passingRecords(all: Reversible<TurnChange>[]): Set<string> {
  const passing = grouped(all, keyOf).flatMap((changes) => {
    const kept = changes.filter(({ isReversed }) => !isReversed);
    return kept[0]?.kind === "added" && kept.at(-1)?.kind === "removed" ? keyOf(kept[0]) : [];
  });
  return new Set(passing);
}

function netOfRecord(all: Reversible<TurnChange>[]): TurnChange | undefined {
  const kept = all.filter(({ isReversed }) => !isReversed);
  const [first, last] = [kept[0], kept.at(-1)];
  if (!first || !last) return undefined;
  const label = kept.findLast((it) => it.label !== undefined)?.label;
  const record = {
    ...(first.type !== undefined && { type: first.type }),
    id: first.id,
    ...(label !== undefined && { label }),
    ...(last.unconfirmed && { unconfirmed: last.unconfirmed }),
  };
  const [wasThere, isThere] = [first.kind !== "added", last.kind !== "removed"];
  if (wasThere !== isThere)
    return { kind: isThere ? "added" : "removed", ...record, fields: [], values: {} };
  if (!isThere) return undefined;

  const values: [string, FieldMoves[string]][] = [];
  const fields = [...new Set(kept.flatMap((it) => it.fields))].filter((field) => {
    const changes = all.filter((it) => it.fields.includes(field));
    const moves = changes.flatMap(({ values: known, isReversed }): Move[] => {
      const move = Object.hasOwn(known, field) && known[field];
      // Two values that look alike were masked, or cut before their difference.
      return move && !sameJson(...move) ? [{ from: move[0], to: move[1], isReversed }] : [];
    });
    if (moves.length < changes.length) return true;
    const net = netOf(moves);
    if (net) values.push([field, [net.from, net.to]]);
    return net !== undefined;
  });
  if (fields.length === 0) return undefined;
  return { kind: "updated", ...record, fields, values: Object.fromEntries(values) };
}

/** `isOnReversed` says that the remaining moves began at the result of a reversed one. */
function netOf(moves: Move[]): { from: Json; to: Json; isOnReversed: boolean } | undefined {
  let kept: Move[] = [];
  let isOnReversed = false;
  for (const move of moves.toReversed()) {
    const [next] = kept;
    if (!move.isReversed) kept = [move, ...kept];
    else if (next && sameJson(next.from, move.to)) {
      // The reversal came after the next move. An undo needs the value that its call left, so the
      // moves in between have led back to that.
      const back = kept.findLastIndex(({ to }) => sameJson(to, move.to));
      const isThen = back >= 0 && sameJson(kept[back + 1]?.from ?? move.from, move.from);
      isOnReversed ||= !isThen;
      kept = isThen ? kept.slice(back + 1) : [{ ...next, from: move.from }, ...kept.slice(1)];
    }
  }
  const [first, last] = [kept[0], kept.at(-1)];
  if (!first || !last) return undefined;
  const isMasked = kept.some(({ from, to }) => sameJson(from, to));
  if (!isMasked && sameJson(first.from, last.to)) return undefined;
  return { from: first.from, to: last.to, isOnReversed };
}

export function grouped<Item>(items: readonly Item[], by: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = by(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}
