import { callSetup, failAfterRun, initialContext, refuse } from "./call.setup.js";
import { toReceipt } from "./receipt.js";

const actionIsGone = {
  "lookup.notFound": refuse("ACTION_NOT_FOUND"),
  "lookup.unavailable": refuse("ACTION_UNAVAILABLE"),
  "lookup.stale": refuse("APPROVAL_STALE"),
};

// A crash does not abort a run that is under way, but the call can no longer succeed.
const appCrashes = { "ui.crashed": { guard: "hasNoError", actions: "noteCrash" } } as const;

const personRefuses = {
  "confirm.declined": refuse("CONFIRMATION_DECLINED"),
  "confirm.impossible": refuse("PERMISSION_DENIED"),
};

const compare = [
  { guard: "needsRows", target: "#call.diff.fetching" },
  { target: "#call.diff.comparing" },
] as const;

const watchOrDiff = [
  { guard: "needsRowsToCheck", target: "fetching" },
  { guard: "hasExpect", target: "watching" },
  ...compare,
] as const;

/** The ways on from a run that has finished. The outcome is asked for at once, and awaited later. */
// oxlint-disable-next-line typescript/explicit-function-return-type -- the chart checks the literal
function afterRun<Note extends "noteResult" | "noteSteps">(note: Note) {
  return [
    {
      guard: "hasOutcome",
      target: "#call.awaitExpect",
      actions: [note, "notePending", "askOutcome"],
    },
    { guard: "hasNoError", target: "#call.awaitExpect", actions: note },
    { target: "#call.diff", actions: note },
  ] as const;
}

const runIsRejected = {
  "run.rejected": { target: "#call.diff", actions: "noteVerdict" },
} as const;

const outcomeIsRejected = { "outcome.rejected": failAfterRun("OUTCOME_FAILED", "noteAnswered") };

const rowsAreDone = {
  "rows.done": { target: "#call.diff.settling", actions: ["noteVerdict", "noteAnswered"] },
} as const;

const checkIsAnswered = {
  "expect.met": { target: "#call.diff.comparing", actions: "noteMet" },
  "expect.broken": failAfterRun("EXPECTATION_FAILED"),
  "expect.deferred": { target: "#call.diff.comparing", actions: "noteCheckDue" },
  ...runIsRejected,
} as const;

const checkIsRepeated = {
  "expect.unmet": { actions: "noteProblem" },
  "page.changed": { guard: "mayWake", actions: ["noteWake", "check"] },
} as const;

const poll = {
  initial: "polling",
  states: {
    polling: {
      entry: "check",
      after: { poll: { target: "polling", reenter: true, actions: "notePoll" } },
    },
  },
} as const;

/** Waits for the called rows to come from the server. */
// oxlint-disable-next-line typescript/explicit-function-return-type -- the chart checks the literal
function fetching<const On>(next: string, onFailure: string, on: On) {
  const unread = { target: onFailure, actions: "noteUnread" } as const;
  return {
    entry: "fetchRows",
    exit: "stopWatching",
    after: { run: unread },
    on: { "fetch.done": { target: next, actions: "noteFetch" }, "fetch.failed": unread, ...on },
  } as const;
}

/**
 * One call of one action, from the queue to its receipt.
 *
 * Each state names an effect on entry, and the effect answers with an event. `refuse` ends a call
 * that never ran; `failAfterRun` goes through `diff`, so the receipt says what changed anyway.
 *
 * @example
 * const machine = callMachine.provide({
 *   actions: { enqueue: ({ self }) => self.send({ type: "queue.turn" }) },
 * });
 * const actor = createActor(machine, { input: { callId: "1", actionId: "save" } }).start();
 * actor.getSnapshot().value; // "lookup"
 */
export const callMachine = callSetup.createMachine({
  id: "call",
  context: ({ input }) => initialContext(input),
  output: ({ context }) => toReceipt(context),
  initial: "queued",
  on: {
    warning: { actions: "noteWarning" },
    "stage.pending": { actions: "noteWait" },
    "expect.baseline": { actions: "noteBaseline" },
    "rows.refused": { guard: "hasNotRun", target: ".failed", actions: "noteVerdict" },
    "effect.threw": [
      { guard: "hasNotRun", target: ".failed", actions: "noteThrow" },
      { target: ".diff", actions: ["abortRun", "noteThrow"] },
    ],
  },
  states: {
    queued: {
      description: "Calls go one at a time, in order.",
      entry: "enqueue",
      on: {
        "queue.turn": "lookup",
        "queue.overLimit": refuse("LIMIT_EXCEEDED"),
        "queue.conflict": refuse("CALL_ID_CONFLICT"),
        "queue.nested": refuse("ACTION_UNAVAILABLE"),
        cancel: refuse("CANCELLED"),
      },
    },

    lookup: {
      description: "Finds the action and its row, and asks whether it is available.",
      entry: "lookUp",
      on: {
        "lookup.found": { target: "validate", actions: "noteAction" },
        ...actionIsGone,
        cancel: refuse("CANCELLED"),
      },
    },

    validate: {
      description: "Parses the arguments with the action's schema.",
      entry: "validate",
      after: { run: refuse("INVALID_PARAMS") },
      on: {
        "args.valid": { target: "policy", actions: "noteArgs" },
        "args.invalid": refuse("INVALID_PARAMS"),
        "args.overLimit": refuse("LIMIT_EXCEEDED"),
        "lookup.unavailable": refuse("ACTION_UNAVAILABLE"),
        cancel: refuse("CANCELLED"),
      },
    },

    policy: {
      description: "Asks the app's policy and the declaration. The strictest wins.",
      entry: "askPolicy",
      after: { run: refuse("PERMISSION_DENIED") },
      on: {
        "policy.allow": [{ guard: "needsRows", target: "run.fetching" }, "run"],
        "policy.confirm": [
          { guard: "needsRowsToAsk", target: "confirm.fetching", actions: "noteOffer" },
          { guard: "needsRows", target: "run.fetching" },
          { guard: "isApproved", target: "run" },
          { target: "confirm", actions: "noteOffer" },
        ],
        "policy.deny": refuse("PERMISSION_DENIED"),
        cancel: refuse("CANCELLED"),
      },
    },

    confirm: {
      description: "Waits for a person. An approved call passes the earlier stages again.",
      initial: "prompting",
      on: { cancel: refuse("CANCELLED") },
      states: {
        fetching: fetching("prompting", "#call.failed", actionIsGone),
        prompting: {
          exit: "closePrompt",
          after: { confirm: refuse("CONFIRMATION_TIMEOUT") },
          on: personRefuses,
          initial: "waiting",
          states: {
            waiting: {
              entry: "askPerson",
              on: {
                "confirm.approved": { target: "#call.confirm.closing", actions: "noteAnswer" },
                "confirm.edited": { target: "checkingEdit", actions: "noteAnswer" },
              },
            },
            checkingEdit: {
              entry: "validateEdit",
              after: { run: refuse("INVALID_PARAMS") },
              on: {
                "args.valid": { target: "#call.confirm.closing", actions: "noteEdit" },
                "args.invalid": [
                  { guard: "mayEditAgain", target: "waiting", actions: "noteProblem" },
                  refuse("INVALID_PARAMS"),
                ],
              },
            },
          },
        },
        // A prompt that is still on screen would cover the element that the call is about.
        closing: {
          entry: ["noteApproval", "awaitCommit"],
          exit: "stopWatching",
          after: { settle: "#call.lookup" },
          on: { "ui.committed": "#call.lookup" },
        },
      },
    },

    run: {
      description: "Snapshots the page, then runs the action once.",
      initial: "preparing",
      states: {
        fetching: fetching("preparing", "#call.failed", {
          "policy.changed": { target: "#call.policy", actions: "noteFetch" },
          cancel: refuse("CANCELLED"),
        }),
        preparing: {
          entry: "snapshotPage",
          on: {
            "run.ready": [
              { guard: "isMany", target: "eachRow" },
              { guard: "isHandoff", target: "handingOff", actions: "noteBaseline" },
              { guard: "isFlow", target: "stepping", actions: "noteBaseline" },
              { target: "running", actions: "noteBaseline" },
            ],
            ...actionIsGone,
            cancel: refuse("CANCELLED"),
          },
        },
        running: {
          entry: ["noteRan", "run"],
          after: { run: failAfterRun("EXECUTION_TIMEOUT", "abortRun") },
          on: {
            "run.returned": afterRun("noteResult"),
            "run.threw": failAfterRun("EXECUTION_FAILED"),
            ...runIsRejected,
            ...appCrashes,
            cancel: failAfterRun("CANCELLED", "abortRun"),
          },
        },
        // A flow has no deadline of its own: each of its steps has one, and a stop is passed on.
        stepping: {
          entry: ["noteRan", "runFlow"],
          on: {
            "run.returned": { actions: "noteResult" },
            "flow.succeeded": afterRun("noteSteps"),
            "flow.failed": [
              { guard: "hasNoError", ...failAfterRun("STEP_FAILED", "noteSteps") },
              { target: "#call.diff", actions: "noteSteps" },
            ],
            "flow.stopped": failAfterRun("CANCELLED", "noteSteps"),
            ...appCrashes,
            cancel: { actions: ["noteCancelled", "abortRun"] },
          },
        },
        // Each row is a call of its own, with the deadlines of one.
        eachRow: {
          entry: ["noteRan", "runRows"],
          on: {
            ...rowsAreDone,
            "rows.pending": { target: "#call.diff", actions: "notePending" },
            ...appCrashes,
            cancel: { actions: ["noteCancelled", "abortRun"] },
          },
        },
        // The person does the work, so nothing runs, and other calls may go on meanwhile.
        handingOff: {
          entry: ["releaseQueue", "handOff", "watchPage"],
          exit: ["closePrompt", "stopWatching"],
          after: { confirm: refuse("CONFIRMATION_TIMEOUT") },
          on: {
            "expect.met": { target: "#call.diff", actions: "noteMet" },
            "expect.broken": refuse("EXPECTATION_FAILED"),
            ...checkIsRepeated,
            ...personRefuses,
            cancel: refuse("CANCELLED"),
          },
          ...poll,
        },
      },
    },

    awaitExpect: {
      description: "Lets the UI commit, then waits for the promised state.",
      initial: "settling",
      on: {
        "ui.crashed": { target: "diff", actions: "noteCrash" },
        ...outcomeIsRejected,
        cancel: failAfterRun("CANCELLED", "abortRun"),
      },
      states: {
        settling: {
          entry: "awaitCommit",
          exit: "stopWatching",
          after: { settle: watchOrDiff },
          on: { "ui.committed": watchOrDiff },
        },
        fetching: fetching("watching", "#call.diff.comparing", {}),
        watching: {
          entry: "watchPage",
          exit: "stopWatching",
          after: { expect: "lastCheck" },
          on: { ...checkIsAnswered, ...checkIsRepeated },
          ...poll,
        },
        lastCheck: {
          entry: "checkAtDeadline",
          on: { ...checkIsAnswered, "expect.unmet": failAfterRun("EXPECTATION_FAILED") },
        },
      },
    },

    diff: {
      description: "Snapshots the page again and compares. Every call that ran comes through.",
      initial: "settling",
      on: {
        ...appCrashes,
        "effect.threw": { target: "failed", actions: "noteThrow" },
        cancel: { guard: "hasNoError", actions: "noteCancelled" },
      },
      states: {
        // A run that failed may have left updates behind.
        settling: {
          entry: "awaitCommit",
          exit: "stopWatching",
          after: { settle: compare },
          on: { "ui.committed": compare },
        },
        fetching: fetching("comparing", "comparing", {
          cancel: [
            { guard: "hasNoError", target: "comparing", actions: "noteCancelled" },
            "comparing",
          ],
        }),
        comparing: {
          entry: "diffPage",
          on: {
            "expect.doubted": { target: "#call.awaitExpect", actions: "noteCheckDue" },
            "diff.done": [
              { guard: "awaitsOutcome", target: "awaitingOutcome", actions: "noteChanges" },
              { guard: "hasNoError", target: "#call.succeeded", actions: "noteChanges" },
              { target: "#call.failed", actions: "noteChanges" },
            ],
          },
        },
        awaitingOutcome: {
          entry: ["releaseQueue", "awaitOutcome"],
          after: { outcome: { guard: "isSingle", ...refuse("OUTCOME_UNKNOWN") } },
          on: {
            "outcome.confirmed": [
              { guard: "isCheckDue", target: "#call.awaitExpect", actions: "noteAnswered" },
              { target: "settling", actions: "noteAnswered" },
            ],
            ...outcomeIsRejected,
            ...rowsAreDone,
            cancel: [
              { guard: "isMany", actions: ["noteCancelled", "abortRun"] },
              refuse("CANCELLED"),
            ],
          },
        },
      },
    },

    succeeded: { type: "final" },
    failed: { type: "final" },
  },
});
