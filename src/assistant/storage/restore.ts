import type { UIMessage } from "ai";
import { storedNotes, withNotes } from "../callNotes.js";
import { receiptOfOpen, withAnswers } from "../interrupted.js";
import { withStop } from "../turn.js";
import type { StoredTurn } from "./format.js";

const ELSEWHERE = { type: "data-elsewhere", data: {} } as const;

/**
 * A stored turn as it is shown and sent, with a receipt for each call. While another tab is
 * carrying it out, the calls that have not started are left out, since they may yet run.
 */
export function restore(turn: StoredTurn, isLiveElsewhere: boolean): UIMessage[] {
  const notes = storedNotes(turn.messages);
  const answered = withAnswers(turn.messages, (part) => {
    const started = turn.started.find(({ toolCallId }) => toolCallId === part.toolCallId);
    if (!started) return isLiveElsewhere ? undefined : receiptOfOpen(part, undefined);
    // The description may name a row that the policy withholds, so it is for the person alone.
    const { description: _description, ...action } = started.action;
    const note = notes.get(part.toolCallId);
    if (note) notes.set(part.toolCallId, { ...note, receipt: receiptOfOpen(part, started.action) });
    return receiptOfOpen(part, action);
  });
  const messages = withNotes(answered, notes);
  if (!isLiveElsewhere) return turn.isLive ? withStop(messages, true) : messages;
  return messages.map((message) => ({ ...message, parts: [...message.parts, ELSEWHERE] }));
}

/** The model must not see a request that another tab is carrying out, or it would do so too. */
export function withoutTurnsElsewhere(messages: UIMessage[]): UIMessage[] {
  return messages.filter(({ parts }) => !parts.some(({ type }) => type === ELSEWHERE.type));
}
