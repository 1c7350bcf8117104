import { setup } from "xstate";

export type ArrivalEffect = "watchRequests" | "look";

export type ArrivalEvent = {
  type: "page.shown" | "page.idle" | "page.loading" | "request.sent" | "call.ended";
};

/** Near the call's deadline, a page is judged as it is, so that these waits cannot fail it. */
export function isRestOverdue(sinceOpen: number, timeout: number): boolean {
  return sinceOpen >= 0.9 * timeout;
}

const provided = (): void => {};

const arrivalSetup = setup({
  types: {} as { events: ArrivalEvent },
  delays: { redirect: 150, rest: 2_000 },
  actions: { watchRequests: provided, look: provided },
});

/** It runs inside the check of `open_page`, so that call's deadline bounds it. */
export const arrivalMachine = arrivalSetup.createMachine({
  id: "arrival",
  description: "Watches a new page, which may yet load, redirect or crash.",
  initial: "opening",
  entry: "watchRequests",
  on: { "call.ended": ".over" },
  states: {
    opening: {
      description: "The router, or a list, is still loading.",
      on: { "page.shown": "watching" },
    },
    watching: {
      description: "The page is shown. A long poll or a disabled list never ends, hence the limit.",
      after: { rest: "rested" },
      initial: "busy",
      states: {
        busy: {
          description: "A request is open, or a list is missing.",
          entry: "look",
          on: { "page.idle": "quiet" },
          after: { redirect: { target: "busy", reenter: true } },
        },
        quiet: {
          description: "The page may redirect from a timer, or from the answer to a request.",
          on: { "request.sent": "busy" },
          after: { redirect: "confirming" },
        },
        confirming: {
          description: "A list may have begun to load in the meantime.",
          entry: "look",
          on: { "page.idle": "#arrival.rested", "page.loading": "busy" },
        },
      },
    },
    rested: { description: "The page can be judged.", on: { "page.loading": "opening" } },
    over: { type: "final", description: "The call has ended." },
  },
});
