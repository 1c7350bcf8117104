import { soon } from "../attempt.js";

interface Queued {
  takeTurn: () => void;
}

export interface Queue {
  /** How many would be waiting if one more joined. */
  waitingWithOneMore: () => number;
  join: (entry: Queued) => void;
  leave: (entry: Queued) => void;
}

export function createQueue(): Queue {
  const waiting = new Set<Queued>();
  let active: Queued | undefined;

  function advance(): void {
    const next = waiting.values().next().value;
    active = next;
    if (!next) return;
    waiting.delete(next);
    // Never on the caller's stack: that may be a React effect, where nothing can be flushed.
    soon(() => next.takeTurn());
  }

  return {
    waitingWithOneMore: () => (active ? waiting.size + 1 : 0),
    join(entry) {
      waiting.add(entry);
      if (!active) advance();
    },
    leave(entry) {
      if (entry === active) advance();
      else waiting.delete(entry);
    },
  };
}
