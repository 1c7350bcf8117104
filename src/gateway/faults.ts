import { InvalidToolInputError, NoSuchToolError, type UIMessageChunk } from "ai";
import type { Diagnosis, Failure } from "./diagnosis.js";

// The browser is always told one of these sentences, never the provider's words.

export const CUT_ARGUMENTS =
  "The arguments were cut off or are not JSON, so nothing ran. Send the call again with complete JSON.";

const SENTENCES: Record<Failure, string> = {
  stalled: "The model stopped responding. Try again.",
  badKey: "The model's provider rejected this app's credentials. Tell whoever runs the app.",
  busy: "The model is busy or over its quota. Wait a moment and try again.",
  fault: "The model's provider had a fault. Try again.",
  rejected: "The model's provider refused the request. Try again, or start a new conversation.",
  cutOff: "The connection to the model failed before its reply was complete. Try again.",
};

/** The result of a call that could not be read. It addresses the model. */
export function explainCall(error: unknown): string {
  if (InvalidToolInputError.isInstance(error)) return CUT_ARGUMENTS;
  return NoSuchToolError.isInstance(error)
    ? "That tool was not among those offered, so nothing ran. Choose from the current tools, which may now include it."
    : "The call could not be read, so nothing ran.";
}

/** How a failed reply ends: with what the page needs to know, and then the error. */
export function* failureChunks({ failure, isOverflow }: Diagnosis): Generator<UIMessageChunk> {
  if (isOverflow) yield { type: "data-overflow", data: {}, transient: true };
  yield { type: "data-failure", data: { failure }, transient: true };
  yield { type: "error", errorText: SENTENCES[failure] };
}
