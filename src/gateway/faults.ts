import { InvalidToolInputError, NoSuchToolError } from "ai";
import { isObject } from "./fields.js";

export class Stall extends Error {}

export const CUT_ARGUMENTS =
  "The arguments were cut off or are not JSON, so nothing ran. Send the call again with complete JSON.";

/** What the browser is told. It is always one of our sentences, never the provider's words. */
export function explain(error: unknown): string {
  // These two become a call's result, so they address the model.
  if (InvalidToolInputError.isInstance(error)) return CUT_ARGUMENTS;
  if (NoSuchToolError.isInstance(error)) {
    return "The page has no such tool now, so nothing ran. Choose from the current tools.";
  }

  return SENTENCES[failureOf(error)];
}

const SENTENCES = {
  stalled: "The model stopped responding. Try again.",
  badKey: "The model's provider rejected this app's credentials. Tell whoever runs the app.",
  busy: "The model is busy or over its quota. Wait a moment and try again.",
  fault: "The model's provider had a fault. Try again.",
  rejected: "The model's provider refused the request. Try again, or start a new conversation.",
  cutOff: "The connection to the model failed before its reply was complete. Try again.",
};

/** The kind of failure, which the page words in the person's language. */
export function failureOf(error: unknown): keyof typeof SENTENCES {
  if (error instanceof Stall) return "stalled";
  const status = statusOf(error);
  if (rejectsKey(status)) return "badKey";
  if (status === 429) return "busy";
  if (status >= 500) return "fault";
  return status >= 400 ? "rejected" : "cutOff";
}

export function statusOf(error: unknown): number {
  return isObject(error) && typeof error.statusCode === "number" ? error.statusCode : 0;
}

export function rejectsKey(status: number): boolean {
  return status === 401 || status === 403;
}
