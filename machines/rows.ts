import { assign, setup } from "xstate";
import type { Timeouts } from "./timeouts.js";

export type RowsEffect = "callRow" | "cancelRows" | "sendBatch" | "reportWaiting";

/** Every event names its row by position. */
export type RowsEvent =
  | { type: "stop" }
  /** The row's call waits for its outcome, or has asked the server for its record. */
  | { type: "row.waiting" | "row.asked" | "row.ended"; index: number };

interface RowsInput {
  count: number;
  timeouts: Timeouts;
}

interface RowsContext extends RowsInput {
  /** The row whose turn it is. */
  index: number;
  /** How many calls have started and not ended, and how many of them wait for the next batch. */
  live: number;
  asking: number;
}

const provided = (): void => {};

const rowsSetup = setup({
  types: {} as { context: RowsContext; events: RowsEvent; input: RowsInput },
  // How often the rows' requests go out, together with those for the rows still to come. A row's
  // fetch has `timeouts.run` in all, and most of that is left for the server.
  delays: { batch: ({ context }) => context.timeouts.run / 3 },
  guards: {
    isItsTurn: ({ context, event }) => "index" in event && event.index === context.index,
    hasNextRow: ({ context }) => context.index + 1 < context.count,
    areAllAsking: ({ context }) => context.asking > 0 && context.asking >= context.live,
    haveAllEnded: ({ context }) => context.live === 0,
  },
  actions: {
    callRow: provided,
    cancelRows: provided,
    sendBatch: provided,
    reportWaiting: provided,
    noteStart: assign(({ context }) => ({ index: context.index + 1, live: context.live + 1 })),
    noteRow: assign(({ context, event }) => ({
      live: context.live - Number(event.type === "row.ended"),
      asking: context.asking + Number(event.type === "row.asked"),
    })),
    noteBatch: assign({ asking: 0 }),
  },
});

/**
 * The rows of one `many` call. Each row is a call of its own. They run in order, but one that waits
 * for the server lets the next one start, and their requests for records go out together.
 */
export const rowsMachine = rowsSetup.createMachine({
  id: "rows",
  description: "The rows of one call that acts on many.",
  context: ({ input }) => ({ ...input, index: -1, live: 0, asking: 0 }),
  initial: "open",
  states: {
    open: {
      description: "Calls the rows, and collects their requests for records.",
      type: "parallel",
      on: { stop: "stopping" },
      states: {
        turns: {
          description: "Gives each row its turn, in order.",
          initial: "calling",
          states: {
            calling: {
              description: "Calls one row, and waits until it ends or waits for the server.",
              entry: ["noteStart", "callRow"],
              on: {
                "row.*": [
                  { guard: "isItsTurn", target: "between", actions: "noteRow" },
                  { actions: "noteRow" },
                ],
              },
            },
            between: {
              description: "Goes on to the next row, if there is one.",
              always: [{ guard: "hasNextRow", target: "calling" }, { target: "draining" }],
            },
            draining: {
              description: "Every row has started. Waits for those that have not ended.",
              entry: "reportWaiting",
              on: { "row.*": { actions: "noteRow" } },
              always: [
                { guard: "haveAllEnded", target: "#rows.done" },
                { guard: "areAllAsking", actions: ["noteBatch", "sendBatch"] },
              ],
            },
          },
        },
        requests: {
          description: "Fetches the records of several rows in one request.",
          initial: "collecting",
          states: {
            collecting: {
              description: "Collects the rows that ask, until the next request is due.",
              after: {
                batch: { target: "collecting", reenter: true, actions: ["noteBatch", "sendBatch"] },
              },
            },
          },
        },
      },
    },
    stopping: {
      description: "Cancels the live rows, and waits for their receipts.",
      entry: "cancelRows",
      on: { "row.*": { actions: "noteRow" } },
      always: { guard: "haveAllEnded", target: "done" },
    },
    done: { type: "final", description: "Every row that started has its receipt." },
  },
});
