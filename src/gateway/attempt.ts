import {
  type LanguageModel,
  type LanguageModelUsage,
  streamText,
  type UIMessageChunk,
  wrapLanguageModel,
} from "ai";
import { type Diagnosis, diagnose, Stall } from "./diagnosis.js";
import { endOfReply } from "./ending.js";
import { explainCall } from "./faults.js";
import { logFault, redactWarnings } from "./log.js";
import type { Prompt } from "./providers.js";

export interface Attempt {
  stallMs: number;
  /** Aborts when the client has gone. */
  gone: AbortSignal;
  onUsage: (usage: LanguageModelUsage) => void;
}

export interface Fault extends Diagnosis {
  error: unknown;
  /** Whether the page has been sent any of the reply. */
  hasOutput: boolean;
}

/** These show nothing by themselves. */
const OPENINGS = new Set(["start-step", "text-start", "reasoning-start"]);

/** One request to the model. It yields a reply that ends in `finish`, or returns what went wrong. */
export async function* attemptReply(
  prompt: Prompt,
  { stallMs, gone, onUsage }: Attempt,
): AsyncGenerator<UIMessageChunk, Fault | undefined> {
  const done = new AbortController();
  const abort = (): void => done.abort();
  const watchdog = createWatchdog(stallMs, done.signal);
  // Openings wait for the first output, so that a retry before it leaves no trace in the page.
  const openings: UIMessageChunk[] = [];
  // Calls wait for the end of the reply, which shows whether the model finished them.
  const calls: UIMessageChunk[] = [];
  let hasOutput = false;
  let rawFinishReason: string | undefined;
  let lastEvent: unknown;
  let reported: { error: unknown; event: unknown } | undefined;

  gone.addEventListener("abort", abort);
  try {
    const reader = streamText({
      ...prompt,
      prepareStep: ({ model }) => ({ model: withSignal(model, done.signal) }),
      // The SDK's retries miss an error inside a stream, and their waits would look like a stall.
      maxRetries: 0,
      // While a model thinks, the only sign of life may be a ping, which the adapter drops.
      includeRawChunks: true,
      onChunk({ chunk }) {
        watchdog.feed();
        if (chunk.type === "raw") lastEvent = chunk.rawValue;
      },
      onError: ({ error }) => void (reported ??= { error, event: lastEvent }),
      experimental_transform: redactWarnings(prompt),
      onStepFinish(step) {
        rawFinishReason = step.rawFinishReason;
        onUsage(step.usage);
      },
    })
      .toUIMessageStream({ onError: explainCall, sendStart: false })
      .getReader();

    for (;;) {
      const { value: chunk } = await watchdog.guard(reader.read());
      if (gone.aborted) return undefined;
      if (!chunk || chunk.type === "error") {
        throw new Error("The stream ended without a finish reason.");
      }

      if (chunk.type === "tool-input-available" || chunk.type === "tool-input-error") {
        calls.push(chunk);
      } else if (chunk.type === "finish") {
        const { finishReason, finished } = endOfReply(chunk.finishReason, rawFinishReason, calls);
        yield* [...openings, ...finished, { type: "finish-step" }, { ...chunk, finishReason }];
        return undefined;
      } else if (!hasOutput && isOpening(chunk)) {
        openings.push(chunk);
      } else if (chunk.type !== "finish-step") {
        hasOutput = true;
        yield* [...openings.splice(0), chunk];
      }
    }
  } catch (thrown) {
    if (gone.aborted) return undefined;
    const { error, event } = reported ?? { error: thrown };
    logFault(error, prompt);
    return { ...diagnose(error, event), error, hasOutput };
  } finally {
    gone.removeEventListener("abort", abort);
    abort();
  }
}

/** Given a signal of its own, AI SDK 7 needs `AbortSignal.any`, which Next.js's edge runtime lacks. */
function withSignal(model: LanguageModel, abortSignal: AbortSignal): LanguageModel {
  return wrapLanguageModel({
    // By now the SDK has resolved a model's name, and adapted an older model.
    model: model as Parameters<typeof wrapLanguageModel>[0]["model"],
    middleware: {
      specificationVersion: "v3",
      transformParams: async ({ params }) => ({ ...params, abortSignal }),
    },
  });
}

function isOpening(chunk: UIMessageChunk): boolean {
  // AI SDK 7 has `custom` chunks, in which an adapter reports the start of a reply.
  const isNote = (chunk.type as string) === "custom";
  return isNote || OPENINGS.has(chunk.type) || ("delta" in chunk && chunk.delta === "");
}

// The SDK's own `timeout.chunkMs` starts only at the first chunk, and ends the reply with no error.
function createWatchdog(
  ms: number,
  done: AbortSignal,
): {
  /** Rejects with a `Stall` if `ms` pass with no result and no `feed`, or once `done` aborts. */
  guard: <Value>(read: Promise<Value>) => Promise<Value>;
  feed: () => void;
} {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let onStall: (() => void) | undefined;
  const feed = (): void => {
    clearTimeout(timer);
    if (onStall) timer = setTimeout(onStall, ms);
  };
  // A model may ignore its signal, and the timer would then keep the process alive.
  done.addEventListener("abort", () => onStall?.());
  return {
    feed,
    guard: <Value>(read: Promise<Value>) =>
      new Promise<Value>((resolve, reject) => {
        onStall = () => reject(new Stall(`The model sent nothing for ${ms} ms.`));
        feed();
        read.then(resolve, reject);
      }).finally(() => {
        onStall = undefined;
        feed();
      }),
  };
}
