import { assign, setup } from "xstate";
import type { Timeouts } from "./timeouts.js";

export type RowsEffect =
  | "callRow"
  | "pause"
  | "resume"
  | "cancelRows"
  | "sendBatch"
  | "reportWaiting";

/** After this many rows in a row without an answer, no more are sent. */
export const MAX_UNANSWERED = 3;

// How many rows may wait for the server at once, unless `limits.many` allows a longer list.
const MAX_LIVE = 500;

export type RowsEvent =
  | { type: "stop" | "page.served" | "batch.sent" }
  /** A row has run and has a definite result. */
  | { type: "server.answered" }
  /** The row at this position has reached a deadline, or could not be fetched. */
  | { type: "server.silent"; index: number; isOutcomePending: boolean | undefined }
  /**
   * The row at this position waits for its outcome, has asked the server for its record, or has ended.
   * `isBusy` says that the page has had no turn for a while.
   */
  | { type: "row.waiting" | "row.asked" | "row.ended"; index: number; isBusy: boolean };

interface RowsInput {
  count: number;
  /** `limits.many` */
  maxListed: number;
  timeouts: Timeouts;
}

interface RowsContext extends RowsInput {
  /** The row whose turn it is. */
  index: number;
  /** How many calls have started and not ended, and how many of them wait for the next batch. */
  live: number;
  asking: number;
  /** How many rows in a row have got no answer. */
  unanswered: number;
  /** The row whose turn it was when the last of them was counted. */
  silentAt: number;
  isBusy: boolean;
}

const provided = (): void => {};

const rowsSetup = setup({
  types: {} as { context: RowsContext; events: RowsEvent; input: RowsInput },
  // How often the rows' requests go out at the least. A row's fetch has `timeouts.run` in all, and
  // most of that is left for the server.
  delays: { batch: ({ context }) => context.timeouts.run / 3, pause: 0 },
  guards: {
    isItsTurn: ({ context, event }) => "index" in event && event.index === context.index,
    isOver: ({ context }) =>
      context.index + 1 >= context.count || context.unanswered >= MAX_UNANSWERED,
    // Rows that were under way together shared their requests, but each outcome is its own.
    isNewSilence: ({ context, event }) =>
      event.type === "server.silent" && (event.isOutcomePending || event.index > context.silentAt),
    isBusy: ({ context }) => context.isBusy,
    hasRoom: ({ context }) => context.live < Math.max(MAX_LIVE, context.maxListed),
    areMostAsking: ({ context }) => 2 * context.asking >= context.live,
    areAllAsking: ({ context }) => context.asking > 0 && context.asking >= context.live,
    haveAllEnded: ({ context }) => context.live === 0,
  },
  actions: {
    callRow: provided,
    pause: provided,
    resume: provided,
    cancelRows: provided,
    sendBatch: provided,
    reportWaiting: provided,
    noteStart: assign(({ context }) => ({ index: context.index + 1, live: context.live + 1 })),
    noteRow: assign(({ context, event }) => ({
      live: context.live - Number(event.type === "row.ended"),
      asking: context.asking + Number(event.type === "row.asked"),
      isBusy: "isBusy" in event && event.isBusy,
    })),
    notePause: assign({ isBusy: false }),
    noteSilence: assign(({ context }) => ({
      unanswered: context.unanswered + 1,
      silentAt: context.index,
    })),
    noteAnswer: assign({ unanswered: 0 }),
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
  context: ({ input }) => ({
    ...input,
    index: -1,
    live: 0,
    asking: 0,
    unanswered: 0,
    silentAt: -1,
    isBusy: false,
  }),
  initial: "open",
  states: {
    open: {
      description: "Calls the rows, and fetches their records.",
      type: "parallel",
      on: {
        stop: "stopping",
        "batch.sent": { actions: "noteBatch" },
        "server.silent": { guard: "isNewSilence", actions: "noteSilence" },
        "server.answered": { actions: "noteAnswer" },
      },
      states: {
        turns: {
          description: "Gives each row its turn, in order.",
          initial: "calling",
          on: { "row.*": { actions: "noteRow" } },
          states: {
            calling: {
              description: "Calls one row, and waits until it ends or waits for the server.",
              entry: ["noteStart", "callRow"],
              on: { "row.*": { guard: "isItsTurn", target: "between", actions: "noteRow" } },
            },
            between: {
              description: "Calls the next row, unless the server does not answer.",
              always: [
                { guard: "isOver", target: "draining" },
                { guard: "isBusy", target: "pausing" },
                { guard: "hasRoom", target: "calling" },
                { target: "full" },
              ],
            },
            pausing: {
              description: "Lets the page paint and take input.",
              entry: "pause",
              exit: ["resume", "notePause"],
              after: { pause: "between" },
              on: { "page.served": "between" },
            },
            full: {
              description: "Too many rows wait for the server. Each has its own deadline.",
              always: [
                { guard: "hasRoom", target: "between" },
                { guard: "areMostAsking", actions: ["noteBatch", "sendBatch"] },
              ],
            },
            draining: {
              description: "Waits for the rows that have not ended.",
              entry: "reportWaiting",
              always: [
                { guard: "haveAllEnded", target: "#rows.done" },
                { guard: "areAllAsking", actions: ["noteBatch", "sendBatch"] },
              ],
            },
          },
        },
        requests: {
          description: "Fetches the rows in one request.",
          initial: "collecting",
          states: {
            collecting: {
              description: "Waits until the next request is due.",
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
