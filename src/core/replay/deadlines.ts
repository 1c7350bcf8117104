import type { AnyActorRef } from "xstate";
import type { Clock } from "../executor.types.js";

type Scheduler = AnyActorRef["system"]["scheduler"];

/**
 * Keeps the timers of one actor that has no children. XState's own scheduler also records each timer
 * for persistence, under a new key for each actor, and that took 4% of a call.
 */
export function createScheduler(clock: Clock): Scheduler {
  const timers = new Map<string | undefined, unknown>();
  function cancel(_: unknown, id: string | undefined): void {
    const timer = timers.get(id);
    if (timers.delete(id)) clock.clearTimeout(timer);
  }
  return {
    schedule(_, target, event, delay, id) {
      const fire = (): unknown => timers.delete(id) && target.send(event);
      timers.set(id, clock.setTimeout(fire, delay));
    },
    cancel,
    cancelAll: () => timers.forEach(cancel),
  };
}
