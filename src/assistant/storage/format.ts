import type { UIMessage } from "ai";
import type { TurnEnding } from "../../../machines/turn.types.js";
import { isObject } from "../../core/host.js";
import { readEnding } from "./ending.js";

const VERSION = 1;

export interface Conversation {
  messages: UIMessage[];
  /** Set if the last turn went wrong. */
  ending: TurnEnding | undefined;
}

export function serialize(conversation: Conversation): string {
  return JSON.stringify({ version: VERSION, ...conversation });
}

/** Throws, naming the cause, unless the text is a conversation that can be shown and sent. */
export function deserialize(text: string): Conversation {
  let stored: unknown;
  try {
    stored = JSON.parse(text);
  } catch {
    // The parser's own message would quote the conversation.
    throw new Error("it is not JSON");
  }
  if (!isObject(stored) || typeof stored.version !== "number") {
    throw new Error("it has no format version");
  }
  const { version, messages } = stored;
  if (version !== VERSION) {
    throw new Error(`its format version is ${version}, and this release reads version ${VERSION}`);
  }
  if (!Array.isArray(messages)) throw new Error("it has no list of messages");
  const broken = messages.findIndex((message) => !isMessage(message));
  if (broken >= 0) throw new Error(`message ${broken + 1} is malformed`);
  return { messages: messages as UIMessage[], ending: readEnding(stored.ending) };
}

function isMessage(message: unknown): boolean {
  if (!isObject(message)) return false;
  const { id, role, parts } = message;
  const isKnownRole = role === "user" || role === "assistant";
  return typeof id === "string" && isKnownRole && Array.isArray(parts) && parts.every(isPart);
}

function isPart(part: unknown): boolean {
  if (!isObject(part) || typeof part.type !== "string") return false;
  const has = (...keys: string[]): boolean => keys.every((key) => typeof part[key] === "string");
  if (part.type === "text" || part.type === "reasoning") return has("text");
  if (part.type !== "dynamic-tool" && !part.type.startsWith("tool-")) return true;
  return (
    has("toolCallId", "state") &&
    (part.type !== "dynamic-tool" || has("toolName")) &&
    (part.state !== "output-error" || has("errorText"))
  );
}
