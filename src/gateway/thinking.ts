import type { ModelMessage, ProviderMetadata, UIMessageChunk } from "ai";

const SIGNATURES = ["signature", "redactedData", "redactedContent"];

/**
 * Claude signs each thinking block together with all that came before it, and refuses a request in
 * which any of that has changed. So each signed block gets a digest of what preceded it, and is
 * left out while the digest differs: after the tools change, or the conversation is shortened.
 *
 * Gives the messages to send, and the digest for the thinking in the reply to them.
 */
export function dropStaleThinking(
  preamble: unknown,
  history: ModelMessage[],
): { messages: ModelMessage[]; digest: number } {
  let digest = digestOf(0, preamble);
  const messages = history.map((original) => {
    const message = withThinkingOf(digest, original);
    digest = digestOf(digest, message);
    return message;
  });
  return { messages, digest };
}

function withThinkingOf(digest: number, message: ModelMessage): ModelMessage {
  if (message.role !== "assistant" || typeof message.content === "string") return message;
  const content = message.content.flatMap((part): (typeof part)[] => {
    if (part.type !== "reasoning" || !isSigned(part.providerOptions)) return [part];
    const { surehand, ...providerOptions } = part.providerOptions;
    return surehand?.digest === digest ? [{ ...part, providerOptions }] : [];
  });
  return { ...message, content };
}

/** Adds the digest to a chunk that carries a thinking block's signature. */
export function withDigest(chunk: UIMessageChunk, digest: number): UIMessageChunk {
  if (!chunk.type.startsWith("reasoning-") || !("providerMetadata" in chunk)) return chunk;
  if (!isSigned(chunk.providerMetadata)) return chunk;
  return { ...chunk, providerMetadata: { ...chunk.providerMetadata, surehand: { digest } } };
}

// The key is the provider's name, which differs where a cloud platform serves Claude.
function isSigned(metadata: ProviderMetadata | undefined): metadata is ProviderMetadata {
  return Object.values(metadata ?? {}).some((it) => SIGNATURES.some((key) => key in it));
}

/** FNV-1a, continued from an earlier digest. It only has to notice a change: the provider does the checking. */
function digestOf(earlier: number, value: unknown): number {
  const text = JSON.stringify(value);
  let hash = earlier;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 16_777_619);
  return hash >>> 0;
}
