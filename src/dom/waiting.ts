import { CONTROL_POLL_INTERVAL, CONTROL_TIMEOUTS, type UiPort } from "../core/host.js";
import type { Clock } from "../core/index.js";

// Taken at load, so that a test's fake timers do not stop a driver.
const { setTimeout, clearTimeout, setInterval, clearInterval } = globalThis;

export const pageClock: Clock = {
  setTimeout: (work, ms) => setTimeout(work, ms),
  clearTimeout: (id) => clearTimeout(id as number),
};

/** The surroundings of a chart that follows the person, and so belongs to no executor. */
export const PAGE = {
  clock: pageClock,
  inspection: undefined,
  report: (thrown: unknown): void => console.error(thrown),
};

/** Resolves when `start` calls back or after `ms`, and rejects when the signal aborts. */
function waitFor(
  start: (done: () => void) => (() => void) | undefined,
  ms: number,
  signal: AbortSignal | undefined,
): Promise<void> {
  let cleanUp: () => void;
  return new Promise<void>((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    const timer = setTimeout(resolve, ms);
    const stop = start(resolve);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    cleanUp = () => {
      clearTimeout(timer);
      stop?.();
      signal?.removeEventListener("abort", abort);
    };
  }).finally(() => cleanUp());
}

/** Waits until React has committed all that is scheduled now. */
export function committed(ui: UiPort | undefined, signal?: AbortSignal): Promise<void> {
  return waitFor((done) => ui?.whenCommitted(done), ui ? CONTROL_TIMEOUTS.commit : 0, signal);
}

export function nextTimer(signal?: AbortSignal): Promise<void> {
  return waitFor(() => undefined, CONTROL_TIMEOUTS.dueTimers, signal);
}

/**
 * Calls the listener whenever the page around `near` may have changed, until the returned function is
 * called. A hidden tab has no animation frames and few timers, so changes to the DOM wake it too.
 */
export function watchPage(near: Element, listener: () => void): () => void {
  const observer = new MutationObserver(listener);
  for (const root of [near.ownerDocument, near.getRootNode()]) {
    observer.observe(root, { subtree: true, childList: true, attributes: true });
  }
  const poll = setInterval(listener, CONTROL_POLL_INTERVAL);
  return () => {
    observer.disconnect();
    clearInterval(poll);
  };
}

/** Waits up to `ms` for the condition, and says whether it holds. */
export async function until(
  holds: () => unknown,
  near: Element,
  ms: number,
  signal?: AbortSignal,
): Promise<boolean> {
  let isOver = ms === 0;
  const timer = setTimeout(() => (isOver = true), ms);
  try {
    while (!holds()) {
      if (isOver) return false;
      await waitFor((done) => watchPage(near, done), ms, signal);
    }
    return true;
  } finally {
    clearTimeout(timer);
  }
}
