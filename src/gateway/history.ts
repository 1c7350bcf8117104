import { type Part, rebuildAssistantMessage } from "./assistantMessage.js";
import type { ClaimId } from "./callIds.js";
import { Conversation } from "./Conversation.js";
import { arrayAt, objectAt, stringAt } from "./fields.js";
import { SHORTENED_NOTE, STOPPED_NOTE } from "./prompt.js";
import { malformed, Refusal } from "./refusal.js";

/**
 * Builds the model's messages anew from `useChat`'s. The SDK's `convertToModelMessages` trusts its
 * input: it passes on system messages, file URLs to download, and metadata that can set a role.
 */
export function rebuildHistory(messages: unknown, claim: ClaimId): Conversation {
  const conversation = new Conversation();
  let wasStopped = false;

  for (const [index, message] of arrayAt("messages", messages).entries()) {
    const path = `messages[${index}]`;
    const { role, parts: sent } = objectAt(path, message);
    if (role === "system") throw new Refusal(400, "The browser may not send a system message.");
    if (role !== "user" && role !== "assistant") {
      throw malformed(`${path}.role must be "user" or "assistant"`);
    }
    const parts = readParts(path, sent);
    if (role === "assistant") {
      addTurn(conversation, parts, claim);
      continue;
    }
    const has = (marker: string): boolean => parts.some(({ type }) => type === marker);
    if (has("data-shortened")) conversation.addUserText(SHORTENED_NOTE);
    if (wasStopped) conversation.addUserText(STOPPED_NOTE);
    for (const text of textsOf(parts)) conversation.addUserText(text);
    wasStopped = has("data-stopped");
  }
  return conversation;
}

function readParts(messagePath: string, parts: unknown): Part[] {
  return arrayAt(`${messagePath}.parts`, parts).map((part, index) => {
    const path = `${messagePath}.parts[${index}]`;
    const fields = objectAt(path, part);
    return { path, type: stringAt(`${path}.type`, fields.type), fields };
  });
}

/** A `data-page` part stands where a request was sent, before the parts of its reply. */
function addTurn(conversation: Conversation, parts: Part[], claim: ClaimId): void {
  let start = 0;
  if (parts.length > 0) conversation.startTurn();
  for (const [index, { type, fields }] of parts.entries()) {
    if (type !== "data-page") continue;
    conversation.addReplies(rebuildAssistantMessage(parts.slice(start, index), claim));
    conversation.replayRequest(fields.data);
    start = index + 1;
  }
  conversation.addReplies(rebuildAssistantMessage(parts.slice(start), claim));
}

function textsOf(parts: Part[]): string[] {
  return parts.flatMap(({ path, type, fields }) => {
    if (type === "file") throw new Refusal(400, "The assistant takes text only, not files.");
    if (type !== "text") return [];
    const text = stringAt(`${path}.text`, fields.text);
    return text.trim() === "" ? [] : [text];
  });
}
