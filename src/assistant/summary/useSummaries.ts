import type { UIMessage } from "ai";
import { useEffect, useRef, useState, useSyncExternalStore } from "react";
import { toPromise } from "xstate";
import { useExecutor } from "../../react/context.js";
import type { CallNotes } from "../callNotes.js";
import { summarize, turnAt } from "./summarize.js";
import type { TurnSummary } from "./types.js";
import { startUndoAll } from "./undoAll.js";

export interface Summaries {
  /**
   * What the receipts say of the turn that a message belongs to. Late results and undos update it.
   * It is `undefined` if there is no such message.
   */
  summaryOf: (messageId: string) => TurnSummary | undefined;
  /**
   * Asks the person once, and then undoes that turn's calls, last first. The turn's summary says
   * what came of it. It does nothing while another one is under way.
   */
  undoAll: (messageId: string) => Promise<void>;
  /** The `undoAll` that is under way. With `isAsking`, its prompt is still open. */
  undoing: { messageId: string; isAsking: boolean; stop: () => void } | undefined;
}

/** By a turn's last message: the messages and notes that it was worked out from, and the summary. */
const cache = new WeakMap<UIMessage, [sources: object[], summary: TurnSummary]>();

export function useSummaries(notes: CallNotes, messages: readonly UIMessage[]): Summaries {
  const executor = useExecutor();
  useSyncExternalStore(notes.onNews, notes.newsCount, notes.newsCount);
  const [undoing, setUndoing] = useState<Summaries["undoing"]>();
  const live = useRef<ReturnType<typeof startUndoAll>>(undefined);
  const indexOf = indexFromEnd(messages);

  // With its turn or the chat gone, nobody could see it or stop it.
  const isOrphan = undoing !== undefined && indexOf(undoing.messageId) === undefined;
  useEffect(() => () => live.current?.send({ type: "stop" }), [isOrphan, notes]);

  function summaryOf(messageId: string): TurnSummary | undefined {
    const index = indexOf(messageId);
    if (index === undefined) return undefined;
    const turn = turnAt(messages, index);
    const own = notes.on(turn);
    const sources = [...turn, ...own.values()];
    const last = turn.at(-1) ?? (messages[index] as UIMessage);
    const [known, cached] = cache.get(last) ?? [];
    if (known?.length === sources.length && known.every((it, at) => it === sources[at]))
      return cached;
    const summary = summarize(turn, own);
    cache.set(last, [sources, summary]);
    return summary;
  }

  async function undoAll(messageId: string): Promise<void> {
    if (live.current) return;
    const summary = summaryOf(messageId);
    const actor = summary && startUndoAll(executor, notes, summary);
    if (actor?.getSnapshot().status !== "active") return;
    live.current = actor;
    const stop = (): void => live.current?.send({ type: "stop" });
    setUndoing({ messageId, isAsking: true, stop });
    actor.subscribe((state) => setUndoing({ messageId, isAsking: state.matches("asking"), stop }));
    await toPromise(actor);
    live.current = undefined;
    setUndoing(undefined);
  }

  return { summaryOf, undoAll, undoing };
}

/** It reads back only as far as it is asked to, and no message twice. */
function indexFromEnd(messages: readonly UIMessage[]): (id: string) => number | undefined {
  const indexes = new Map<string, number>();
  let unread = messages.length;
  return (id) => {
    while (!indexes.has(id) && unread > 0)
      indexes.set((messages[--unread] as UIMessage).id, unread);
    return indexes.get(id);
  };
}
