import { setup } from "xstate";

// Well inside the idle limits of proxies, which start at 30 seconds.
const MAX_SILENCE = 10_000;

const keepAliveSetup = setup({
  types: {} as { context: { stallMs: number }; events: { type: "chunk.sent" }; input: number },
  // So that a page whose limit is above the gateway's never gives up first.
  delays: { silence: ({ context }) => Math.min(MAX_SILENCE, context.stallMs / 2) },
  actions: { sendKeepAlive: (): void => {} },
});

/** Keeps a proxy and the page from giving up on a model that is thinking. Its input is the gateway's `stallMs`. */
export const keepAliveMachine = keepAliveSetup.createMachine({
  id: "keepAlive",
  description: "Fills the silences of the gateway's response, until it is stopped.",
  context: ({ input }) => ({ stallMs: input }),
  initial: "silent",
  states: {
    silent: {
      description: "Counts from the last thing that was sent.",
      after: { silence: { target: "silent", reenter: true, actions: "sendKeepAlive" } },
      on: { "chunk.sent": { target: "silent", reenter: true } },
    },
  },
});
