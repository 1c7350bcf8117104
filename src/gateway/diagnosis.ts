import { type Fields, isObject } from "./fields.js";

/** Its message is our own, and so needs no redacting. */
export class Stall extends Error {}

/** The kind of failure, which the page words in the person's language. */
export type Failure = "stalled" | "badKey" | "busy" | "fault" | "rejected" | "cutOff";

/** What an error means, whichever provider it came from. */
export interface Diagnosis {
  failure: Failure;
  /** The conversation is too long for the model. The page then shortens it for good. */
  isOverflow?: boolean;
  /** The same request may succeed a little later. */
  isTransient?: boolean;
}

// Providers share no codes, and an error inside a stream has no status, so their words decide.
const OVERFLOW =
  /context[ _](length|window|size|limit)|(prompt|input) is too long|input tokens? (count|exceed)|maximum prompt length|too many (input )?tokens|exceeded model token limit/i;
const BUSY = /overloaded|throttl|rate[ _]limit|too many (requests|tokens.*please wait)/i;
// OpenAI's answer to one request that has more tokens than a whole minute allows.
const OVER_RATE = /request too large/i;
const NO_CREDIT = /insufficient_quota|credit balance is too low/i;
const BAD_KEY = /API_KEY_INVALID|(invalid|incorrect)[ _]api[ _]key|authentication_error/i;
const FAULT = /(api|server)_error|internal ?server|service ?unavailable|modelStreamError/i;
const REJECTED = /invalid_request|validationException/i;

/** Where adapters and gateways put the provider's own error. */
const INNER = ["error", "cause", "data", "response", "responseBody", "details"];
const MAX_DEPTH = 6;

export function saysOverflow(words: string): boolean {
  return OVERFLOW.test(words);
}

/** `event` is the provider's raw chunk, whose key is all that names an exception of Bedrock's. */
export function diagnose(error: unknown, event?: unknown): Diagnosis {
  const layers = layersOf(error);
  const status = statusOf(error);
  const words = [...layers.flatMap(wordsOf), ...Object.keys(isObject(event) ? event : {})].join();
  const isRefusal = status >= 400 && status < 500 && ![408, 424, 429].includes(status);

  if (rejectsKey(error) || words.includes("AI_LoadAPIKeyError")) return { failure: "badKey" };
  if (status === 402 || NO_CREDIT.test(words)) return { failure: "busy" };
  if (status === 429 && OVER_RATE.test(words)) return { failure: "rejected", isOverflow: true };
  // Before the overflow, because a throttle speaks of tokens too.
  if (status === 429 || status === 529 || (!isRefusal && BUSY.test(words))) {
    return { failure: "busy", isTransient: true };
  }
  if (status === 413 || OVERFLOW.test(words)) return { failure: "rejected", isOverflow: true };
  if (isRefusal) return { failure: "rejected" };
  if (status > 0 || FAULT.test(words)) return { failure: "fault", isTransient: true };
  if (REJECTED.test(words)) return { failure: "rejected" };
  // The SDK marks a connection that failed.
  return { failure: "cutOff", isTransient: layers.some((it) => it.isRetryable === true) };
}

/** The HTTP status of a failure, or 0. Some providers give one as the code of an error event. */
export function statusOf(error: unknown): number {
  const codes = layersOf(error).flatMap(({ statusCode, code }) => [statusCode, code]);
  return codes.map(Number).find((code) => code >= 400 && code < 600) ?? 0;
}

/** Gemini answers a bad key with 400. */
export function rejectsKey(error: unknown): boolean {
  const words = layersOf(error).flatMap(wordsOf).join();
  return [401, 403].includes(statusOf(error)) || BAD_KEY.test(words);
}

/** An error and all that it wraps, outermost first. */
export function layersOf(error: unknown, depth = 0): Fields[] {
  if (depth > MAX_DEPTH) return [];
  if (Array.isArray(error)) return error.flatMap((it) => layersOf(it, depth + 1));
  if (isObject(error)) return [error, ...INNER.flatMap((key) => layersOf(error[key], depth + 1))];
  if (typeof error !== "string") return [];
  try {
    // An adapter keeps only the fields that it knows, so Groq's code is in the body alone.
    return layersOf(JSON.parse(error), depth + 1);
  } catch {
    return [{ message: error }];
  }
}

function wordsOf({ name, message, type, code, reason }: Fields): string[] {
  return [name, message, type, code, reason].filter((it) => typeof it === "string");
}
