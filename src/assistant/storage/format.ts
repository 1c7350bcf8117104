import { isToolUIPart, type UIMessage } from "ai";
import type { ReceiptAction } from "../../../machines/receipt.js";
import type { TurnEnding } from "../../../machines/turn.types.js";
import { isObject } from "../../core/host.js";
import type { JsonObject } from "../../core/index.js";
import { actionOf } from "../interrupted.js";
import { idOfTurn, splitTurns } from "../turn.js";
import { readEnding } from "./ending.js";

const VERSION = 2;

/** Times are in milliseconds on the device's clock, which all its tabs share. */
export interface Conversation {
  /** A turn from this time or earlier was cleared. */
  since: number;
  /** The turns that were let go to bound the size: how many, and the time of the last. */
  letGo: { turns: number; until: number };
  /** Oldest first. */
  turns: StoredTurn[];
}

export interface StoredTurn {
  /** The id of its first message. */
  id: string;
  /** When it began. */
  at: number;
  /** Of two copies, the later is the one that is greater in the first place where these differ. */
  revision: Revision;
  /** Its tab had not finished it when this was saved. */
  isLive: boolean;
  /** Masked, with each call's note after the call. */
  messages: UIMessage[];
  /** Set if it went wrong. */
  ending: TurnEnding | undefined;
  /** Its writes that had started, and have no known outcome. */
  started: StartedCall[];
  /** When each note last changed, by tool call id. Any tab may have news of a call. */
  notedAt: Record<string, number>;
}

/** `attempt` counts retries, and `tab` names the writer. Any tab may edit, as when it masks a secret. */
export type Revision = [attempt: number, tab: number, save: number, edit: number];

export interface StartedCall {
  toolCallId: string;
  callId?: string | undefined;
  action: ReceiptAction;
  /** What checking it again takes. It is missing if no check could show that the call took effect. */
  proof?: { args?: JsonObject | undefined; values?: JsonObject | undefined } | undefined;
}

export function emptySince(since: number): Conversation {
  return { since, letGo: { turns: 0, until: 0 }, turns: [] };
}

/** A turn that no tab is carrying out, such as one that the app has given. */
export function finishedTurn(messages: UIMessage[], at: number): StoredTurn {
  // Nothing says whether its open calls ran, so each may have.
  const started = messages
    .flatMap(({ parts }) => parts.filter(isToolUIPart))
    .filter(({ state }) => state === "input-available")
    .map((part) => ({ toolCallId: part.toolCallId, action: actionOf(part) }));
  const id = idOfTurn(messages);
  const revision: Revision = [0, 0, 0, 0];
  return { id, at, revision, isLive: false, messages, ending: undefined, started, notedAt: {} };
}

/** The messages are one list, as in version 1, and each turn says how many of them are its own. */
export function serialize({ since, letGo, turns }: Conversation): string {
  return JSON.stringify({
    version: VERSION,
    since,
    letGo,
    turns: turns.map(({ messages, ...turn }) => ({ ...turn, length: messages.length })),
    messages: turns.flatMap(({ messages }) => messages),
  });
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
  if (version !== 1 && version !== VERSION) {
    throw new Error(`its format version is ${version}, and this release reads versions 1 and 2`);
  }
  if (!Array.isArray(messages)) throw new Error("it has no list of messages");
  const broken = messages.findIndex((message) => !isMessage(message));
  if (broken >= 0) throw new Error(`message ${broken + 1} is malformed`);
  return (version === 1 ? fromVersion1 : fromVersion2)(stored, messages as UIMessage[]);
}

/** It has no times. Every tab gives its turns the same ones, so that their copies agree. */
function fromVersion1(stored: Record<string, unknown>, messages: UIMessage[]): Conversation {
  const turns = splitTurns(messages).map((turn, index) => finishedTurn(turn, index + 1));
  const last = turns.at(-1);
  if (last) last.ending = readEnding(stored.ending);
  return { ...emptySince(0), turns };
}

function fromVersion2(stored: Record<string, unknown>, messages: UIMessage[]): Conversation {
  const { since, letGo, turns: listed } = stored;
  const isSound = isObject(letGo) && [since, letGo.turns, letGo.until].every(Number.isFinite);
  if (!isSound || !Array.isArray(listed)) throw new Error("its list of turns is malformed");
  let next = 0;
  const turns = listed.map((turn: unknown, index): StoredTurn => {
    if (!isTurn(turn)) throw new Error(`turn ${index + 1} is malformed`);
    const { id, at, revision, isLive, started, notedAt, length } = turn;
    const own = messages.slice(next, (next += length));
    const ending = readEnding(turn.ending);
    return { id, at, revision, isLive, messages: own, ending, started, notedAt };
  });
  if (next !== messages.length) throw new Error("its turns do not add up to its messages");
  return { since, letGo, turns } as Conversation;
}

function isTurn(turn: unknown): turn is StoredTurn & { length: number } {
  if (!isObject(turn)) return false;
  const { id, at, revision, started, notedAt, length } = turn;
  const isStarted = (call: unknown): boolean =>
    isObject(call) && isObject(call.action) && typeof call.action.id === "string";
  return (
    typeof id === "string" &&
    Array.isArray(revision) &&
    revision.length === 4 &&
    [at, length, ...revision].every(Number.isFinite) &&
    Array.isArray(started) &&
    started.every(isStarted) &&
    isObject(notedAt)
  );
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
