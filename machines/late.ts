import { assign, setup } from "xstate";
import { POLL_INTERVAL, type Timeouts } from "./timeouts.js";

export type LateEffect = "awaitCommit" | "stopWatching" | "check";

export type LateEvent =
  | { type: "ui.committed" | "expect.met" }
  | { type: "expect.unmet" | "expect.broken"; detail?: string };

interface LateContext {
  timeouts: Timeouts;
  /** Why the expectation is not met yet. */
  problem?: string | undefined;
}

const provided = (): void => {};

/** Looks for the promised state once more, when an answer arrives after its call has ended. */
export const lateMachine = setup({
  types: {} as { context: LateContext; events: LateEvent; input: LateContext },
  delays: {
    settle: ({ context }) => context.timeouts.settle,
    expect: ({ context }) => context.timeouts.expect,
    poll: POLL_INTERVAL,
  },
  actions: {
    awaitCommit: provided,
    stopWatching: provided,
    check: provided,
    noteProblem: assign(({ event }) => ({ problem: "detail" in event ? event.detail : undefined })),
  },
}).createMachine({
  id: "late",
  context: ({ input }) => input,
  initial: "settling",
  states: {
    settling: {
      entry: "awaitCommit",
      exit: "stopWatching",
      after: { settle: "watching" },
      on: { "ui.committed": "watching" },
    },
    watching: {
      after: { expect: "unseen" },
      on: {
        "expect.met": "seen",
        "expect.unmet": { actions: "noteProblem" },
        "expect.broken": { target: "unseen", actions: "noteProblem" },
      },
      initial: "polling",
      states: {
        polling: { entry: "check", after: { poll: { target: "polling", reenter: true } } },
      },
    },
    seen: { type: "final" },
    unseen: { type: "final" },
  },
});
