// Rows that never wait would keep the page from painting, and Stop from being heard.
import { isPageStarved } from "../../../machines/ageLimits.js";
import type { CleanUp } from "../chart.js";
import type { Runtime } from "../runtime.js";

export interface Pace {
  /** Whether the rows have kept the event loop to themselves for too long. */
  isBusy: () => boolean;
  /** Calls `done` in a new task, where there is a way to get one without a timer. */
  pause: (done: () => void) => CleanUp;
  reset: CleanUp;
}

/**
 * A timer that has not fired while time has passed shows that the event loop is blocked. Simulated
 * time cannot pass without firing it, so a test's clock never has to be moved for a pause.
 */
export function createPace({ clock, now }: Runtime): Pace {
  let probe: { at: number; timer: unknown } | undefined;

  function reset(): void {
    if (probe) clock.clearTimeout(probe.timer);
    probe = undefined;
  }

  return {
    reset,
    isBusy() {
      probe ??= { at: now(), timer: clock.setTimeout(reset, 0) };
      return isPageStarved(now() - probe.at);
    },
    pause(done) {
      reset();
      // A hidden tab holds a timer back for a second, but not a message. Jest's jsdom has no channel.
      const channel = typeof MessageChannel === "function" ? new MessageChannel() : undefined;
      channel?.port1.addEventListener("message", done);
      channel?.port1.start();
      channel?.port2.postMessage(0);
      return () => channel?.port1.close();
    },
  };
}
