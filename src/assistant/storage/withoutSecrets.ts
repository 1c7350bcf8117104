import { getToolName, isToolUIPart, type UIMessage } from "ai";
import { createVault, type Host, isObject, MASK, secretParamsOf } from "../../core/host.js";
import type { ChatLink } from "../ChatLink.js";
import { receiptOf, type ToolPart, toolPartsOf } from "../turn.js";
import type { StoredTurn } from "./format.js";

type Part = UIMessage["parts"][number];

/** Stands for the person's words in a turn that was saved without them. */
export const WITHHELD = { type: "text", text: MASK } as const;

export interface Masker {
  /** How many calls of the conversation have secret params. */
  carriers: number;
  /** The turn's messages with every sensitive value masked, wherever the person or the model repeated it. */
  messages: (turn: StoredTurn) => UIMessage[];
  value: <Value>(value: Value) => Value;
}

/** Masks what the executor knows to be secret, and what the chat's calls were given as such. */
export function createMasker(link: ChatLink, host: Host): Masker {
  const { declarationOf } = link.runner;
  // The executor knows only the secrets of calls that it has looked up since the page was loaded.
  const own = createVault(host.page);
  let carriers = 0;
  for (const part of toolPartsOf(link.messages())) {
    // The first letters of a secret would mask words that are none.
    if (part.state === "input-streaming" && link.turn.matches("streaming")) continue;
    const action = declarationOf(getToolName(part));
    if (!action || !isObject(part.input) || secretParamsOf(action).length === 0) continue;
    own.learn(part.input, action, part);
    carriers++;
  }
  const hasSecrets = host.page.secrets.vault !== undefined || carriers > 0;

  function mask<Value>(value: Value): Value {
    if (value === undefined || !hasSecrets) return value;
    return JSON.parse(JSON.stringify(value), (key, inner: unknown) => {
      if (typeof inner === "string" || typeof inner === "number") return maskLeaf(inner, key);
      if (!isObject(inner)) return inner;
      return Object.fromEntries(Object.entries(inner).map(([name, it]) => [maskLeaf(name), it]));
    }) as Value;
  }

  function maskLeaf(leaf: string | number, key?: string): string | number {
    const masked = own.mask(leaf, key);
    return host.page.secrets.vault?.mask(masked, key) ?? masked;
  }

  function inputOf(part: ToolPart, { started }: StoredTurn): unknown {
    const sensitive = secretParamsOf(declarationOf(getToolName(part)));
    const receipt = receiptOf(part);
    const isUnchecked =
      part.state === "input-available"
        ? !started.some(({ toolCallId }) => toolCallId === part.toolCallId)
        : receipt?.ok === false && receipt.error.code === "INVALID_PARAMS";
    // In arguments that were cut off or misnamed, a secret could be anywhere.
    const isUnread = part.state === "input-streaming" || part.state === "output-error";
    if (!isObject(part.input) || isUnread || (isUnchecked && sensitive.length > 0)) return {};
    const named = sensitive.filter((name) => Object.hasOwn(part.input as object, name));
    return { ...mask(part.input), ...Object.fromEntries(named.map((name) => [name, MASK])) };
  }

  function maskPart(part: Part, turn: StoredTurn): Part[] {
    if (part.type === "text") return [{ ...part, text: mask(part.text) }];
    // Thinking is signed, so it cannot be sent back with a change.
    if (part.type === "reasoning") return mask(part.text) === part.text ? [part] : [];
    if (isToolUIPart(part)) {
      const { output, errorText } = mask({ output: part.output, errorText: part.errorText });
      return [
        { ...part, input: inputOf(part, turn), rawInput: undefined, output, errorText } as Part,
      ];
    }
    return "data" in part ? [{ ...part, data: mask(part.data) }] : [part];
  }

  return {
    carriers,
    value: mask,
    messages: (turn) =>
      turn.messages.map((message) => ({
        ...message,
        parts: message.parts.flatMap((part) => maskPart(part, turn)),
      })),
  };
}

/**
 * A secret in the person's words is recognised only by the call that follows. So on a page that
 * takes secrets, a turn is saved without its words while it is live, and not at all with no reply.
 */
export function withoutUnreadWords(turn: UIMessage[], isLive: boolean, host: Host): UIMessage[] {
  const takesSecrets = host.page.registry
    .owners()
    .some(({ declared }) => secretParamsOf(declared).length > 0);
  if (!takesSecrets) return turn;
  if (!hasReply(turn)) return [];
  if (!isLive) return turn;
  return turn.map((message) => {
    const rest = message.parts.filter(({ type }) => type !== "text" && type !== "reasoning");
    return { ...message, parts: message.role === "user" ? [WITHHELD, ...rest] : rest };
  });
}

export function hasReply(turn: UIMessage[]): boolean {
  const isReply = (part: Part): boolean =>
    isToolUIPart(part)
      ? part.state !== "input-streaming"
      : part.type === "text" && part.state !== "streaming";
  return turn.some(({ role, parts }) => role !== "user" && parts.some(isReply));
}
