import { assign, setup } from "xstate";
import { POLL_INTERVAL, type Timeouts } from "./timeouts.js";

export type TakeBackEffect = "listen" | "look";

export type TakeBackEvent = { type: "person.touched" | "person.operated" | "calls.expired" };

// How long after its success the page may take a call's change back.
const WINDOW = 10_000;

/** Polls are counted too, since a test's fake timers may leave the time standing. */
export function hasExpired(age: number, polls: number): boolean {
  return Math.max(age, polls * POLL_INTERVAL) > WINDOW;
}

/** A page that has announced no change is read once a second, since that takes a look at every record. */
export function isLookDue(polls: number): boolean {
  return polls % 10 === 0;
}

const provided = (): void => {};

const takeBackSetup = setup({
  types: {} as {
    context: { timeouts: Timeouts; polls: number };
    events: TakeBackEvent;
    input: { timeouts: Timeouts };
  },
  delays: {
    poll: POLL_INTERVAL,
    // The page is read only at a poll, so a touch lasts for one more.
    touch: ({ context }) => context.timeouts.settle + POLL_INTERVAL,
    // An operation ends as a touch, so that a key pressed at its very end has its time too.
    operation: ({ context: { timeouts } }) => Math.max(timeouts.expect - timeouts.settle, 0),
  },
  actions: {
    listen: provided,
    look: provided,
    notePoll: assign({ polls: ({ context }) => context.polls + 1 }),
  },
});

/** Watches the changes of an executor's recent calls. One actor serves them all, so a call pays for none. */
export const takeBackMachine = takeBackSetup.createMachine({
  id: "takeBack",
  description: "Watches whether the page takes back what a successful call has changed.",
  context: ({ input }) => ({ ...input, polls: 0 }),
  initial: "watching",
  states: {
    watching: {
      description: "A call has succeeded in the last ten seconds.",
      type: "parallel",
      entry: "listen",
      on: { "calls.expired": "done" },
      states: {
        page: {
          description: "Follows the page.",
          initial: "polling",
          states: {
            polling: {
              description: "Compares the page with each call's change, at every poll.",
              after: { poll: { target: "polling", reenter: true, actions: ["notePoll", "look"] } },
            },
          },
        },
        person: {
          description: "Follows the person, who may put the old state back themselves.",
          initial: "away",
          on: { "person.operated": ".operating" },
          states: {
            away: {
              description: "What changes now is the app's doing.",
              on: { "person.touched": "touching" },
            },
            touching: {
              description: "The person has typed or clicked, which acts at once if at all.",
              after: { touch: "away" },
              on: { "person.touched": { target: "touching", reenter: true } },
            },
            operating: {
              description:
                "The person has used a control, which may act once a server has answered.",
              after: { operation: "touching" },
            },
          },
        },
      },
    },
    done: { type: "final", description: "No call is left to watch." },
  },
});
