import { isToolUIPart, type UIMessage } from "ai";
import { storedNotes, withNotes } from "../callNotes.js";
import { receiptOfOpen, withAnswers } from "../interrupted.js";
import { toolPartsOf, withStop } from "../turn.js";
import type { StoredTurn } from "./format.js";

/**
 * A stored turn as it is shown and sent, with a receipt for each call. While another tab is
 * carrying it out, the calls that have not started are left out, since they may yet run.
 */
export function restore(turn: StoredTurn, isLiveElsewhere: boolean): UIMessage[] {
  const messages = withAnswers(turn.messages, (part) => {
    const started = turn.started.find(({ toolCallId }) => toolCallId === part.toolCallId);
    return started || !isLiveElsewhere ? receiptOfOpen(part, started?.action) : undefined;
  });
  return turn.isLive && !isLiveElsewhere ? withStop(messages, true) : messages;
}

/**
 * Some models number their calls, so two tabs can get the same id, by which a row finds its call.
 * It adds the ids that it gives out to `taken`.
 */
export function withFreeCallIds(messages: UIMessage[], taken: Set<string>): UIMessage[] {
  const renamed = new Map<string, string>();
  for (const { toolCallId } of toolPartsOf(messages)) {
    let free = toolCallId;
    for (let suffix = 2; taken.has(free); suffix++) free = `${toolCallId}__${suffix}`;
    taken.add(free);
    if (free !== toolCallId) renamed.set(toolCallId, free);
  }
  if (renamed.size === 0) return messages;
  const rename = <Call extends { toolCallId: string }>(call: Call): Call => ({
    ...call,
    toolCallId: renamed.get(call.toolCallId) ?? call.toolCallId,
  });
  const notes = [...storedNotes(messages).values()].map(rename);
  return withNotes(
    messages.map((message) => ({
      ...message,
      parts: message.parts.map((part) => (isToolUIPart(part) ? rename(part) : part)),
    })),
    new Map(notes.map((note) => [note.toolCallId, note])),
  );
}
