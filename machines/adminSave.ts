import { assign, setup } from "xstate";

export type AdminSaveEvent =
  | { type: "save.sent" | "save.accepted" | "watch.stopped" }
  | { type: "save.failed"; error: unknown };

/** How long an agent's write waits for the person's save of its row. An undo bar closes after about five seconds. */
export const SAVE_WAIT = 10_000;

const adminSaveSetup = setup({
  types: {} as { context: { error: unknown }; events: AdminSaveEvent },
  // An undo bar stays open while the pointer is over it, and an app's own bar may never answer.
  delays: { answer: 120_000 },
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
      initial: "behindBar",
      states: {
        behindBar: { description: "The person may still press Undo.", on: { "save.sent": "sent" } },
        sent: { description: "Waits for the server's answer." },
      },
    },
    accepted: { type: "final", description: "The server has the values." },
    failed: { type: "final", description: "The server refused it, or the person pressed Undo." },
    unanswered: { type: "final", description: "What became of it is not known." },
  },
});
