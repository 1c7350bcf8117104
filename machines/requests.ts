import { assign, setup } from "xstate";
import { objectsToValues, type Refusal } from "./refusal.js";
import { POLL_INTERVAL, type Timeouts } from "./timeouts.js";

export type RequestsEffect = "readRequests" | "checkPage" | "awaitForm" | "stopWatching";

/** A request that keeps failing is given up after this many tries, as a poll may go on for ever. */
export const MAX_TRIES = 5;

/** How long an `XMLHttpRequest` that was opened may wait to be sent. axios first reads a cookie. */
const SEND_TIMEOUT = 1_000;

// A request ends with its headers. The app has yet to read the body, and to tell its stores.
const REACTION = 50;

/** Whether the app has dealt with an answer of this age. A refusal is sure to need a rollback, which takes time. */
export function hasReacted(age: number, isRefusal: boolean): boolean {
  return age >= (isRefusal ? REACTION : 0);
}

/** Whether what the app does may still be its reaction to an answer of this age. */
export function followsAnswer(age: number): boolean {
  return age < REACTION;
}

/** How many requests it takes to show a rhythm, and how far a busy page may stray from it. */
export const RHYTHM = 4;
export const JITTER = 250;

/** How much later than a wrapper Resource Timing may see the same request start. */
export const MAX_LAG = 1_000;

/** Whether these requests come at even intervals, or each after the same pause since the last one ended. */
export function isSteady(run: { start: number; end?: number }[]): boolean {
  function isEven(side: "start" | "end", least: number): boolean {
    const gaps = run.slice(1).map(({ start }, index) => start - (run[index]?.[side] ?? Infinity));
    return Math.min(...gaps) >= least && Math.max(...gaps) - Math.min(...gaps) <= JITTER;
  }
  // A page that loads sends many at once, which is no rhythm.
  return run.length === RHYTHM && (isEven("start", 5) || isEven("end", -1));
}

/** Whether a request of this age can still be part of a rhythm, or come to an end. */
export function isTraceKept(age: number): boolean {
  return age < 300_000;
}

/** The browser sends `change` or `submit` in the task of the press, but the app's handlers run in between. */
export function followsPress(age: number): boolean {
  return age < 100;
}

/** Whether a refusal of this age is the last word, since the app would have sent the request again by now. */
export function isRefusalFinal({ status }: Refusal, age: number, { expect }: Timeouts): boolean {
  return objectsToValues(status) || age >= expect;
}

/** How the requests of a call stand. */
export interface Answers {
  refusal?: Refusal | undefined;
  /** How often the refused request was sent. */
  tries: number;
  isAccepted: boolean;
  /** Whether the app has gone on to read from the server, and how far it is with that. */
  reload?: "pending" | "done" | undefined;
  /** A failed request that may be none of the save. It counts only if the page takes the change back. */
  aside?: Refusal | undefined;
  /** A request that is left out for now: it has only been opened, or it seems to be a poll. */
  doubt?: "unsent" | "poll" | undefined;
}

export type RequestsEvent =
  | { type: "request.pending" | "page.tookBack" | "form.rejected" | "form.settled" }
  /** One of the requests has failed, or all have ended. */
  | ({ type: "request.ended" } & Answers);

interface RequestsInput {
  timeouts: Timeouts;
  /** Whether the call has submitted a form. */
  hasForm?: boolean;
}

type RequestsContext = Answers & RequestsInput;

const provided = (): void => {};

const requestsSetup = setup({
  types: {} as {
    context: RequestsContext;
    events: RequestsEvent;
    input: RequestsInput;
    output: Answers;
  },
  delays: {
    // If a request was taken for a poll by mistake, the real poll comes within its jitter.
    reaction: ({ context: { doubt, timeouts } }) =>
      doubt ? Math.min(doubt === "poll" ? JITTER : SEND_TIMEOUT, timeouts.outcome / 2) : REACTION,
    // Clients wait longer before each try.
    resend: ({ context: { timeouts, tries } }) =>
      Math.min(timeouts.expect * tries, timeouts.outcome / 2),
    reload: ({ context: { timeouts } }) => Math.min(timeouts.expect, timeouts.outcome / 2),
    form: ({ context }) => context.timeouts.outcome / 2,
    poll: POLL_INTERVAL,
  },
  guards: {
    hasForm: ({ context }) => !!context.hasForm,
    isReloading: ({ context }) => !context.refusal && context.reload === "pending",
    hasReloaded: ({ event }) => "reload" in event && event.reload === "done",
    mayBeSentAgain: ({ context: { refusal, tries } }) =>
      refusal !== undefined && !objectsToValues(refusal.status) && tries < MAX_TRIES,
  },
  actions: {
    readRequests: provided,
    checkPage: provided,
    awaitForm: provided,
    stopWatching: provided,
    noteAnswers: assign(({ event: { type: _type, ...answers } }) => answers),
  },
});

/** The wait for the requests that a call has started. It runs beside the call, as its outcome. */
export const requestsMachine = requestsSetup.createMachine({
  id: "requests",
  description: "The requests that a call has started, and that its run did not wait for.",
  context: ({ input }) => ({ ...input, tries: 0, isAccepted: false }),
  output: ({ context }) => context,
  initial: "pending",
  states: {
    pending: {
      description: "Waits for the server. The deadline is the call's, and a later answer is news.",
      entry: "readRequests",
      on: { "request.ended": { target: "reacting", actions: "noteAnswers" } },
    },
    reacting: {
      description: "Lets the app act on the answer, and a doubtful request show what it is.",
      after: {
        reaction: [
          { guard: "hasForm", target: "showing" },
          { guard: "mayBeSentAgain", target: "awaitingResend" },
          { guard: "isReloading", target: "reloading" },
          { target: "answered" },
        ],
      },
      on: {
        "request.pending": "pending",
        "request.ended": { target: "reacting", reenter: true, actions: "noteAnswers" },
      },
    },
    reloading: {
      description: "The app reads its data again, which shows what the server has really kept.",
      after: { reload: "answered" },
      on: {
        "request.pending": "pending",
        "request.ended": [
          { guard: "hasReloaded", target: "reacting", actions: "noteAnswers" },
          { actions: "noteAnswers" },
        ],
      },
    },
    showing: {
      description: "Lets a submitted form show the answer, which may be errors inside a 200.",
      entry: "awaitForm",
      exit: "stopWatching",
      after: { form: "answered" },
      on: {
        "request.pending": "pending",
        "request.ended": { actions: "noteAnswers" },
        "form.rejected": "answered",
        "form.settled": [
          { guard: "mayBeSentAgain", target: "awaitingResend" },
          { guard: "isReloading", target: "reloading" },
          { target: "answered" },
        ],
      },
    },
    awaitingResend: {
      description: "A refusal stands unless the app keeps its change and sends the request again.",
      on: {
        "request.pending": "pending",
        "request.ended": { actions: "noteAnswers" },
        "page.tookBack": "answered",
      },
      after: { resend: "answered" },
      initial: "polling",
      states: {
        polling: {
          description: "Looks at every poll whether the page has taken the change back.",
          entry: "checkPage",
          after: { poll: { target: "polling", reenter: true } },
        },
      },
    },
    answered: { type: "final", description: "The requests were accepted, refused or lost." },
  },
});
