import { startTransition, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { attach, type Page } from "../core/page.js";
import { useCommitEffect } from "./useCommitEffect.js";

/**
 * Tells the core when React has nothing pending. It updates itself in a transition, the lowest
 * priority there is, so by the time that commits, so has all that was scheduled before it.
 */
export function CommitProbe({ page }: { page: Page }): null {
  const [committed, setCommitted] = useState(0);
  const [, nudge] = useState(0);
  const waits = useRef({ issued: 0, open: new Map<number, () => void>() });

  useCommitEffect(() => {
    const { open } = waits.current;
    for (const [ticket, done] of open) {
      if (ticket > committed) break;
      open.delete(ticket);
      done();
    }
  }, [committed]);

  useCommitEffect(() => {
    const state = waits.current;
    const detach = attach(page, page.uis, {
      flush: flushSync,
      catchUp: () => flushSync(() => nudge((count) => count + 1)),
      whenCommitted(done) {
        const ticket = ++state.issued;
        state.open.set(ticket, done);
        startTransition(() => setCommitted(ticket));
        return () => void state.open.delete(ticket);
      },
    });
    return () => {
      detach();
      // An unmounted tree has nothing left to commit.
      for (const done of state.open.values()) done();
      state.open.clear();
    };
  }, [page]);

  return null;
}
