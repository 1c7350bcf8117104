import { createExecutor, type ExecutorOptions } from "surehand";
import { vi } from "vitest";
import { SimulatedClock } from "xstate";

/** Lets every pending promise callback run. No simulated time passes. */
export const settle = () => new Promise((resolve) => setImmediate(resolve));

export const never = () => new Promise<never>(() => {});

export function throwing(message: string) {
  return () => {
    throw new Error(message);
  };
}

export function deferred() {
  let resolve, reject;
  const promise = new Promise((...settlers) => ([resolve, reject] = settlers));
  return { promise, resolve, reject };
}

/** An executor on a simulated clock, with the messages that `onError` heard. */
export function setUp(options: ExecutorOptions = {}) {
  const clock = new SimulatedClock();
  const errors: string[] = [];
  const executor = createExecutor({
    clock,
    onError: (error) => errors.push(error.message),
    ...options,
  });

  return {
    executor,
    errors,
    /** Declares a read action described by its id, and gives a spy on its `run`. */
    declare: (id: string, { run = () => {}, ...fields }: Record<string, unknown> = {}) => {
      const spy = vi.fn(run);
      const unregister = executor.register({ id, desc: id, kind: "read", ...fields, run: spy });
      return Object.assign(spy, { unregister });
    },
    /** Holds each confirmation request for the test to answer. */
    prompts: () => {
      const requests = [];
      executor.onConfirm((request) => void requests.push(request));
      return requests;
    },
    /** Passes time in steps, so that a timer set by another timer fires too. */
    advance: async (milliseconds: number) => {
      await settle();
      for (let left = milliseconds; left > 0; left -= 100) {
        clock.increment(Math.min(left, 100));
        await settle();
      }
    },
    /** The states that a call has entered; by default, the latest call. */
    states: (index = -1) => {
      return executor
        .calls()
        .at(index)
        .timeline.map(({ state }) => state);
    },
  };
}
