import { assign, setup } from "xstate";
import { toMessage } from "./explain.js";
import { POLL_INTERVAL, type Timeouts } from "./timeouts.js";

export type LateEffect = "forgetRows" | "awaitCommit" | "stopWatching" | "check";

export type LateEvent =
  /** The answer that came after the call had ended. `detail` says what it was. */
  | { type: "late.accepted" | "late.refused"; detail: string }
  /** The request got no answer, so only the server's row can tell. */
  | { type: "late.lost"; detail: string }
  | { type: "ui.committed" | "rows.fetched" }
  | { type: "expect.met" }
  | { type: "expect.unmet" | "expect.broken"; detail?: string; isUnread: boolean };

interface LateInput {
  timeouts: Timeouts;
  /** What has to be seen before an accepted change counts as a success. */
  expect: string | undefined;
  /** Whether the check needs rows that the server has not given since the answer. */
  isUnread: boolean;
}

interface LateContext extends LateInput {
  news: string;
  isLost?: boolean;
  /** Why the expectation is not met yet. */
  problem?: string | undefined;
  /** It stays `null` if the outcome is still unknown. */
  result: { ok: boolean; message: string } | null;
}

const provided = (): void => {};

const lateSetup = setup({
  types: {} as {
    context: LateContext;
    events: LateEvent;
    input: LateInput;
    output: LateContext["result"];
  },
  delays: {
    settle: ({ context }) => context.timeouts.settle,
    expect: ({ context }) => context.timeouts.expect,
    poll: POLL_INTERVAL,
  },
  guards: {
    hasExpect: ({ context }) => context.expect !== undefined,
    isUnread: ({ context }) => context.isUnread,
    isStillUnknown: ({ context, event }) =>
      !!context.isLost || ("isUnread" in event ? event : context).isUnread,
  },
  actions: {
    forgetRows: provided,
    awaitCommit: provided,
    stopWatching: provided,
    check: provided,
    noteNews: assign(({ event }) => ("detail" in event ? { news: event.detail ?? "" } : {})),
    noteLoss: assign({ isLost: true }),
    noteProblem: assign(({ event }) =>
      "isUnread" in event ? { problem: event.detail, isUnread: event.isUnread } : {},
    ),
    noteSeen: assign({ news: ({ context: { news, expect } }) => `${news}, and "${expect}" holds` }),
    noteUnseen: assign({
      news: ({ context: { news, expect, problem } }) =>
        `${news}, but "${expect}" was not seen to hold${problem ? `: ${problem}` : ""}`,
    }),
    noteSuccess: assign({
      result: ({ context }) => ({ ok: true, message: toMessage([context.news]) }),
    }),
    noteFailure: assign({
      result: ({ context }) => ({ ok: false, message: toMessage([context.news]) }),
    }),
  },
});

/** Turns an answer that arrives after its call has ended into the call's late result. */
export const lateMachine = lateSetup.createMachine({
  id: "late",
  description: "An answer that arrived after its call had ended.",
  context: ({ input }) => ({ ...input, news: "", result: null }),
  output: ({ context }) => context.result,
  initial: "answering",
  states: {
    answering: {
      description: "Takes the answer, which is sent at once.",
      on: {
        "late.accepted": [
          { guard: "hasExpect", target: "settling", actions: ["noteNews", "forgetRows"] },
          { target: "succeeded", actions: "noteNews" },
        ],
        "late.lost": { target: "settling", actions: ["noteNews", "noteLoss", "forgetRows"] },
        "late.refused": { target: "failed", actions: "noteNews" },
      },
    },
    settling: {
      description: "Lets the UI commit what the answer changed.",
      entry: "awaitCommit",
      exit: "stopWatching",
      after: { settle: "watching" },
      on: { "ui.committed": "watching" },
    },
    watching: {
      description: "Looks for the promised state once more.",
      after: {
        expect: [
          { guard: "isStillUnknown", target: "unknown" },
          { target: "failed", actions: "noteUnseen" },
        ],
      },
      on: {
        "expect.met": { target: "succeeded", actions: "noteSeen" },
        "expect.unmet": { actions: "noteProblem" },
        "rows.fetched": { guard: "isUnread", actions: "check" },
        "expect.broken": [
          { guard: "isStillUnknown", target: "unknown" },
          { target: "failed", actions: ["noteProblem", "noteUnseen"] },
        ],
      },
      initial: "polling",
      states: {
        polling: {
          description: "Asks the check at every poll.",
          entry: "check",
          after: { poll: { target: "polling", reenter: true } },
        },
      },
    },
    succeeded: {
      type: "final",
      description: "The call took effect after all.",
      entry: "noteSuccess",
    },
    failed: {
      type: "final",
      description: "The call did not have its effect.",
      entry: "noteFailure",
    },
    unknown: {
      type: "final",
      description: "The server has not shown what came of it, so nothing is reported.",
    },
  },
});
