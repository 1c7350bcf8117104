// A row finds its call by the tool call's id, and so does the AI SDK. Some models number their calls,
// and the gateway keeps an id apart only from those in the messages that it is sent.
import { isToolUIPart, type UIMessage } from "ai";
import { type CallNotes, storedNotes, withNotes } from "./callNotes.js";
import { idOfTurn, splitTurns, toolPartsOf } from "./turn.js";

/** Gives new ids to the calls whose ids are in `taken`, to which it adds all that it gives out. */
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

/** Takes an id away from the turns that are no longer sent, for a call in the last message. */
export function withIdFreed(messages: UIMessage[], id: string, notes: CallNotes): UIMessage[] {
  return messages.map((message, index) => {
    const hasId = toolPartsOf([message]).some(({ toolCallId }) => toolCallId === id);
    if (!hasId || index === messages.length - 1) return message;
    const others = toolPartsOf(messages.toSpliced(index, 1)).map(({ toolCallId }) => toolCallId);
    const noted = withNotes([message], notes.on([message]));
    return withFreeCallIds(noted, new Set(others))[0] as UIMessage;
  });
}

/**
 * Gives new ids to the calls of another conversation that would be taken for calls of this page.
 * `ranIn` has the turn of each of those, by its tool call id.
 */
export function withoutForeignIds(
  messages: UIMessage[],
  ranIn: ReadonlyMap<string, string>,
): UIMessage[] {
  const idsOf = (some: UIMessage[]): string[] => toolPartsOf(some).map((it) => it.toolCallId);
  let taken: Set<string> | undefined;
  return splitTurns(messages).flatMap((turn) => {
    const isForeign = (id: string): boolean => ranIn.has(id) && ranIn.get(id) !== idOfTurn(turn);
    if (!idsOf(turn).some(isForeign)) return turn;
    taken ??= new Set([...idsOf(messages), ...ranIn.keys()]);
    for (const id of idsOf(turn)) if (!isForeign(id)) taken.delete(id);
    return withFreeCallIds(turn, taken);
  });
}
