// Whether an app is still at work, so that its state is not graded before a late write.
import {
  type Host,
  isBusy,
  isOpen,
  ownTimers,
  type Sent,
  unloadedLists,
  watchLoads,
  wrap,
} from "../core/host.js";
import type { CallInfo } from "../core/index.js";

export interface Activity {
  isAtWork: () => boolean;
  /** Whether a write may yet take effect, or be refused. */
  hasOpenWrite: () => boolean;
  stop: () => void;
}

/**
 * A debounced save and a mock's delay show no sign but their timers. Only those that start while
 * `isLoading` or during a call are waited for, since a poll would start one after another.
 */
export function watchActivity(
  host: Host,
  longestTimer: number,
  isLoading: () => boolean,
): Activity {
  const { page } = host;
  const calls = new Map<object, CallInfo>();
  const dueTimes = new Map<unknown, number>();
  const requests: Pick<Sent, "status">[] = [];

  const stops = [
    host.onCall((call) => calls.set(call.actor, call)),
    wrap(globalThis, "setTimeout", (proceed, [work, given]) => {
      const timer = proceed();
      const delay = Number(given);
      const isApps = !ownTimers.has(work as object) && delay <= longestTimer;
      if (isApps && (isLoading() || [...calls.values()].some(({ receipt }) => !receipt))) {
        dueTimes.set(timer, performance.now() + delay);
      }
      return timer;
    }),
    wrap(globalThis, "clearTimeout", (proceed, [timer]) => {
      dueTimes.delete(timer);
      return proceed();
    }),
    // The core watches no requests outside a page, where they may be other people's.
    globalThis.document
      ? watchLoads(page, (sent) => requests.push(sent))
      : wrap(globalThis, "fetch", (proceed) => {
          const answer = Promise.resolve(proceed());
          const request: Pick<Sent, "status"> = {};
          requests.push(request);
          return answer.finally(() => (request.status = 0));
        }),
  ];

  function hasOpenWrite(): boolean {
    return [...calls.values()].flatMap((call) => host.entryOf(call) ?? []).some(isOpen);
  }

  return {
    hasOpenWrite,
    isAtWork: () =>
      isBusy(page) ||
      unloadedLists(page).length > 0 ||
      hasOpenWrite() ||
      requests.some(({ status }) => status === undefined) ||
      [...dueTimes.values()].some((due) => due > performance.now()),
    stop: () => stops.forEach((stop) => stop?.()),
  };
}
