import { messageOf } from "./json/text.js";

const REMEMBERED_FAULTS = 100;

export interface Reporter {
  /** Hands an error to `onError`. */
  report: (thrown: unknown) => void;
  /** For a fault that every listing or snapshot meets again: `onError` hears of it once. */
  reportOnce: (message: string, cause?: unknown) => void;
}

export function createReporter(onError: (error: Error) => void): Reporter {
  const reported = new Set<string>();

  function report(thrown: unknown): void {
    try {
      onError(thrown instanceof Error ? thrown : new Error(messageOf(thrown), { cause: thrown }));
    } catch (failure) {
      console.error(failure);
    }
  }

  return {
    report,
    reportOnce(message, cause) {
      if (reported.has(message)) return;
      if (reported.size >= REMEMBERED_FAULTS) reported.clear();
      reported.add(message);
      report(new Error(message, { cause }));
    },
  };
}
