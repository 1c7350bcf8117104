import { assign, setup } from "xstate";

/** How long Retry waits for a tab that holds the turn. One that is only finishing takes far less. */
const CLAIM_TIMEOUT = 1_000;

/** Why the conversation is not being saved. */
export type StorageFault = "unreadable" | "unwritable";

export type ConversationEffect =
  | "read"
  | "makeRoom"
  | "show"
  | "claimTurn"
  | "holdTurn"
  | "releaseTurn"
  | "takeTurn"
  | "saveTurn"
  | "saveEndedTurn"
  | "saveLeftTurn"
  | "stopTurn";

/** It holds no text of the conversation, so an inspector sees none. */
export interface ConversationContext {
  fault: StorageFault | null;
  /** Whether another tab is carrying out a turn. */
  isBusyElsewhere: boolean;
}

export type ConversationEvent =
  /** From the person, while no turn is under way in this tab. */
  | { type: "message.asked" | "retry.asked" }
  /** A claim is refused if another tab has dealt with the turn since this one showed it. */
  | { type: "claim.granted" | "claim.refused" }
  | { type: "turn.began" | "turn.progressed" | "turn.ended" }
  /** The conversation was cleared, or another tab has retried this turn. */
  | { type: "turn.lost" }
  /** A write of this turn is about to run. */
  | { type: "write.starting" }
  /** Another tab has saved or gone, or there is news of a call that has ended. */
  | { type: "changed" }
  | { type: "page.left" | "page.arrived" }
  | { type: "storage.answered"; fault: StorageFault | null }
  | { type: "shown"; isBusyElsewhere: boolean };

const provided = (): void => {};

const effects: Record<ConversationEffect, () => void> = {
  read: provided,
  makeRoom: provided,
  show: provided,
  claimTurn: provided,
  holdTurn: provided,
  releaseTurn: provided,
  takeTurn: provided,
  saveTurn: provided,
  saveEndedTurn: provided,
  saveLeftTurn: provided,
  stopTurn: provided,
};

/**
 * One tab's part in a stored conversation. Each turn has one writer, which holds that turn's lock.
 * Every save reads first, so that it keeps the other tabs' turns and notices a removal.
 */
export const conversationMachine = setup({
  types: {} as { context: ConversationContext; events: ConversationEvent },
  delays: { claim: CLAIM_TIMEOUT },
  actions: {
    ...effects,
    noteFault: assign(({ event }) =>
      event.type === "storage.answered" ? { fault: event.fault } : {},
    ),
    noteShown: assign(({ event }) =>
      event.type === "shown" ? { isBusyElsewhere: event.isBusyElsewhere } : {},
    ),
  },
}).createMachine({
  id: "conversation",
  description: "One tab's part in a stored conversation.",
  context: { fault: null, isBusyElsewhere: false },
  initial: "away",
  on: {
    "storage.answered": { actions: "noteFault" },
    shown: { actions: "noteShown" },
  },
  states: {
    following: {
      description: "This tab has no turn under way, and shows what the other tabs save.",
      on: {
        changed: { actions: ["read", "show"] },
        "message.asked": { target: "owning.starting", actions: ["read", "makeRoom", "show"] },
        "retry.asked": "owning.claiming",
        "turn.progressed": { target: "owning.writing", actions: "takeTurn" },
        "page.left": "away.idle",
      },
    },

    owning: {
      description: "The last turn is this tab's, or is about to be.",
      exit: "releaseTurn",
      initial: "starting",
      on: { "page.left": "away.idle" },
      states: {
        claiming: {
          description: "Retry waits for the turn's lock, so that only one tab carries on.",
          entry: "claimTurn",
          after: { claim: { target: "#conversation.following", actions: ["read", "show"] } },
          on: {
            changed: { actions: ["read", "show"] },
            "claim.granted": { target: "starting", actions: "show" },
            "claim.refused": { target: "#conversation.following", actions: "show" },
            "message.asked": { target: "starting", actions: ["read", "makeRoom", "show"] },
          },
        },
        starting: {
          description: "The screen is up to date, and the request is being made.",
          on: {
            "message.asked": { actions: ["read", "makeRoom", "show"] },
            "turn.began": { target: "writing", actions: "takeTurn" },
          },
        },
        writing: {
          description: "Saves each step of the turn. Other tabs' turns are shown when it ends.",
          entry: ["holdTurn", "saveTurn"],
          on: {
            "turn.progressed": { actions: "saveTurn" },
            "write.starting": { actions: "saveTurn" },
            changed: { actions: "read" },
            "turn.ended": { target: "#conversation.following", actions: ["saveEndedTurn", "show"] },
            "turn.lost": "#conversation.yielding",
            "page.left": { target: "#conversation.away.midTurn", actions: "saveLeftTurn" },
          },
        },
      },
    },

    yielding: {
      description:
        "The turn is stopped, and no more of it is saved. Stopping has its own deadline.",
      entry: "stopTurn",
      on: {
        "turn.ended": { target: "following", actions: ["read", "show"] },
        "page.left": "away.idle",
      },
    },

    away: {
      description: "The chat is not on the page: not yet, or no longer. It may come back.",
      initial: "idle",
      states: {
        idle: {
          description: "No turn was under way.",
          on: {
            "page.arrived": { target: "#conversation.following", actions: ["read", "show"] },
            "message.asked": {
              target: "#conversation.owning.starting",
              actions: ["read", "makeRoom", "show"],
            },
            "retry.asked": "#conversation.owning.claiming",
          },
        },
        midTurn: {
          description:
            "The turn is stored as stopped. Requests that fail as the page goes do not change that.",
          on: {
            "write.starting": { actions: "saveLeftTurn" },
            "turn.lost": "#conversation.yielding",
            "page.arrived": "#conversation.owning.writing",
          },
        },
      },
    },
  },
});
