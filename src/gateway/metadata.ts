import type { ProviderMetadata } from "ai";
import { isObject } from "./fields.js";

/** What a provider attached to a part of its reply, in the form in which it wants it back. */
export function replayMetadata(metadata: unknown): { providerOptions?: ProviderMetadata } {
  if (!isObject(metadata)) return {};
  const entries = Object.entries(metadata).filter(([, fields]) => isObject(fields));
  const all = Object.fromEntries(entries) as ProviderMetadata;

  // The OpenAI-compatible adapter copies this key's fields over its own, `role` included.
  const { openaiCompatible: _, ...providerOptions } = all;

  // It also files Gemini's signature under the provider's name, yet looks for it under "google".
  const thoughtSignature = Object.values(all).find(
    (fields) => typeof fields.thoughtSignature === "string",
  )?.thoughtSignature;
  if (thoughtSignature) providerOptions.google ??= { thoughtSignature };

  return { providerOptions };
}
