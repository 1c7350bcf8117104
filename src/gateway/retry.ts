import { layersOf } from "./diagnosis.js";

const FIRST_WAIT_MS = 1_000;

/** The most that one request waits in all. Past it, the person is better off being told. */
export const MAX_WAIT_MS = 30_000;

/** How long to wait before a retry, which is counted from 0. */
export function waitBefore(retry: number, error: unknown): number {
  // The random part keeps requests that failed together from coming back together.
  const backOff = FIRST_WAIT_MS * 2 ** retry * (1 - Math.random() / 2);
  return Math.ceil(askedWaitOf(error) ?? backOff);
}

function askedWaitOf(error: unknown): number | undefined {
  const waits = layersOf(error).flatMap(({ responseHeaders, retryDelay }) => {
    const headers = (responseHeaders ?? {}) as Record<string, string | undefined>;
    const after = headers["retry-after"] || undefined;
    return [
      Number(headers["retry-after-ms"]),
      Number(after) * 1_000,
      /[a-z]/i.test(after ?? "") ? Date.parse(after as string) - Date.now() : NaN,
      // Gemini says it in the body, as "12s".
      parseFloat(retryDelay as string) * 1_000,
    ];
  });
  return waits.find((ms) => ms >= 0);
}

/** Resolves after `ms`, or as soon as the signal aborts. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(end, ms);
    signal.addEventListener("abort", end);
    function end(): void {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      resolve();
    }
  });
}
