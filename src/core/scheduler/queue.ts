import type { SentArgs } from "../args/read.js";
import { soon } from "../attempt.js";

/** What can be known of a call that is still waiting for its turn. */
export interface Waiting {
  readonly actionId: string;
  readonly held: { sent: SentArgs };
}

/** Calls go one at a time: the one that holds the lease runs, and the others wait in order. */
export interface Queue {
  readonly waiting: ReadonlyMap<Waiting, unknown>;
  /** How many would be waiting if one more asked for the lease. */
  waitingWithOneMore: () => number;
  /** Asks for the lease. The returned function gives it back, or gives up the place in line. */
  lease: (call: Waiting, onGranted: () => void) => () => void;
}

export function createQueue(): Queue {
  const waiting = new Map<Waiting, () => void>();
  let holder: Waiting | undefined;

  function grantNext(): void {
    holder = waiting.keys().next().value;
    if (!holder) return;
    // Never on the caller's stack: that may be a React effect, where nothing can be flushed.
    soon(waiting.get(holder) as () => void);
    waiting.delete(holder);
  }

  return {
    waiting,
    waitingWithOneMore: () => (holder ? waiting.size + 1 : 0),
    lease(call, onGranted) {
      waiting.set(call, onGranted);
      if (!holder) grantNext();
      return () => {
        if (call === holder) grantNext();
        else waiting.delete(call);
      };
    },
  };
}
