import { assign, setup } from "xstate";

export type AdminSaveEvent =
  | { type: "save.sent" | "save.accepted" | "watch.stopped" | "write.waiting" }
  | { type: "save.failed"; error: unknown };

const adminSaveSetup = setup({
  types: {} as { context: { error: unknown }; events: AdminSaveEvent },
  delays: {
    // An undo bar stays open while the pointer is over it, and an app's own bar may never answer.
    answer: 120_000,
    // Left alone, an undo bar closes after about five seconds.
    patience: 10_000,
  },
  actions: {
    noteError: assign(({ event }) => (event.type === "save.failed" ? { error: event.error } : {})),
  },
});

/** One of react-admin's undoable saves, which is shown at once and sent only when its undo bar closes. */
export const adminSaveMachine = adminSaveSetup.createMachine({
  id: "adminSave",
  description: "A save that react-admin has shown, and the server has not yet accepted.",
  context: { error: null },
  initial: "pending",
  states: {
    pending: {
      description: "The page shows values that the server does not hold yet.",
      after: { answer: "unanswered" },
      on: {
        "save.accepted": "accepted",
        "save.failed": { target: "failed", actions: "noteError" },
        "watch.stopped": "unanswered",
      },
      type: "parallel",
      states: {
        request: {
          description: "How far the save has come.",
          initial: "behindBar",
          states: {
            behindBar: {
              description: "The person may still press Undo.",
              on: { "save.sent": "sent" },
            },
            sent: { description: "Waits for the server's answer." },
          },
        },
        agent: {
          description: "Whether an agent's write of the same row is held up.",
          initial: "free",
          on: { "write.waiting": ".waiting" },
          states: {
            free: { description: "No write waits for this save." },
            waiting: {
              description: "A write waits for it, and is denied if it does not end soon.",
              after: { patience: "free" },
            },
          },
        },
      },
    },
    accepted: { type: "final", description: "The server has the values." },
    failed: { type: "final", description: "The server refused it, or the person pressed Undo." },
    unanswered: { type: "final", description: "What became of it is not known." },
  },
});
