import { setup } from "xstate";
import type { Timeouts } from "./timeouts.js";

export type AccessEvent = { type: "policies.answered" | "cancel" };

// Each request to a model waits for this answer, and the lack of it fails nothing.
const MAX_WAIT = 5_000;

const accessSetup = setup({
  types: {} as { context: { timeouts: Timeouts }; events: AccessEvent; input: Timeouts },
  delays: { answer: ({ context }) => Math.min(context.timeouts.run, MAX_WAIT) },
});

/** The wait for an async policy to say what a caller may read. */
export const accessMachine = accessSetup.createMachine({
  id: "access",
  description: "Waits for the policies to say what a caller may read.",
  context: ({ input }) => ({ timeouts: input }),
  initial: "asking",
  states: {
    asking: {
      description: "A policy has yet to answer about the page, or about a type of record.",
      after: { answer: "unanswered" },
      on: { "policies.answered": "answered", cancel: "unanswered" },
    },
    answered: { type: "final", description: "Every policy has answered." },
    unanswered: { type: "final", description: "What has not been allowed by now is withheld." },
  },
});
