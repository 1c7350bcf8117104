import { soon } from "./attempt.js";
import type { Clock } from "./executor.types.js";
import { inNextTask } from "./nextTask.js";

interface Timer {
  callback: () => void;
  milliseconds: number;
  id?: ReturnType<typeof setTimeout>;
}

const unstarted = new Set<Timer>();
let isStartDue = false;

function startTimers(): void {
  isStartDue = false;
  for (const timer of unstarted) timer.id = setTimeout(timer.callback, timer.milliseconds);
  unstarted.clear();
}

/**
 * Most of a call's deadlines are cleared almost at once, so they become real timers only a moment
 * later. In a browser that moment comes at the end of the urgent task in which a call sees React's commit.
 */
export const realClock: Clock = {
  setTimeout(callback, milliseconds): Timer {
    const timer = { callback, milliseconds };
    unstarted.add(timer);
    if (!isStartDue) {
      const { scheduler } = globalThis as Partial<typeof globalThis>;
      if (scheduler?.postTask) inNextTask(() => soon(startTimers));
      else soon(startTimers);
    }
    isStartDue = true;
    return timer;
  },
  clearTimeout(timer: Timer) {
    if (!unstarted.delete(timer)) clearTimeout(timer.id);
  },
};
