import type { LanguageModelUsage, UIMessageChunk } from "ai";
import { attemptReply } from "./attempt.js";
import { failureChunks } from "./faults.js";
import type { Prompt } from "./providers.js";
import { MAX_WAIT_MS, pause, waitBefore } from "./retry.js";

export interface ReplyEnd {
  /** The tokens, as the provider reported them. A count that it did not report is `undefined`. */
  usage: LanguageModelUsage;
  /** `stopped` means that the client went away, as it does on Stop. */
  status: "finished" | "failed" | "stopped";
}

interface ReplyOptions {
  stallMs: number;
  maxRetries: number;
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
  let waited = 0;

  try {
    for (let retry = 0; !gone.aborted; retry++) {
      const fault = yield* attemptReply(prompt, { stallMs, gone, onUsage });
      if (gone.aborted) return;
      if (!fault) {
        end.status = "finished";
        return;
      }
      const wait = waitBefore(retry, fault.error);
      waited += wait;
      if (!fault.isTransient || fault.hasOutput || retry >= maxRetries || waited > MAX_WAIT_MS) {
        end.status = "failed";
        yield* failureChunks(fault);
        return;
      }
      await pause(wait, gone);
    }
  } finally {
    onEnd(end);
  }
}
