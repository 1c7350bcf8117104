// A tab holds a Web Lock on its turn. The browser frees it however the tab ends, also in a crash.
import type { StoredTurn } from "./format.js";

type Release = () => void;

export interface TurnLocks {
  /** Waits for the turn's lock, calls `onHeld`, and keeps the lock until it is released. */
  hold: (turnId: string, onHeld?: () => void) => Release;
  /** Of these turns of other tabs, the ids of those that may still be going on. */
  liveAmong: (turns: StoredTurn[]) => Set<string>;
  stopWatching: () => void;
}

/** `onGone` is called when the tab of a turn that was taken to be live has let go of it. */
export function createTurnLocks(key: string, onGone: () => void): TurnLocks {
  // A page that is not a secure context has none.
  const locks = navigator.locks as LockManager | undefined;
  /** By the save that left a turn live: the wait for its tab, or nothing once that has gone. */
  let watched: Map<string, Release | undefined> | undefined;

  function request(turnId: string, mode: LockMode, onHeld: () => Promise<void> | void): Release {
    const waiting = new AbortController();
    const { signal } = waiting;
    const held = async (): Promise<void> => (signal.aborted ? undefined : onHeld());
    // Where locks are denied, as in a sandboxed frame, nobody else holds one either.
    if (locks) locks.request(`surehand:${key}:${turnId}`, { mode, signal }, held).catch(held);
    else void held();
    return () => waiting.abort();
  }

  function watch({ id }: StoredTurn, save: string): Release | undefined {
    // Without locks, the only sign of life is a save that was made after this page opened.
    if (!locks) return watched && (() => {});
    return request(id, "shared", () => {
      watched?.set(save, undefined);
      onGone();
    });
  }

  return {
    hold(turnId, onHeld) {
      let release!: Release;
      const released = new Promise<void>((resolve) => (release = resolve));
      const withdraw = request(turnId, "exclusive", () => {
        onHeld?.();
        return released;
      });
      return () => {
        withdraw();
        release();
      };
    },
    liveAmong(turns) {
      const next = new Map<string, Release | undefined>();
      const live = new Set<string>();
      for (const turn of turns.filter(({ isLive }) => isLive)) {
        const save = [turn.id, ...turn.revision.slice(0, 3)].join();
        next.set(save, watched?.has(save) ? watched.get(save) : watch(turn, save));
        if (next.get(save)) live.add(turn.id);
      }
      for (const [save, withdraw] of watched ?? []) if (!next.has(save)) withdraw?.();
      watched = next;
      return live;
    },
    stopWatching() {
      for (const withdraw of watched?.values() ?? []) withdraw?.();
      watched = undefined;
    },
  };
}
