import { callSetup, initialContext } from "./call.setup.js";
import { toReceipt } from "./receipt.js";

/**
 * One call of one action, from the queue to its receipt.
 *
 * A state names an effect on entry, such as `askPolicy`, and the effect answers with an event. An
 * action that starts with `note` stores a fact in the context, and `fail:CODE` stores that error.
 * A call that never ran goes straight to `failed`. One that ran goes through `diff` first, so that
 * its receipt says what changed.
 *
 * The chart is one literal with no helper or spread, because Stately's editor follows neither.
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
  description: "One call of one action, from the queue to its receipt.",
  context: ({ input }) => initialContext(input),
  output: ({ context }) => toReceipt(context),
  initial: "queued",
  on: {
    warning: { actions: "noteWarning" },
    "stage.pending": { actions: "noteWait" },
    "expect.baseline": { actions: "noteBaseline" },
    "expect.readServer": { actions: "noteRead" },
    "run.progressed": { guard: "hasAdvanced", actions: "noteProgress" },
    "run.redirected": [
      { guard: "isTurnedAway", actions: "fail:OUTCOME_UNKNOWN" },
      { actions: "noteRedirect" },
    ],
    "outcome.settled": { actions: "noteSettled" },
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
        "queue.overLimit": { target: "failed", actions: "fail:LIMIT_EXCEEDED" },
        "queue.conflict": { target: "failed", actions: "fail:CALL_ID_CONFLICT" },
        "queue.nested": { target: "failed", actions: "fail:ACTION_UNAVAILABLE" },
        cancel: { target: "failed", actions: "fail:CANCELLED" },
      },
    },

    lookup: {
      description: "Finds the action and its row, and asks whether it is available.",
      entry: "lookUp",
      on: {
        "lookup.found": { target: "validate", actions: "noteAction" },
        "lookup.notFound": { target: "failed", actions: "fail:ACTION_NOT_FOUND" },
        "lookup.unavailable": { target: "failed", actions: "fail:ACTION_UNAVAILABLE" },
        "lookup.stale": { target: "failed", actions: "fail:APPROVAL_STALE" },
        cancel: { target: "failed", actions: "fail:CANCELLED" },
      },
    },

    validate: {
      description: "Parses the arguments with the action's schema.",
      entry: "validate",
      after: { run: { target: "failed", actions: "fail:INVALID_PARAMS" } },
      on: {
        "args.valid": { target: "policy", actions: "noteArgs" },
        "args.invalid": { target: "failed", actions: "fail:INVALID_PARAMS" },
        "args.overLimit": { target: "failed", actions: "fail:LIMIT_EXCEEDED" },
        "lookup.unavailable": { target: "failed", actions: "fail:ACTION_UNAVAILABLE" },
        cancel: { target: "failed", actions: "fail:CANCELLED" },
      },
    },

    policy: {
      description: "Asks the app's policy and the declaration. The strictest wins.",
      entry: "askPolicy",
      after: { run: { target: "failed", actions: ["noteSilence", "fail:PERMISSION_DENIED"] } },
      on: {
        "policy.allow": [
          // This goes on as `policy.confirm`.
          { guard: "asksAnyway", actions: "askAnyway" },
          { guard: "awaitsWrites", target: "run.awaitingWrites" },
          { guard: "needsRows", target: "run.fetching" },
          { target: "run" },
        ],
        "policy.confirm": [
          { guard: "isUnapprovedRow", target: "failed", actions: "noteUnapproved" },
          { guard: "awaitsWrites", target: "run.awaitingWrites" },
          { guard: "needsRowsToAsk", target: "confirm.fetching", actions: "noteOffer" },
          { guard: "needsRows", target: "run.fetching" },
          { guard: "isApproved", target: "run" },
          { target: "confirm", actions: "noteOffer" },
        ],
        "fetch.failed": { target: "failed", actions: "noteUnread" },
        "policy.deny": { target: "failed", actions: "fail:PERMISSION_DENIED" },
        "rows.filtered": "confirm.matching",
        "rows.miscounted": { target: "failed", actions: "fail:INVALID_PARAMS" },
        cancel: { target: "failed", actions: "fail:CANCELLED" },
      },
    },

    confirm: {
      description: "Waits for a person. An approved call passes the earlier stages again.",
      initial: "prompting",
      on: { cancel: { target: "failed", actions: "fail:CANCELLED" } },
      states: {
        matching: {
          description:
            "Finds the rows that a filter selects, if the policy lets the caller read them.",
          entry: "matchRows",
          exit: "stopWatching",
          after: { run: { target: "#call.failed", actions: "noteUnread" } },
          on: {
            "rows.restricted": { actions: "noteRestriction" },
            "fetch.done": { target: "#call.policy", actions: "noteWait" },
            "fetch.failed": { target: "#call.failed", actions: "noteUnread" },
            "policy.deny": { target: "#call.failed", actions: "fail:PERMISSION_DENIED" },
            "args.invalid": { target: "#call.failed", actions: "fail:INVALID_PARAMS" },
            "args.overLimit": { target: "#call.failed", actions: "fail:LIMIT_EXCEEDED" },
          },
        },
        fetching: {
          description: "Fetches the called rows from the server, so that the prompt can show them.",
          entry: "fetchRows",
          exit: "stopWatching",
          after: { run: { target: "#call.failed", actions: "noteUnread" } },
          on: {
            "fetch.done": { target: "prompting", actions: "noteFetch" },
            "fetch.failed": { target: "#call.failed", actions: "noteUnread" },
            "lookup.notFound": { target: "#call.failed", actions: "fail:ACTION_NOT_FOUND" },
            "lookup.unavailable": { target: "#call.failed", actions: "fail:ACTION_UNAVAILABLE" },
            "lookup.stale": { target: "#call.failed", actions: "fail:APPROVAL_STALE" },
            "args.invalid": { target: "#call.failed", actions: "fail:INVALID_PARAMS" },
          },
        },
        prompting: {
          description: "The prompt is open. One deadline covers all of the person's tries.",
          exit: "closePrompt",
          after: { confirm: { target: "#call.failed", actions: "fail:CONFIRMATION_TIMEOUT" } },
          on: {
            "confirm.declined": { target: "#call.failed", actions: "fail:CONFIRMATION_DECLINED" },
            "confirm.impossible": { target: "#call.failed", actions: "fail:PERMISSION_DENIED" },
          },
          initial: "waiting",
          states: {
            waiting: {
              description: "Waits for the person to approve, edit or decline.",
              entry: "askPerson",
              on: {
                "confirm.approved": { target: "#call.confirm.closing", actions: "noteAnswer" },
                "confirm.edited": { target: "checkingEdit", actions: "noteAnswer" },
              },
            },
            checkingEdit: {
              description: "Parses the edited arguments. An invalid edit goes back to the person.",
              entry: "validateEdit",
              after: { run: { target: "#call.failed", actions: "fail:INVALID_PARAMS" } },
              on: {
                "args.valid": { target: "#call.confirm.closing", actions: "noteEdit" },
                "args.invalid": [
                  { guard: "mayEditAgain", target: "waiting", actions: "noteProblem" },
                  { target: "#call.failed", actions: "fail:INVALID_PARAMS" },
                ],
              },
            },
          },
        },
        closing: {
          description: "Lets the prompt leave the screen, where it could cover the call's element.",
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
        awaitingWrites: {
          description:
            "A read lets earlier writes end, and then passes the earlier stages again. Other calls may go on.",
          entry: ["releaseQueue", "awaitWrites"],
          after: { outcome: { target: "#call.queued", actions: "noteWrites" } },
          on: {
            "writes.ended": { target: "#call.queued", actions: "noteWrites" },
            cancel: { target: "#call.failed", actions: "fail:CANCELLED" },
          },
        },
        fetching: {
          description: "Fetches the called rows from the server, as they are before the run.",
          entry: "fetchRows",
          exit: "stopWatching",
          after: { run: { target: "#call.failed", actions: "noteUnread" } },
          on: {
            "fetch.done": { target: "preparing", actions: "noteFetch" },
            "fetch.failed": { target: "#call.failed", actions: "noteUnread" },
            "policy.changed": { target: "#call.policy", actions: "noteFetch" },
            cancel: { target: "#call.failed", actions: "fail:CANCELLED" },
          },
        },
        preparing: {
          description: "Makes sure that the action is still there, and takes the first snapshot.",
          entry: "snapshotPage",
          on: {
            "run.ready": [
              { guard: "isMany", target: "eachRow" },
              { guard: "isHandoff", target: "handingOff", actions: "noteBaseline" },
              { guard: "isFlow", target: "stepping", actions: "noteBaseline" },
              { target: "running", actions: ["noteBaseline", "noteRan", "watchRun", "run"] },
            ],
            "lookup.notFound": { target: "#call.failed", actions: "fail:ACTION_NOT_FOUND" },
            "lookup.unavailable": { target: "#call.failed", actions: "fail:ACTION_UNAVAILABLE" },
            "lookup.stale": { target: "#call.failed", actions: "fail:APPROVAL_STALE" },
            "args.invalid": { target: "#call.failed", actions: "fail:INVALID_PARAMS" },
            cancel: { target: "#call.failed", actions: "fail:CANCELLED" },
          },
        },
        running: {
          description: "Waits for the action's run, or its element. Progress renews the deadline.",
          after: {
            run: {
              target: "#call.diff",
              actions: ["abortRun", "noteSilence", "fail:EXECUTION_TIMEOUT"],
            },
          },
          on: {
            // The outcome is asked for at once, and awaited in `diff`.
            "run.returned": [
              {
                guard: "hasOutcome",
                target: "#call.awaitExpect",
                actions: ["noteResult", "notePending", "askOutcome"],
              },
              { guard: "hasNoError", target: "#call.awaitExpect", actions: "noteResult" },
              { target: "#call.diff", actions: "noteResult" },
            ],
            // The way in calls `run`, so that entering again only sets a new deadline.
            "run.progressed": {
              guard: "hasAdvanced",
              target: "running",
              reenter: true,
              actions: "noteProgress",
            },
            "run.threw": { target: "#call.diff", actions: "fail:EXECUTION_FAILED" },
            "run.rejected": { target: "#call.diff", actions: "noteVerdict" },
            "outcome.rejected": [
              { guard: "canAskServer", target: "#call.awaitExpect", actions: "noteDoubt" },
              { guard: "isLost", target: "#call.diff", actions: "fail:OUTCOME_UNKNOWN" },
              { target: "#call.diff", actions: "fail:OUTCOME_FAILED" },
            ],
            // A crash does not abort a run that is under way, but the call can no longer succeed.
            "ui.crashed": { guard: "hasNoError", actions: "noteCrash" },
            cancel: { target: "#call.diff", actions: ["abortRun", "fail:CANCELLED"] },
          },
        },
        stepping: {
          description: "Runs a flow's steps. Each is a call of its own, with its own deadlines.",
          entry: ["noteRan", "runFlow"],
          on: {
            "run.returned": { actions: "noteResult" },
            "flow.succeeded": [
              {
                guard: "hasOutcome",
                target: "#call.awaitExpect",
                actions: ["noteSteps", "notePending", "askOutcome"],
              },
              { guard: "hasNoError", target: "#call.awaitExpect", actions: "noteSteps" },
              { target: "#call.diff", actions: "noteSteps" },
            ],
            "flow.failed": [
              {
                guard: "hasNoError",
                target: "#call.diff",
                actions: ["noteSteps", "fail:STEP_FAILED"],
              },
              { target: "#call.diff", actions: "noteSteps" },
            ],
            "flow.stopped": { target: "#call.diff", actions: ["noteSteps", "fail:CANCELLED"] },
            "ui.crashed": { guard: "hasNoError", actions: "noteCrash" },
            cancel: { actions: ["fail:CANCELLED", "abortRun"] },
          },
        },
        eachRow: {
          description: "Runs many rows. Each is a call of its own, with its own deadlines.",
          entry: ["noteRan", "runRows"],
          on: {
            "rows.done": { target: "#call.diff", actions: ["noteVerdict", "noteConcluded"] },
            "rows.pending": { target: "#call.diff", actions: "notePending" },
            "ui.crashed": { guard: "hasNoError", actions: "noteCrash" },
            cancel: { actions: ["fail:CANCELLED", "abortRun"] },
          },
        },
        handingOff: {
          description: "The person does the work, so nothing runs, and other calls may go on.",
          entry: ["releaseQueue", "handOff", "watchPage"],
          exit: ["closePrompt", "stopWatching"],
          after: { confirm: { target: "#call.failed", actions: "fail:CONFIRMATION_TIMEOUT" } },
          on: {
            "expect.met": { target: "#call.diff", actions: "noteMet" },
            "expect.unmet": { actions: "noteProblem" },
            "expect.broken": { target: "#call.failed", actions: "fail:EXPECTATION_FAILED" },
            "page.changed": { guard: "mayWake", actions: ["noteWake", "check"] },
            "confirm.declined": { target: "#call.failed", actions: "fail:CONFIRMATION_DECLINED" },
            "confirm.impossible": { target: "#call.failed", actions: "fail:PERMISSION_DENIED" },
            cancel: { target: "#call.failed", actions: "fail:CANCELLED" },
          },
          initial: "polling",
          states: {
            polling: {
              description: "Asks the check whether the person has done it, at every poll.",
              entry: "check",
              after: { poll: { target: "polling", reenter: true, actions: "notePoll" } },
            },
          },
        },
      },
    },

    awaitExpect: {
      description: "Lets the UI commit, then waits for the promised state.",
      initial: "settling",
      on: {
        "ui.crashed": { target: "diff", actions: "noteCrash" },
        "request.sent": { guard: "isNewRequest", actions: ["noteRequest", "askOutcome"] },
        "outcome.rejected": [
          {
            guard: "canAskServer",
            target: "#call.awaitExpect",
            reenter: true,
            actions: ["noteConcluded", "noteDoubt"],
          },
          { guard: "isLost", target: "diff", actions: ["noteConcluded", "fail:OUTCOME_UNKNOWN"] },
          { target: "diff", actions: ["noteConcluded", "fail:OUTCOME_FAILED"] },
        ],
        cancel: { target: "diff", actions: ["abortRun", "fail:CANCELLED"] },
      },
      states: {
        settling: {
          description: "Waits until the UI has committed all that the run scheduled.",
          entry: "awaitCommit",
          exit: "stopWatching",
          on: {
            "ui.committed": [
              { guard: "needsRowsToCheck", target: "fetching" },
              { guard: "hasExpect", target: "watching" },
              { guard: "needsRows", target: "#call.diff.fetching" },
              { target: "#call.diff.comparing" },
            ],
          },
          after: {
            settle: [
              { guard: "needsRowsToCheck", target: "fetching" },
              { guard: "hasExpect", target: "watching" },
              { guard: "needsRows", target: "#call.diff.fetching" },
              { target: "#call.diff.comparing" },
            ],
          },
        },
        fetching: {
          description:
            "Fetches the rows that the check reads, so that it sees the server's values.",
          entry: ["closeRequests", "fetchRows"],
          exit: "stopWatching",
          after: { run: { target: "#call.diff.comparing", actions: "noteUnread" } },
          on: {
            "fetch.done": { target: "watching", actions: "noteFetch" },
            "fetch.failed": { target: "#call.diff.comparing", actions: "noteUnread" },
          },
        },
        watching: {
          description: "Asks the check whenever the page changes, until it holds or time is up.",
          entry: "watchPage",
          exit: "stopWatching",
          after: { expect: "lastCheck" },
          on: {
            "expect.met": { target: "#call.diff.comparing", actions: "noteMet" },
            "expect.unmet": [
              {
                guard: "isInDoubt",
                target: "#call.diff.comparing",
                actions: "fail:EXPECTATION_FAILED",
              },
              { actions: "noteProblem" },
            ],
            "expect.broken": { target: "#call.diff.comparing", actions: "fail:EXPECTATION_FAILED" },
            "expect.deferred": { target: "#call.diff.comparing", actions: "noteCheckDue" },
            "run.rejected": { target: "#call.diff", actions: "noteVerdict" },
            "expect.needsRows": { guard: "mayFetchMore", target: "fetching", actions: "noteRound" },
            "page.changed": { guard: "mayWake", actions: ["noteWake", "check"] },
          },
          initial: "polling",
          states: {
            polling: {
              description: "Also asks at every poll, for state that changes without a commit.",
              entry: "check",
              after: { poll: { target: "polling", reenter: true, actions: "notePoll" } },
            },
          },
        },
        lastCheck: {
          description: "Time is up, so the check is asked one last time.",
          entry: "checkAtDeadline",
          on: {
            "expect.met": { target: "#call.diff.comparing", actions: "noteMet" },
            // A server redirects after a save, but also to its sign-in page.
            "page.redirected": { target: "#call.diff.comparing", actions: "fail:OUTCOME_UNKNOWN" },
            "page.left": { target: "#call.diff.comparing", actions: "noteLeft" },
            // Many pages show a change only once the server has answered.
            "expect.unmet": [
              { guard: "awaitsRequests", target: "#call.diff.comparing", actions: "noteCheckDue" },
              {
                target: "#call.diff.comparing",
                actions: ["noteSilence", "fail:EXPECTATION_FAILED"],
              },
            ],
            "expect.broken": { target: "#call.diff.comparing", actions: "fail:EXPECTATION_FAILED" },
            "expect.deferred": { target: "#call.diff.comparing", actions: "noteCheckDue" },
            "run.rejected": { target: "#call.diff", actions: "noteVerdict" },
          },
        },
      },
    },

    diff: {
      description: "Snapshots the page again and compares. Every call that ran comes through.",
      entry: "closeRequests",
      initial: "settling",
      on: {
        "ui.crashed": { guard: "hasNoError", actions: "noteCrash" },
        "effect.threw": { target: "failed", actions: "noteThrow" },
        "rows.done": {
          guard: "awaitsOutcome",
          target: ".settling",
          actions: ["noteVerdict", "noteConcluded"],
        },
        cancel: { guard: "hasNoError", actions: "fail:CANCELLED" },
      },
      states: {
        settling: {
          description: "Lets the UI commit what a failed run or the server's answer left behind.",
          entry: "awaitCommit",
          exit: "stopWatching",
          on: {
            "ui.committed": [{ guard: "needsRows", target: "fetching" }, { target: "comparing" }],
          },
          after: { settle: [{ guard: "needsRows", target: "fetching" }, { target: "comparing" }] },
        },
        fetching: {
          description: "Fetches the called rows again, to see what changed on the server.",
          entry: "fetchRows",
          exit: "stopWatching",
          after: { run: { target: "comparing", actions: "noteUnread" } },
          on: {
            "fetch.done": { target: "comparing", actions: "noteFetch" },
            "fetch.failed": { target: "comparing", actions: "noteUnread" },
            cancel: [
              { guard: "hasNoError", target: "comparing", actions: "fail:CANCELLED" },
              { target: "comparing" },
            ],
          },
        },
        comparing: {
          description: "Compares the records and the state with the first snapshot.",
          entry: "diffPage",
          on: {
            "expect.doubted": {
              guard: "mayDoubt",
              target: "#call.awaitExpect",
              actions: "noteCheckDue",
            },
            "diff.done": [
              {
                guard: "mustStopRows",
                target: "awaitingOutcome",
                actions: ["noteChanges", "abortRun"],
              },
              { guard: "awaitsOutcome", target: "awaitingOutcome", actions: "noteChanges" },
              { guard: "hasNoError", target: "#call.succeeded", actions: "noteChanges" },
              { target: "#call.failed", actions: "noteChanges" },
            ],
          },
        },
        awaitingOutcome: {
          description:
            "Waits for the server to accept or reject the change. Other calls may go on.",
          entry: ["releaseQueue", "awaitOutcome"],
          // The rows of a `many` call have each their own deadline.
          after: {
            outcome: [
              {
                guard: "canOutrankRequests",
                target: "#call.awaitExpect",
                actions: ["noteSilence", "noteConcluded", "noteDoubt"],
              },
              {
                guard: "isSingle",
                target: "#call.failed",
                actions: ["noteSilence", "fail:OUTCOME_UNKNOWN"],
              },
            ],
          },
          on: {
            "outcome.confirmed": [
              { guard: "isCheckDue", target: "#call.awaitExpect", actions: "noteConcluded" },
              { target: "settling", actions: "noteConcluded" },
            ],
            "outcome.rejected": [
              {
                guard: "canAskServer",
                target: "#call.awaitExpect",
                actions: ["noteConcluded", "noteDoubt"],
              },
              {
                guard: "isLost",
                target: "settling",
                actions: ["noteConcluded", "fail:OUTCOME_UNKNOWN"],
              },
              { target: "settling", actions: ["noteConcluded", "fail:OUTCOME_FAILED"] },
            ],
            cancel: [
              { guard: "isMany", actions: ["fail:CANCELLED", "abortRun"] },
              { target: "#call.failed", actions: "fail:CANCELLED" },
            ],
          },
        },
      },
    },

    succeeded: { type: "final", description: "The action did what it promised." },
    failed: {
      type: "final",
      description: "The receipt says why, and whether the action ran.",
      entry: "noteRefusal",
    },
  },
});
