import { flowSetup } from "./flow.setup.js";
import { DEFAULT_TIMEOUTS } from "./timeouts.js";

/**
 * The steps of one flow. It runs inside a call's `run` state, and each step is a call of its own,
 * so a flow can skip no policy and no confirmation.
 *
 * @example
 * createActor(flowMachine, { input: { callId: "1", actions: ["open", "save"] } }).start();
 */
export const flowMachine = flowSetup.createMachine({
  id: "flow",
  description: "The steps of one flow.",
  context: ({ input }) => ({
    callId: input.callId,
    actions: input.actions,
    timeout: input.timeout ?? DEFAULT_TIMEOUTS.expect,
    loadTimeout: input.loadTimeout ?? DEFAULT_TIMEOUTS.run,
    index: 0,
    steps: [],
    failure: null,
  }),
  output: ({ context: { steps, failure } }) => ({ steps, failure }),
  initial: "plan",
  states: {
    plan: {
      description: "Asks the step's `when`, and works out its arguments.",
      entry: "planStep",
      on: {
        "plan.ready": { target: "awaitAction", actions: "noteTimeout" },
        "plan.skip": [
          { guard: "isLastStep", target: "succeeded" },
          { target: "plan", reenter: true, actions: "advance" },
        ],
        "plan.threw": { target: "failed", actions: "noteStep" },
        stop: "stopped",
      },
    },

    awaitAction: {
      description: "Waits for the step's action to mount and become available.",
      entry: "watchPage",
      exit: "stopWatching",
      // Past either deadline the step is called anyway: its own receipt says what is wrong.
      after: { load: "step" },
      on: { "action.ready": "step", "page.changed": { actions: "findAction" }, stop: "stopped" },
      initial: "polling",
      states: {
        polling: {
          description: "The page is at rest, so the action has only a short time to appear.",
          after: { action: "#flow.step" },
          on: { "page.loading": "loading" },
          initial: "looking",
          states: {
            looking: {
              description: "Looks for the action at every poll.",
              entry: "findAction",
              after: { poll: { target: "looking", reenter: true } },
            },
          },
        },
        loading: {
          description: "The page is loading. The short deadline starts again once it has loaded.",
          on: { "page.loaded": "polling" },
          initial: "looking",
          states: {
            looking: {
              description: "Looks for the action at every poll.",
              entry: "findAction",
              after: { poll: { target: "looking", reenter: true } },
            },
          },
        },
      },
    },

    step: {
      description: "Waits for the step's receipt. The deadlines of that call bound the wait.",
      entry: "callStep",
      on: {
        "step.succeeded": [
          { guard: "isLastStep", target: "succeeded", actions: "noteStep" },
          { target: "plan", actions: ["noteStep", "advance"] },
        ],
        "step.failed": { target: "failed", actions: "noteStep" },
        stop: "stopping",
      },
    },

    stopping: {
      description: "Cancels the step, and waits to hear whether it ran.",
      entry: "cancelStep",
      on: {
        "step.succeeded": { target: "stopped", actions: "noteStep" },
        "step.failed": { target: "stopped", actions: "noteStep" },
      },
    },

    succeeded: { type: "final", description: "Every step succeeded or was skipped." },
    failed: { type: "final", description: "A step failed, and no later one was called." },
    stopped: { type: "final", description: "The call was cancelled before the flow had ended." },
  },
});
