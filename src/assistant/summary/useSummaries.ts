import type { UIMessage } from "ai";
import { useSyncExternalStore } from "react";
import type { CallNotes } from "../callNotes.js";
import { summarize, turnAt } from "./summarize.js";
import type { TurnSummary } from "./types.js";

export interface Summaries {
  /**
   * What the receipts say of the turn that a message belongs to. Late results and undos update it.
   * It is `undefined` if there is no such message.
   */
  summaryOf: (messageId: string) => TurnSummary | undefined;
}

export function useSummaries(notes: CallNotes, messages: readonly UIMessage[]): Summaries {
  useSyncExternalStore(notes.onNews, notes.newsCount, notes.newsCount);

  function summaryOf(messageId: string): TurnSummary | undefined {
    const index = messages.findLastIndex(({ id }) => id === messageId);
    if (index < 0) return undefined;
    const turn = turnAt(messages, index);
    return summarize(turn, notes.on(turn));
  }

  return { summaryOf };
}
