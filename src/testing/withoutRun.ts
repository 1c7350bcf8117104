import type { Host } from "../core/host.js";

/** Has the call that `start` makes skip its `run`, and take `data` for the result. */
export function withoutRun<Result>(host: Host, data: unknown, start: () => Result): Result {
  // A call is announced as it enters the queue, before any of its stages.
  const stop = host.onCall((call) => {
    const entry = host.entryOf(call);
    if (!entry || call.timeline.length > 1) return;
    entry.standIn = { data };
    stop();
  });
  try {
    return start();
  } finally {
    stop();
  }
}
