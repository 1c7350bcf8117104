import { setup } from "xstate";

export type SaveEffect = "watchRequests" | "watchMessages" | "stopMessages" | "noteSent";

export type SaveEvent = {
  type:
    | "save.retried"
    | "save.superseded"
    | "server.accepted"
    | "server.refused"
    | "message.success"
    | "message.error";
};

/** For how many milliseconds after a save, or after an answer to it, a request may be its next step. */
export const NEXT_REQUEST_TIMEOUT = 1_000;

const provided = (): void => {};

const saveSetup = setup({
  types: {} as { events: SaveEvent },
  delays: { handlers: 16, message: 10_000, answer: 120_000 },
  actions: {
    watchRequests: provided,
    watchMessages: provided,
    stopMessages: provided,
    noteSent: provided,
  },
});

/**
 * Gathers the evidence on a save that no call follows, such as the person's own. A browser reports a
 * request only once it has ended, so a save with no evidence may still be on its way.
 */
export const saveMachine = saveSetup.createMachine({
  id: "save",
  description: "Learns whether a form's values were saved.",
  type: "parallel",
  entry: "watchRequests",
  states: {
    watch: {
      description: "How long ago the form was submitted.",
      initial: "sending",
      on: { "save.retried": ".sending" },
      states: {
        sending: {
          description: "The app's handlers run. A request that starts now is the save itself.",
          entry: ["stopMessages", "watchMessages"],
          exit: "noteSent",
          on: { "save.superseded": "late" },
          after: { handlers: "recent" },
        },
        recent: {
          description: "A message that appears now is about this save.",
          on: { "save.superseded": "late" },
          after: { message: "late" },
        },
        late: {
          description: "Only a slow server may still answer.",
          entry: "stopMessages",
          after: { answer: "over" },
        },
        over: { type: "final", description: "Nothing more is learned." },
      },
    },
    server: {
      description: "What the server has answered to the latest try that it has answered.",
      initial: "silent",
      on: { "server.accepted": ".accepted", "server.refused": ".refused" },
      states: {
        silent: { description: "No answer was seen, or the browser hides its status." },
        accepted: { description: "It has accepted the save." },
        refused: { description: "It has refused the save, or its answer was lost." },
      },
    },
    page: {
      description: "What the page has said since the latest try.",
      initial: "silent",
      on: { "message.error": ".objecting" },
      states: {
        silent: { description: "It has said nothing.", on: { "message.success": "confirming" } },
        confirming: { description: "It has reported a success." },
        objecting: { description: "It has reported an error.", on: { "save.retried": "silent" } },
      },
    },
  },
});
