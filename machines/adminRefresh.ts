import { assign, setup } from "xstate";

export type AdminRefreshEffect = "refetch" | "ignoreRefetch" | "forgetRows";

export type AdminRefreshEvent =
  | { type: "write.started" | "screen.refreshed" }
  | { type: "write.ended"; ran: boolean };

const provided = (): void => {};

const adminRefreshSetup = setup({
  types: {} as { context: { writes: number; hasRun: boolean }; events: AdminRefreshEvent },
  // The next call goes ahead without the refreshed screen after this long.
  delays: { refresh: 2_000 },
  guards: {
    isOneOfSeveral: ({ context }) => context.writes > 1,
    hasRun: ({ context, event }) => context.hasRun || (event.type === "write.ended" && event.ran),
  },
  actions: {
    refetch: provided,
    ignoreRefetch: provided,
    forgetRows: provided,
    addWrite: assign({ writes: ({ context }) => context.writes + 1 }),
    removeWrite: assign(({ context, event }) => ({
      writes: context.writes - 1,
      hasRun: context.writes > 1 && (context.hasRun || (event.type === "write.ended" && event.ran)),
    })),
  },
});

/** When `<AdminAgent>` fetches the app's queries again. A refresh during a write would show in its receipt. */
export const adminRefreshMachine = adminRefreshSetup.createMachine({
  id: "adminRefresh",
  description: "Refreshes the screen once the last of the agent's writes has ended.",
  context: { writes: 0, hasRun: false },
  initial: "idle",
  on: {
    "write.started": { actions: "addWrite" },
    "write.ended": [
      { guard: "isOneOfSeveral", actions: "removeWrite" },
      { guard: "hasRun", target: ".refreshing", actions: "removeWrite" },
      // Or the next refresh would reset the form of a declined call's row.
      { actions: ["removeWrite", "forgetRows"] },
    ],
  },
  states: {
    idle: { description: "No refresh is under way." },
    refreshing: {
      description: "Waits until the screen shows what was fetched. Later calls wait too.",
      entry: ["refetch", "forgetRows"],
      exit: "ignoreRefetch",
      after: { refresh: "idle" },
      on: { "screen.refreshed": "idle" },
    },
  },
});
