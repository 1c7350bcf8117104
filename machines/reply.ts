import { assign, setup } from "xstate";

export type ReplyEvent =
  /** A ping is any chunk from the provider. Only some of them are part of the reply. */
  | { type: "model.pinged" | "model.wrote" | "client.gone" | "attempt.finished" }
  | {
      type: "attempt.failed";
      /** The same request may succeed a little later. */
      isTransient: boolean;
      /** Whether the page has been sent any of the reply. */
      hasOutput: boolean;
      /** How long the provider has asked us to wait, if it has. */
      askedWait: number | undefined;
      /** From 0 to 1. It keeps requests that failed together from coming back together. */
      jitter: number;
    };

export interface ReplyLimits {
  stallMs: number;
  maxRetries: number;
}

interface ReplyContext extends ReplyLimits {
  retries: number;
  /** The latest wait before a retry, and the sum of them all. */
  wait: number;
  waited: number;
}

// Some models think for minutes and send nothing. After five, Node's fetch gives up by itself.
export const STALL_TIMEOUT = 240_000;

// A model whose thinking is hidden sends only pings for as long as it thinks.
const THINKING_TIMEOUT = 1_800_000;

const FIRST_WAIT = 1_000;

// Past this, the person is better off being told.
const MAX_WAITED = 30_000;

function waitAfter(event: ReplyEvent, { retries }: ReplyContext): number {
  if (event.type !== "attempt.failed") return 0;
  return Math.ceil(event.askedWait ?? FIRST_WAIT * 2 ** retries * (1 - event.jitter / 2));
}

const replySetup = setup({
  types: {} as { context: ReplyContext; events: ReplyEvent; input: ReplyLimits },
  delays: {
    stall: ({ context }) => context.stallMs,
    thinking: ({ context }) => Math.max(THINKING_TIMEOUT, context.stallMs),
    wait: ({ context }) => context.wait,
  },
  guards: {
    mayRetry: ({ context, event }) =>
      event.type === "attempt.failed" &&
      event.isTransient &&
      !event.hasOutput &&
      context.retries < context.maxRetries &&
      context.waited + waitAfter(event, context) <= MAX_WAITED,
  },
  actions: {
    noteRetry: assign(({ context, event }) => {
      const wait = waitAfter(event, context);
      return { retries: context.retries + 1, wait, waited: context.waited + wait };
    }),
  },
});

/** The gateway's requests to the model for one reply. */
export const replyMachine = replySetup.createMachine({
  id: "reply",
  description: "Asks the model for one reply, and again if that fails for a passing reason.",
  context: ({ input }) => ({ ...input, retries: 0, wait: 0, waited: 0 }),
  initial: "asking",
  on: { "client.gone": ".stopped" },
  states: {
    asking: {
      description: "A request is open. Each piece of the reply renews the deadline.",
      after: { thinking: "endless" },
      on: {
        "model.wrote": { target: "asking", reenter: true },
        "attempt.finished": "finished",
        "attempt.failed": [
          { guard: "mayRetry", target: "waiting", actions: "noteRetry" },
          { target: "failed" },
        ],
      },
      initial: "listening",
      states: {
        listening: {
          description: "Waits for any sign of life, which a ping is too.",
          after: { stall: "#reply.stalled" },
          on: { "model.pinged": { target: "listening", reenter: true } },
        },
      },
    },
    waiting: { description: "Waits before the next try.", after: { wait: "asking" } },
    finished: { type: "final", description: "The reply is complete." },
    failed: { type: "final", description: "Another try would not help, or is not allowed." },
    stalled: { type: "final", description: "The provider has fallen silent." },
    endless: { type: "final", description: "The provider sends pings, and none of the reply." },
    stopped: { type: "final", description: "The client has gone, as it does on Stop." },
  },
});
