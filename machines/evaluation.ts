import { assign, setup } from "xstate";

export type EvaluationEffect = "setUp" | "look" | "ask" | "stopTurn" | "readResult" | "cleanUp";

export type EvaluationEvent =
  | { type: "app.ready" | "turn.sent" | "state.read" | "app.gone" }
  /** `isQuiet` says that nothing is under way, and that the state is as it was at the last look. */
  | { type: "app.seen"; isQuiet: boolean }
  | { type: "turn.ended"; hasWritten: boolean }
  /** The evaluation itself is at fault, so the run cannot be graded. */
  | { type: "step.threw" };

export interface EvaluationLimits {
  timeoutMs: number;
  settleMs: number;
}

export interface EvaluationContext extends EvaluationLimits {
  /** How much longer the app has to stay quiet. */
  quietDue: number;
  /** How long it has to stay quiet in all. */
  quietNeeded: number;
  /** The step that passed its deadline. */
  overdue: "setUp" | "state" | "turn" | "cleanUp" | null;
  /** Whether the state was read while the app was still at work. */
  isUnsettled: boolean;
}

export const DEFAULT_LIMITS: EvaluationLimits = { timeoutMs: 120_000, settleMs: 500 };

const POLL = 20;
const MIN_PATIENCE = 1_000;

const provided = (): void => {};

const evaluationSetup = setup({
  types: {} as { context: EvaluationContext; events: EvaluationEvent; input: EvaluationLimits },
  delays: {
    poll: POLL,
    deadline: ({ context }) => context.timeoutMs,
    patience: ({ context }) => Math.max(10 * context.settleMs, MIN_PATIENCE),
  },
  guards: {
    isAtRest: ({ context, event }) =>
      event.type === "app.seen" && event.isQuiet && context.quietDue <= POLL,
  },
  actions: {
    setUp: provided,
    look: provided,
    ask: provided,
    stopTurn: provided,
    readResult: provided,
    cleanUp: provided,
    noteLook: assign({
      quietDue: ({ context, event }) =>
        event.type === "app.seen" && event.isQuiet ? context.quietDue - POLL : context.quietNeeded,
    }),
    // A debounced save or a rollback shows no sign until it happens.
    noteWrites: assign(({ context, event }) => {
      const quiet = event.type === "turn.ended" && event.hasWritten ? context.settleMs : 0;
      return { quietDue: quiet, quietNeeded: quiet };
    }),
    noteUnsettled: assign({ isUnsettled: true }),
    noteOverdue: assign((_, { step }: { step: EvaluationContext["overdue"] }) => ({
      overdue: step,
    })),
  },
});

/** One run of one case of an evaluation. Every wait has a deadline, so the run always ends. */
export const evaluationMachine = evaluationSetup.createMachine({
  id: "evaluation",
  description: "One run of one case of an evaluation.",
  context: ({ input }) => ({
    ...input,
    quietDue: 0,
    quietNeeded: 0,
    overdue: null,
    isUnsettled: false,
  }),
  initial: "settingUp",
  on: { "step.threw": ".cleaningUp" },
  states: {
    settingUp: {
      description: "The app is declared or rendered.",
      entry: "setUp",
      on: { "app.ready": "loading" },
      after: {
        deadline: {
          target: "cleaningUp",
          actions: { type: "noteOverdue", params: { step: "setUp" } },
        },
      },
    },
    loading: {
      description: "Waits for the app to load, so that its first data is not taken for a change.",
      after: { patience: "starting" },
      initial: "looking",
      states: {
        looking: {
          description: "Reads the state, once the UI has committed.",
          entry: "look",
          on: {
            "app.seen": [
              { guard: "isAtRest", target: "#evaluation.starting" },
              { target: "waiting" },
            ],
          },
        },
        waiting: { description: "Waits for the next look.", after: { poll: "looking" } },
      },
    },
    starting: {
      description: "Copies the state, checks the paths against it, and sends the message.",
      entry: "ask",
      on: { "turn.sent": "asking" },
      after: {
        deadline: {
          target: "cleaningUp",
          actions: { type: "noteOverdue", params: { step: "state" } },
        },
      },
    },
    asking: {
      description: "The assistant's turn is under way.",
      on: { "turn.ended": { target: "settling", actions: "noteWrites" } },
      after: {
        deadline: {
          target: "reading",
          actions: [{ type: "noteOverdue", params: { step: "turn" } }, "stopTurn"],
        },
      },
    },
    settling: {
      description: "Waits for the turn's writes to end, and for the state to stop changing.",
      after: { patience: { target: "reading", actions: "noteUnsettled" } },
      initial: "looking",
      states: {
        looking: {
          description: "Reads the state, once the UI has committed.",
          entry: "look",
          on: {
            "app.seen": [
              { guard: "isAtRest", target: "#evaluation.reading" },
              { target: "waiting", actions: "noteLook" },
            ],
          },
        },
        waiting: { description: "Waits for the next look.", after: { poll: "looking" } },
      },
    },
    reading: {
      description: "Copies the state that is graded.",
      entry: "readResult",
      on: { "state.read": "cleaningUp" },
      after: {
        deadline: {
          target: "cleaningUp",
          actions: { type: "noteOverdue", params: { step: "state" } },
        },
      },
    },
    cleaningUp: {
      description: "Cancels what is left, and takes the app down.",
      entry: "cleanUp",
      on: { "app.gone": "done" },
      after: {
        deadline: { target: "done", actions: { type: "noteOverdue", params: { step: "cleanUp" } } },
      },
    },
    done: { type: "final", description: "The run has ended." },
  },
});
