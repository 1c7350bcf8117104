import { callSetup, failAfterRun, initialContext, refuse } from "./call.setup.js";
import { toReceipt } from "./receipt.js";

const actionIsGone = {
  "lookup.notFound": refuse("ACTION_NOT_FOUND"),
  "lookup.unavailable": refuse("ACTION_UNAVAILABLE"),
  "lookup.stale": refuse("APPROVAL_STALE"),
};

// A crash does not abort a run that is under way, but the call can no longer succeed.
const appCrashes = { "ui.crashed": { guard: "hasNoError", actions: "noteCrash" } } as const;

const notLoaded = { target: "#call.failed", actions: "noteNotLoaded" } as const;

const watchOrDiff = [
  { guard: "hasExpect", target: "watching" },
  { target: "#call.diff.comparing" },
] as const;

const checkIsAnswered = {
  "expect.met": { target: "#call.diff.comparing", actions: "noteMet" },
  "expect.broken": failAfterRun("EXPECTATION_FAILED"),
  "run.rejected": failAfterRun("FORM_INVALID"),
} as const;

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
    "part.missing": { actions: "noteDownload" },
    "part.loaded": { actions: "noteDownloaded" },
    "part.failed": { guard: "hasNotRun", ...notLoaded },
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
      // In a browser, the first call that needs a part of the library waits here for its download.
      after: { run: [{ guard: "isDownloading", ...notLoaded }, refuse("INVALID_PARAMS")] },
      on: {
        "args.valid": { target: "policy", actions: "noteArgs" },
        "args.invalid": refuse("INVALID_PARAMS"),
        cancel: refuse("CANCELLED"),
      },
    },

    policy: {
      description: "Asks the app's policy and the declaration. The strictest wins.",
      entry: "askPolicy",
      after: { run: refuse("PERMISSION_DENIED") },
      on: {
        "policy.allow": "run",
        "policy.confirm": [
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
        prompting: {
          exit: "closePrompt",
          after: { confirm: refuse("CONFIRMATION_TIMEOUT") },
          on: {
            "confirm.declined": refuse("CONFIRMATION_DECLINED"),
            "confirm.impossible": refuse("PERMISSION_DENIED"),
          },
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
        preparing: {
          entry: "snapshotPage",
          on: {
            "run.ready": [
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
            "run.returned": [
              { guard: "hasNoError", target: "#call.awaitExpect", actions: "noteResult" },
              { target: "#call.diff", actions: "noteResult" },
            ],
            "run.threw": failAfterRun("EXECUTION_FAILED"),
            "run.rejected": failAfterRun("FORM_INVALID"),
            "run.refused": failAfterRun("INVALID_PARAMS"),
            ...appCrashes,
            cancel: failAfterRun("CANCELLED", "abortRun"),
          },
        },
        // A flow has no deadline of its own: each of its steps has one, and a stop is passed on.
        stepping: {
          entry: ["noteRan", "runFlow"],
          on: {
            "run.returned": { actions: "noteResult" },
            "flow.succeeded": [
              { guard: "hasNoError", target: "#call.awaitExpect", actions: "noteSteps" },
              { target: "#call.diff", actions: "noteSteps" },
            ],
            "flow.failed": [
              { guard: "hasNoError", ...failAfterRun("STEP_FAILED", "noteSteps") },
              { target: "#call.diff", actions: "noteSteps" },
            ],
            "flow.stopped": failAfterRun("CANCELLED", "noteSteps"),
            ...appCrashes,
            cancel: { actions: ["noteCancelled", "abortRun"] },
          },
        },
      },
    },

    awaitExpect: {
      description: "Lets the UI commit, then waits for the promised state.",
      initial: "settling",
      on: {
        "ui.crashed": { target: "diff", actions: "noteCrash" },
        cancel: failAfterRun("CANCELLED", "abortRun"),
      },
      states: {
        settling: {
          entry: "awaitCommit",
          exit: "stopWatching",
          after: { settle: watchOrDiff },
          on: { "ui.committed": watchOrDiff },
        },
        watching: {
          entry: "watchPage",
          exit: "stopWatching",
          after: { expect: "lastCheck" },
          on: {
            ...checkIsAnswered,
            "expect.unmet": { actions: "noteProblem" },
            "page.changed": { guard: "mayWake", actions: ["noteWake", "check"] },
          },
          initial: "polling",
          states: {
            polling: {
              entry: "check",
              after: { poll: { target: "polling", reenter: true, actions: "notePoll" } },
            },
          },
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
          after: { settle: "comparing" },
          on: { "ui.committed": "comparing" },
        },
        comparing: {
          entry: "diffPage",
          on: {
            "diff.done": [
              { guard: "hasNoError", target: "#call.succeeded", actions: "noteChanges" },
              { target: "#call.failed", actions: "noteChanges" },
            ],
          },
        },
      },
    },

    succeeded: { type: "final" },
    failed: { type: "final" },
  },
});
