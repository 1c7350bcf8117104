import type { Slice } from "./source.js";

/** What a call is meant to do, which tells its own changes from those of a change of page. */
export interface Intent {
  onlyNavigates: boolean;
  deletes: (key: string) => boolean;
}

/** The app went from one path to another during a call. */
export interface Move extends Intent {
  from: string;
  to: string;
}

/**
 * Whether a list shows other records because of the move. A call that also does other work may have
 * added or deleted one record among many, as when a form saves and returns to its list.
 */
export function isMoved(move: Move, { keys: from }: Slice, { keys: to }: Slice): boolean {
  const kept = from.list.filter((key) => to.index.has(key)).length;
  const differing = from.list.length + to.list.length - 2 * kept;
  return differing > (move.onlyNavigates || kept === 0 ? 0 : 1);
}
