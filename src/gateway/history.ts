import type { ModelMessage } from "ai";
import { type Part, rebuildAssistantMessage } from "./assistantMessage.js";
import type { ClaimId } from "./callIds.js";
import { arrayAt, objectAt, stringAt } from "./fields.js";
import { malformed, Refusal } from "./refusal.js";

/**
 * Builds the model's messages anew from `useChat`'s. The SDK's `convertToModelMessages` trusts its
 * input: it passes on system messages, file URLs to download, and metadata that can set a role.
 */
export function rebuildHistory(
  messages: unknown,
  pageBlock: string,
  claim: ClaimId,
): ModelMessage[] {
  const history: ModelMessage[] = [];

  for (const [index, message] of arrayAt("messages", messages).entries()) {
    const path = `messages[${index}]`;
    const { role, parts } = objectAt(path, message);
    if (role === "system") throw new Refusal(400, "The browser may not send a system message.");
    if (role === "user") {
      addUserText(history, readParts(path, parts));
    } else if (role === "assistant") {
      for (const rebuilt of rebuildAssistantMessage(readParts(path, parts), claim)) {
        history.push(rebuilt);
      }
    } else {
      throw malformed(`${path}.role must be "user" or "assistant"`);
    }
  }

  // A retry ends in the reply that broke off, which providers would continue or reject.
  while (history.at(-1)?.role === "assistant") history.pop();

  const latest = history.findLast((message) => message.role === "user");
  if (!latest) throw malformed("messages must hold some text from the user");
  // Here earlier turns stay cacheable, and no user message comes between a result and its reply.
  if (pageBlock) latest.content = `${latest.content as string}\n\n${pageBlock}`;
  return history;
}

function readParts(messagePath: string, parts: unknown): Part[] {
  return arrayAt(`${messagePath}.parts`, parts).map((part, index) => {
    const path = `${messagePath}.parts[${index}]`;
    const fields = objectAt(path, part);
    return { path, type: stringAt(`${path}.type`, fields.type), fields };
  });
}

function addUserText(history: ModelMessage[], parts: Part[]): void {
  for (const { path, type, fields } of parts) {
    if (type === "file") throw new Refusal(400, "The assistant takes text only, not files.");
    if (type !== "text") continue;
    const text = stringAt(`${path}.text`, fields.text);
    if (text.trim() === "") continue;

    // A message that got no reply joins the next, because some models need roles to alternate.
    const last = history.at(-1);
    if (last?.role === "user") last.content = `${last.content as string}\n\n${text}`;
    else history.push({ role: "user", content: text });
  }
}
