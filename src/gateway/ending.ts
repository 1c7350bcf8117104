import type { FinishReason, UIMessageChunk } from "ai";
import { saysOverflow } from "./diagnosis.js";
import { CUT_ARGUMENTS } from "./faults.js";
import { isObject } from "./fields.js";

// Any other is a failure: "error", AI SDK 7's "interrupted", and whatever a later version adds.
const ENDED = new Set<FinishReason>(["stop", "tool-calls", "length", "other"]);

// The adapters know few of the providers' reasons, and report the rest as "other".
const FAILED = /error|fail|insufficient|malformed|unexpected|unspecified|abort|cancel|^other$/i;
const FILTERED = /^sensitive$/i;
const FINISHED = /^(eos(_token)?|stop|end_turn|completed?|tool[_-](calls?|use)|function_call)$/i;

/**
 * Decides how a reply ended, and which of its calls the model finished. A call that was cut off
 * just after its name looks like one with no arguments. Throws if the reply did not finish.
 */
export function endOfReply(
  reason: FinishReason = "other",
  raw: string | undefined,
  calls: UIMessageChunk[],
): { finishReason: FinishReason; finished: UIMessageChunk[] } {
  if (reason === "content-filter" || FILTERED.test(raw ?? "")) {
    return { finishReason: "content-filter", finished: [] };
  }
  // OpenAI's adapter says "tool-calls" for any reason that it does not know, if there is a call.
  const isDoubtful = reason === "other" || (reason === "tool-calls" && raw !== undefined);
  const isUnknown = isDoubtful && !FINISHED.test(raw ?? "");
  if (
    !ENDED.has(reason) ||
    (raw !== undefined && (FAILED.test(raw) || saysOverflow(raw))) ||
    // Text is worth showing whatever the reason, but a call is not worth running.
    (isUnknown && (raw === undefined || calls.length > 0))
  ) {
    throw new Error(`The stream ended with the finish reason ${raw}.`);
  }
  return { finishReason: reason, finished: reason === "length" ? calls.map(failIfCut) : calls };
}

/** The last call may have been cut anywhere, and an adapter may have closed its JSON since. */
function failIfCut(call: UIMessageChunk, index: number, calls: UIMessageChunk[]): UIMessageChunk {
  if (call.type !== "tool-input-available") return call;
  const isEmpty = isObject(call.input) && Object.keys(call.input).length === 0;
  const isCut = isEmpty || index === calls.length - 1;
  return isCut ? { ...call, type: "tool-input-error", errorText: CUT_ARGUMENTS } : call;
}
