import {
  memo,
  type ReactElement,
  startTransition,
  useDeferredValue,
  useRef,
  useState,
} from "react";
import { flushSync } from "react-dom";
import type { Host } from "../core/host.js";
import { useCommitEffect } from "../ui/useCommitEffect.js";
import { isSuspended } from "./fiber.js";
import { whenHeldByAct } from "./insideAct.js";

type SetTicket = (ticket: number) => void;

interface CommitProbeProps {
  host: Host;
  /** A class component of the same root. */
  landmark: { readonly current: object | null };
}

/**
 * Tells the core when React has nothing pending. A ticket passes through a transition, which waits
 * for async actions, and then through a deferred value. The transition alone would not do: React
 * 19.3 commits transitions one by one, and not always in order, but defers values until after them.
 *
 * Any render in a transition would show the deferred value early. So the probe does not render with
 * its parent, and the transition renders only a child.
 */
export const CommitProbe = memo(function CommitProbe({
  host,
  landmark,
}: CommitProbeProps): ReactElement {
  const sendRef = useRef<SetTicket>(undefined);
  const [urgent, setUrgent] = useState(0);
  const committed = useDeferredValue(urgent);
  const [nudges, nudge] = useState(0);
  const waits = useRef({ issued: 0, committed: 0, nudges: 0, open: new Map<number, () => void>() });

  useCommitEffect(() => {
    Object.assign(waits.current, { committed, nudges });
    waits.current.open.forEach((answer, ticket) => ticket <= committed && answer());
  }, [committed, nudges]);

  useCommitEffect(() => {
    const state = waits.current;
    let isMounted = true;

    const update = (): void => nudge((count) => count + 1);
    const catchUp = (): void => flushSync(update);

    const answerAll = (): void => state.open.forEach((answer) => answer());

    function whenCommitted(done: () => void): () => void {
      const ticket = ++state.issued;
      function answer(): void {
        if (state.open.delete(ticket)) done();
      }
      state.open.set(ticket, answer);
      startTransition(() => sendRef.current?.(ticket));
      if (isActEnvironment() && process.env.NODE_ENV !== "production") {
        const isPending = (): boolean => isMounted && state.committed < ticket;
        whenHeldByAct(
          { update, countUpdates: () => state.nudges, renderNow: catchUp, isPending },
          answerAll,
        );
      }
      return () => void state.open.delete(ticket);
    }

    const isLoading = (withFallbacks: boolean): boolean =>
      isSuspended(landmark.current, withFallbacks);
    const detach = host.attachUi({
      document,
      landmark,
      isLoading,
      flush: flushSync,
      catchUp,
      whenCommitted,
    });
    return () => {
      isMounted = false;
      detach();
      // An unmounted tree has nothing left to commit.
      answerAll();
    };
  }, [host, landmark]);

  return <Relay sendRef={sendRef} onCommit={setUrgent} />;
});

interface RelayProps {
  sendRef: { current: SetTicket | undefined };
  onCommit: SetTicket;
}

/** Hands on a ticket that a transition has committed, as an urgent update. Only those are deferred. */
function Relay({ sendRef, onCommit }: RelayProps): null {
  const [ticket, setTicket] = useState(0);
  useCommitEffect(() => {
    sendRef.current = setTicket;
    onCommit(ticket);
  }, [sendRef, onCommit, ticket]);
  return null;
}

function isActEnvironment(): boolean {
  return (globalThis as { IS_REACT_ACT_ENVIRONMENT?: boolean }).IS_REACT_ACT_ENVIRONMENT === true;
}
