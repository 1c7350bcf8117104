import type { LanguageModelUsage, UIMessageChunk } from "ai";
import { createActor, waitFor } from "xstate";
import { type ReplyLimits, replyMachine } from "../../machines/reply.js";
import { attemptReply } from "./attempt.js";
import { type Diagnosis, Stall } from "./diagnosis.js";
import { failureChunks } from "./faults.js";
import { logFault } from "./log.js";
import type { Prompt } from "./providers.js";

export interface ReplyEnd {
  /** The tokens, as the provider reported them. A count that it did not report is `undefined`. */
  usage: LanguageModelUsage;
  /** `stopped` means that the client went away, as it does on Stop. */
  status: "finished" | "failed" | "stopped";
}

interface ReplyOptions extends ReplyLimits {
  gone: AbortSignal;
  /** Called once, however the reply ends. */
  onEnd: (end: ReplyEnd) => void;
}

const unreported = (): LanguageModelUsage => ({
  inputTokens: undefined,
  inputTokenDetails: {
    noCacheTokens: undefined,
    cacheReadTokens: undefined,
    cacheWriteTokens: undefined,
  },
  outputTokens: undefined,
  outputTokenDetails: { textTokens: undefined, reasoningTokens: undefined },
  totalTokens: undefined,
});

/**
 * The model's reply, asked for again if it fails for a passing reason before any output. Unless the
 * client has `gone`, it ends in one `finish` or one `error` chunk.
 */
export async function* streamReply(
  prompt: Prompt,
  { stallMs, maxRetries, gone, onEnd }: ReplyOptions,
): AsyncGenerator<UIMessageChunk> {
  const end: ReplyEnd = { usage: unreported(), status: "stopped" };
  const onUsage = (usage: LanguageModelUsage): void => void (end.usage = usage);
  const actor = createActor(replyMachine, { input: { stallMs, maxRetries } }).start();
  const leave = (): void => {
    if (actor.getSnapshot().status === "active") actor.send({ type: "client.gone" });
  };
  gone.addEventListener("abort", leave);
  if (gone.aborted) leave();

  try {
    let fault: Diagnosis | undefined;
    while (actor.getSnapshot().matches("asking")) {
      fault = yield* attemptReply(prompt, { actor, onUsage });
      await waitFor(actor, (state) => !state.matches("waiting"));
    }
    const { value } = actor.getSnapshot();
    end.status = value === "finished" || value === "stopped" ? value : "failed";
    if (value === "stalled")
      logFault(new Stall(`The model sent nothing for ${stallMs} ms.`), prompt);
    if (value === "endless")
      logFault(new Stall("The model sent only pings, and no reply."), prompt);
    if (end.status === "failed") yield* failureChunks(fault ?? { failure: "stalled" });
  } finally {
    leave();
    onEnd(end);
  }
}
