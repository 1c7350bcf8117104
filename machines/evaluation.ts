import { assign, setup } from "xstate";

export type EvaluationEffect =
  | "setUp"
  | "look"
  | "readStart"
  | "ask"
  | "stopTurn"
  | "readResult"
  | "cleanUp";

export type EvaluationEvent =
  | { type: "app.ready" | "state.read" | "turn.progressed" | "app.gone" }
  /** `hasChanged` compares the state with that of the last look. */
  | { type: "app.seen"; isAtWork: boolean; hasChanged: boolean }
  /** `hasNext` says that the person has another message to send. */
  | { type: "turn.ended"; hasWritten: boolean; hasNext: boolean }
  | { type: "step.threw" };

export interface EvaluationLimits {
  timeoutMs: number;
  settleMs: number;
}

export interface EvaluationContext extends EvaluationLimits {
  /** How long the state has to stay as it is. */
  restMs: number;
  /** What follows once the app is at rest. */
  next: "start" | "message" | "result";
  /** The step that passed its deadline. */
  overdue: "setUp" | "state" | "turn" | "cleanUp" | null;
  /** Whether the turn had long been silent when it passed its deadline. */
  wasSilent: boolean;
  /** Whether the state was read while the app was still at work. */
  isUnsettled: boolean;
}

export const DEFAULT_LIMITS: EvaluationLimits = { timeoutMs: 120_000, settleMs: 500 };

/** The wait for another process that is saving to the same recording. */
export const RECORDING_LOCK = { poll: 20, tries: 100 };

const POLL = 20;
const MIN_PATIENCE = 1_000;

function patienceOf(settleMs: number): number {
  return Math.max(10 * settleMs, MIN_PATIENCE);
}

/** The longest of the app's timers that a run has the patience to wait for. */
export function longestTimer(settleMs: number): number {
  return 0.8 * patienceOf(settleMs);
}

const provided = (): void => {};

const evaluationSetup = setup({
  types: {} as { context: EvaluationContext; events: EvaluationEvent; input: EvaluationLimits },
  delays: {
    poll: POLL,
    rest: ({ context }) => context.restMs,
    deadline: ({ context }) => context.timeoutMs,
    silence: ({ context }) => context.timeoutMs / 4,
    patience: ({ context }) => patienceOf(context.settleMs),
  },
  guards: {
    isAtWork: ({ event }) => event.type === "app.seen" && event.isAtWork,
    hasChanged: ({ event }) => event.type === "app.seen" && event.hasChanged,
    isStartNext: ({ context }) => context.next === "start",
    isMessageNext: ({ context }) => context.next === "message",
  },
  actions: {
    setUp: provided,
    look: provided,
    readStart: provided,
    ask: provided,
    stopTurn: provided,
    readResult: provided,
    cleanUp: provided,
    noteEnd: assign(({ context, event }) => {
      if (event.type !== "turn.ended") return {};
      // A server's later work, or a rollback, shows no sign until it happens.
      const restMs = event.hasWritten ? Math.max(context.settleMs, POLL) : POLL;
      return { restMs, next: event.hasNext ? "message" : "result", wasSilent: false };
    }),
    noteSilence: assign({ wasSilent: true }),
    noteProgress: assign({ wasSilent: false }),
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
    restMs: POLL,
    next: "start",
    overdue: null,
    wasSilent: false,
    isUnsettled: false,
  }),
  initial: "settingUp",
  on: { "step.threw": ".cleaningUp" },
  states: {
    settingUp: {
      description: "The app is declared or rendered.",
      entry: "setUp",
      on: { "app.ready": "settling" },
      after: {
        deadline: {
          target: "cleaningUp",
          actions: { type: "noteOverdue", params: { step: "setUp" } },
        },
      },
    },
    settling: {
      description: "Waits for the app's first data, or for a turn's writes, and for a quiet state.",
      after: { patience: { target: "settled", actions: "noteUnsettled" } },
      initial: "looking",
      states: {
        looking: {
          description: "Reads the state, once the UI has committed.",
          entry: "look",
          on: { "app.seen": [{ guard: "isAtWork", target: "busy" }, { target: "resting" }] },
        },
        busy: {
          description: "A call, a request or a timer is pending.",
          after: { poll: "looking" },
        },
        resting: { description: "Nothing is known to be pending.", after: { rest: "checking" } },
        checking: {
          description: "Reads the state again, to see that it has stayed as it was.",
          entry: "look",
          on: {
            "app.seen": [
              { guard: "isAtWork", target: "busy" },
              { guard: "hasChanged", target: "resting" },
              { target: "#evaluation.settled" },
            ],
          },
        },
      },
    },
    settled: {
      description: "Chooses the next step.",
      always: [
        { guard: "isStartNext", target: "starting" },
        { guard: "isMessageNext", target: "asking" },
        { target: "reading" },
      ],
    },
    starting: {
      description: "Copies the state, and checks the paths against it.",
      entry: "readStart",
      on: { "state.read": "asking" },
      after: {
        deadline: {
          target: "cleaningUp",
          actions: { type: "noteOverdue", params: { step: "state" } },
        },
      },
    },
    asking: {
      description: "The assistant's turn is under way.",
      entry: "ask",
      on: {
        "turn.progressed": { target: ".moving", actions: "noteProgress" },
        "turn.ended": { target: "settling", actions: "noteEnd" },
      },
      after: {
        deadline: {
          target: "reading",
          actions: [{ type: "noteOverdue", params: { step: "turn" } }, "stopTurn"],
        },
      },
      initial: "moving",
      states: {
        moving: {
          description: "A part of a reply, or a receipt, has arrived lately.",
          after: { silence: { target: "silent", actions: "noteSilence" } },
        },
        silent: { description: "Nothing has arrived for long enough to call it a stall." },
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
