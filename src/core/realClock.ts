import { soon } from "./attempt.js";
import type { Clock } from "./executor.types.js";

interface Timer {
  id?: ReturnType<typeof setTimeout>;
  cleared?: true;
}

/** Most of a call's deadlines are set and cleared within one turn. Those never become real timers. */
export const realClock: Clock = {
  setTimeout(callback, milliseconds): Timer {
    const timer: Timer = {};
    soon(() => {
      if (!timer.cleared) timer.id = setTimeout(callback, milliseconds);
    });
    return timer;
  },
  clearTimeout(timer: Timer) {
    timer.cleared = true;
    if (timer.id !== undefined) clearTimeout(timer.id);
  },
};
