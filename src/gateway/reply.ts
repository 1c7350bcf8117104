import {
  type LanguageModel,
  type ModelMessage,
  streamText,
  type ToolSet,
  type UIMessageChunk,
} from "ai";
import { endOfReply, isOverflow } from "./ending.js";
import { explain, failureOf, Stall } from "./faults.js";
import { logFault, redactWarnings } from "./log.js";

export interface Prompt {
  model: LanguageModel;
  system: string;
  messages: ModelMessage[];
  tools: ToolSet;
}

/** Precedes the error, and tells the page that a shorter conversation may succeed. */
const OVERFLOW: UIMessageChunk = { type: "data-overflow", data: {}, transient: true };

/** Precedes the error, and tells the page its kind. */
function diagnosis(error: unknown): UIMessageChunk {
  return { type: "data-failure", data: { failure: failureOf(error) }, transient: true };
}

/** The model's reply. Unless the client has `gone`, it ends in one `finish` or one `error` chunk. */
export async function* streamReply(
  prompt: Prompt,
  stallMs: number,
  gone: AbortSignal,
): AsyncGenerator<UIMessageChunk> {
  const done = new AbortController();
  // Calls wait for the end of the reply, which shows whether the model finished them.
  const calls: UIMessageChunk[] = [];
  let rawFinishReason: string | undefined;
  let hasOverflowed = false;
  let firstError: unknown;

  try {
    const reader = streamText({
      ...prompt,
      abortSignal: AbortSignal.any([gone, done.signal]),
      // The person gets a Retry button at once, not seconds of silent back-off.
      maxRetries: 0,
      // The other providers cache a repeated start without being asked.
      providerOptions: { anthropic: { cacheControl: { type: "ephemeral" } } },
      onError({ error }) {
        hasOverflowed ||= isOverflow(error);
        firstError ??= error;
        logFault(error, prompt);
      },
      experimental_transform: redactWarnings(prompt),
      onStepFinish: (step) => void (rawFinishReason = step.rawFinishReason),
    })
      .toUIMessageStream({ onError: explain })
      .getReader();

    for (;;) {
      const { value: chunk } = await within(stallMs, reader.read());
      if (gone.aborted) return;
      if (!chunk) throw new Error("The stream ended without a finish reason.");

      switch (chunk.type) {
        case "tool-input-available":
        case "tool-input-error":
          calls.push(chunk);
          break;
        case "finish-step":
          break;
        case "error":
          if (hasOverflowed) yield OVERFLOW;
          yield diagnosis(firstError);
          yield chunk;
          return;
        case "finish": {
          const { finishReason, finished } = endOfReply(chunk.finishReason, rawFinishReason, calls);
          yield* finished;
          yield { type: "finish-step" };
          yield { ...chunk, finishReason };
          return;
        }
        default:
          yield chunk;
      }
    }
  } catch (error) {
    if (gone.aborted) return;
    logFault(error, prompt);
    if (isOverflow(error)) yield OVERFLOW;
    yield diagnosis(error);
    yield { type: "error", errorText: explain(error) };
  } finally {
    done.abort();
  }
}

// The SDK's own `timeout.chunkMs` starts only at the first chunk, and ends the reply with no error.
function within<Value>(ms: number, read: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Stall(`The model sent nothing for ${ms} ms.`)), ms);
    void read.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
