import { NEW_TURN, turnSetup } from "./turn.setup.js";

/**
 * The assistant's turn: all that follows one message from the person. The AI SDK sends the
 * requests, and this chart says whether it may go on.
 */
export const turnMachine = turnSetup.createMachine({
  id: "turn",
  description: "All that follows one message from the person.",
  context: () => ({ ...NEW_TURN, liveCalls: 0, omittedTools: [], stallMs: null }),
  initial: "idle",
  on: {
    stop: ".stopping.stopped",
    interrupt: { target: ".stopping", actions: "declinePrompt" },
    "request.sent": { target: ".streaming", actions: "noteRequest" },
    "call.started": { actions: "addCall" },
    "call.ended": { actions: "removeCall" },
  },
  states: {
    idle: {
      description: "Nothing is under way, so the person may send a message.",
      on: {
        send: { target: "streaming", actions: "beginTurn" },
        stop: ".halted",
        restore: { target: ".halted", actions: ["beginTurn", "noteEnding"] },
        reset: { target: ".ready", actions: ["beginTurn", "forgetTools"] },
      },
      initial: "ready",
      states: {
        ready: {
          description: "The model has answered, or waits for a tool that is not the page's.",
          on: {
            "results.ready": [
              { guard: "isAtLimit", target: "#turn.idle.halted", actions: "noteResults" },
              { target: "#turn.streaming", actions: "noteResults" },
            ],
            "call.started": { target: "#turn.runningCalls", actions: "addCall" },
          },
        },
        halted: { description: "The turn was cut short, and only the person can go on." },
      },
    },

    streaming: {
      description: "Waits for the model's reply. Whatever arrives starts the deadline again.",
      entry: "allowCalls",
      after: {
        stall: {
          guard: "hasStallLimit",
          target: "finishingCalls",
          actions: ["noteStall", "abortRequest", "reportStall"],
        },
      },
      on: {
        "request.sent": { target: "streaming", reenter: true, actions: "noteRequest" },
        "reply.progressed": { target: "streaming", reenter: true },
        "request.overflowed": { actions: "noteOverflow" },
        "request.diagnosed": { actions: "noteFailure" },
        "request.failed": [
          { guard: "mayShorten", target: "shortening" },
          { target: "finishingCalls", actions: "noteFailed" },
        ],
        "reply.ended": [
          { guard: "hasNotice", target: "finishingCalls", actions: "noteNotice" },
          { guard: "hasCalls", target: "runningCalls" },
          { target: "idle" },
        ],
      },
    },

    runningCalls: {
      description: "Waits for the receipts. The deadlines of the calls bound the wait.",
      on: {
        "results.ready": [
          { guard: "isAtLimit", target: "#turn.idle.halted", actions: "noteResults" },
          { target: "#turn.streaming", actions: "noteResults" },
        ],
        "call.ended": { guard: "isLastCall", target: "idle", actions: "removeCall" },
      },
    },

    finishingCalls: {
      description:
        "The reply failed. Its calls may finish, so that a retry can carry on from them.",
      always: { guard: "hasNoCalls", target: "idle.halted" },
    },

    shortening: {
      description: "The conversation is too long, so its older part is left out.",
      entry: "shorten",
      on: {
        "shorten.done": { target: "streaming", actions: ["noteShortened", "resend"] },
        "shorten.failed": { target: "finishingCalls", actions: "noteTooLong" },
      },
    },

    stopping: {
      description: "Aborts the request, cancels the calls, and waits until each has its result.",
      entry: "cancelWork",
      after: { stop: "idle.halted" },
      on: {
        "work.ended": "idle.halted",
        // The request had been asked for, but had not left yet.
        "request.sent": { actions: "abortRequest" },
        stop: ".stopped",
        interrupt: {},
      },
      initial: "interrupted",
      states: {
        interrupted: { description: "A new message or a retry is waiting." },
        // On exit, because a message that was sent a moment ago is in the chat only by then.
        stopped: { description: "The request no longer stands.", exit: "markStopped" },
      },
    },
  },
});
