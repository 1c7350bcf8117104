import {
  type LanguageModel,
  type LanguageModelUsage,
  streamText,
  type TextStreamPart,
  type ToolSet,
  type UIMessageChunk,
  wrapLanguageModel,
} from "ai";
import { type Actor, waitFor } from "xstate";
import type { replyMachine } from "../../machines/reply.js";
import { askedWaitOf } from "./askedWait.js";
import { type Diagnosis, diagnose } from "./diagnosis.js";
import { endOfReply } from "./ending.js";
import { explainCall } from "./faults.js";
import { logFault, redactWarnings } from "./log.js";
import type { Prompt } from "./providers.js";

type Part = TextStreamPart<ToolSet>;

interface Attempt {
  /** It has the deadlines. The SDK's `timeout.chunkMs` misses a stall before the first chunk. */
  actor: Actor<typeof replyMachine>;
  onUsage: (usage: LanguageModelUsage) => void;
}

/** These show nothing by themselves. */
const OPENINGS = new Set(["start-step", "text-start", "reasoning-start"]);

/** One request to the model. It yields a reply that ends in `finish`, or returns what went wrong. */
export async function* attemptReply(
  prompt: Prompt,
  { actor, onUsage }: Attempt,
): AsyncGenerator<UIMessageChunk, Diagnosis | undefined> {
  const done = new AbortController();
  const isAsking = (): boolean => actor.getSnapshot().matches("asking");
  // A model may ignore its signal, so the read does not wait for it.
  const over = waitFor(actor, () => !isAsking()).then(() => ({ value: undefined }));
  // Openings wait for the first output, so that a retry before it leaves no trace in the page.
  const openings: UIMessageChunk[] = [];
  // Calls wait for the end of the reply, which shows whether the model finished them.
  const calls: UIMessageChunk[] = [];
  let hasOutput = false;
  let rawFinishReason: string | undefined;
  let lastEvent: unknown;
  let reported: { error: unknown; event: unknown } | undefined;

  // AI SDK 7 calls `onChunk` and `onError` only after it has passed the part on, which may be too late.
  function notePart(part: Part, stream: TransformStreamDefaultController<Part>): void {
    // The SDK may still deliver the parts of a request that is over.
    if (!done.signal.aborted && isAsking()) actor.send({ type: "model.pinged" });
    if (part.type === "raw") lastEvent = part.rawValue;
    if (part.type === "error") reported ??= { error: part.error, event: lastEvent };
    stream.enqueue(part);
  }

  try {
    const reader = streamText({
      ...prompt,
      prepareStep: ({ model }) => ({ model: withSignal(model, done.signal) }),
      // The SDK's retries miss an error inside a stream, and their waits would look like a stall.
      maxRetries: 0,
      // While a model thinks, the only sign of life may be a ping, which the adapter drops.
      includeRawChunks: true,
      // The default logs the error, with the request in it.
      onError() {},
      experimental_transform: [
        () => new TransformStream({ transform: notePart }),
        redactWarnings(prompt),
      ],
      onStepFinish(step) {
        rawFinishReason = step.rawFinishReason;
        onUsage(step.usage);
      },
    })
      .toUIMessageStream({ onError: explainCall, sendStart: false })
      .getReader();

    for (;;) {
      const { value: chunk } = await Promise.race([over, reader.read()]);
      if (!isAsking()) return undefined;
      if (!chunk || chunk.type === "error") {
        throw new Error("The stream ended without a finish reason.");
      }
      if (!isOpening(chunk)) actor.send({ type: "model.wrote" });

      if (chunk.type === "tool-input-available" || chunk.type === "tool-input-error") {
        calls.push(chunk);
      } else if (chunk.type === "finish") {
        const { finishReason, finished } = endOfReply(chunk.finishReason, rawFinishReason, calls);
        actor.send({ type: "attempt.finished" });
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
    if (!isAsking()) return undefined;
    const { error, event } = reported ?? { error: thrown };
    logFault(error, prompt);
    const diagnosis = diagnose(error, event);
    actor.send({
      type: "attempt.failed",
      isTransient: Boolean(diagnosis.isTransient),
      hasOutput,
      askedWait: askedWaitOf(error),
      jitter: Math.random(),
    });
    return diagnosis;
  } finally {
    done.abort();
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
