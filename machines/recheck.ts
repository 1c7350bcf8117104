import { assign, setup } from "xstate";

/** The pauses between looks, which span about a minute. A request may still be on its way. */
const PAUSES = [1_000, 2_000, 4_000, 8_000, 15_000, 30_000];
const LOOK_TIMEOUT = 30_000;

export type RecheckEffect = "look" | "stopLooking";

export interface RecheckContext {
  pauses: number;
  /** Whether the last look asked a server. A change of the page is no reason to ask it again. */
  hasFetched: boolean;
}

export type RecheckEvent =
  | { type: "look.confirmed" | "page.changed" | "cancel" }
  | { type: "look.unconfirmed"; hasFetched: boolean };

const provided = (): void => {};

/**
 * Looks whether a call took effect after the page that ran it has gone. Only a success can be
 * seen: a change that is missing may still arrive, so that call stays unknown.
 */
export const recheckMachine = setup({
  types: {} as { context: RecheckContext; events: RecheckEvent },
  delays: { look: LOOK_TIMEOUT, pause: ({ context }) => PAUSES[context.pauses] ?? 0 },
  guards: {
    isOutOfPauses: ({ context }) => context.pauses >= PAUSES.length,
    hasNotFetched: ({ context }) => !context.hasFetched,
  },
  actions: {
    look: provided,
    stopLooking: provided,
    noteLook: assign({
      hasFetched: ({ event }) => event.type !== "look.unconfirmed" || event.hasFetched,
    }),
    notePause: assign({ pauses: ({ context }) => context.pauses + 1 }),
  },
}).createMachine({
  id: "recheck",
  description: "Looks whether an interrupted call took effect.",
  context: { pauses: 0, hasFetched: false },
  initial: "looking",
  on: { cancel: ".unknown" },
  states: {
    looking: {
      description: "Reads the called row, and asks the action's declaration about it.",
      entry: "look",
      exit: "stopLooking",
      after: {
        look: [
          { guard: "isOutOfPauses", target: "unknown" },
          { target: "pausing", actions: "noteLook" },
        ],
      },
      on: {
        "look.confirmed": "confirmed",
        "look.unconfirmed": [
          { guard: "isOutOfPauses", target: "unknown" },
          { target: "pausing", actions: "noteLook" },
        ],
      },
    },
    pausing: {
      description: "Waits for the request to arrive, or for the page to show the row.",
      after: { pause: { target: "looking", actions: "notePause" } },
      on: { "page.changed": { guard: "hasNotFetched", target: "looking" } },
    },
    confirmed: { type: "final", description: "The promised state was seen." },
    unknown: { type: "final", description: "The promised state was not seen." },
  },
});
