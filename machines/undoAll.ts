import { assign, setup } from "xstate";
import type { Timeouts } from "./timeouts.js";

export type UndoAllEffect = "ask" | "closePrompt" | "noteKept" | "undoNext" | "cancelUndo";

export interface UndoAllEvent {
  type: "approved" | "declined" | "undo.ended" | "stop";
}

interface UndoAllInput {
  /** How many calls there are to undo. It is at least one. */
  count: number;
  timeouts: Pick<Timeouts, "confirm">;
}

const provided = (): void => {};

const undoAllSetup = setup({
  types: {} as {
    context: UndoAllInput & { index: number };
    events: UndoAllEvent;
    input: UndoAllInput;
  },
  delays: { confirm: ({ context }) => context.timeouts.confirm },
  guards: { isLast: ({ context }) => context.index + 1 >= context.count },
  actions: {
    ask: provided,
    closePrompt: provided,
    noteKept: provided,
    undoNext: provided,
    cancelUndo: provided,
    advance: assign({ index: ({ context }) => context.index + 1 }),
  },
});

/** The undos of one turn. Each is a call of its own, so it passes the policy and its own checks. */
export const undoAllMachine = undoAllSetup.createMachine({
  id: "undoAll",
  description: "Undoes the calls of one turn, last first.",
  context: ({ input }) => ({ ...input, index: 0 }),
  initial: "asking",
  states: {
    asking: {
      description: "One prompt lists all the calls.",
      entry: "ask",
      exit: "closePrompt",
      after: { confirm: "done" },
      on: { approved: { target: "undoing", actions: "noteKept" }, declined: "done", stop: "done" },
    },
    undoing: {
      description: "Waits for one undo, within that call's deadlines. A failure stops no other.",
      entry: "undoNext",
      on: {
        "undo.ended": [
          { guard: "isLast", target: "done" },
          { target: "undoing", reenter: true, actions: "advance" },
        ],
        stop: "stopping",
      },
    },
    stopping: {
      description: "Cancels the live undo, and waits for its receipt.",
      entry: "cancelUndo",
      on: { "undo.ended": "done" },
    },
    done: { type: "final", description: "Every undo that started has its receipt." },
  },
});
