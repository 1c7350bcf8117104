import { setup } from "xstate";
import type { Timeouts } from "./timeouts.js";

export type AuditEffect = "fetchRows";

const provided = (): void => {};

const auditSetup = setup({
  types: {} as {
    context: { timeouts: Timeouts };
    events: { type: "fetch.ended" };
    input: Timeouts;
  },
  delays: { fetch: ({ context }) => context.timeouts.run },
  actions: { fetchRows: provided },
});

/** The wait for the new values of a late success, which only its audit entry needs. */
export const auditMachine = auditSetup.createMachine({
  id: "audit",
  description: "Fetches the rows of a late success for its audit entry.",
  context: ({ input }) => ({ timeouts: input }),
  initial: "fetching",
  states: {
    fetching: {
      description: "Asks the server for the called rows, which the check has not read.",
      entry: "fetchRows",
      after: { fetch: "ready" },
      on: { "fetch.ended": "ready" },
    },
    ready: { type: "final", description: "The entry is made, with the rows if they have come." },
  },
});
