import { setup } from "xstate";
import { POLL_INTERVAL, type Timeouts } from "./timeouts.js";

/** The page with which Next.js answers a server action. */
export interface NewPage {
  /** Where the action has redirected. */
  to?: string | undefined;
  /** Whether the action has said that cached data is out of date. */
  isRevalidated?: boolean;
}

/** What a redirect suggests, for a call whose check cannot tell. `detail` says where it led. */
export interface Redirect {
  sign: "saved" | "unclear" | "turnedAway";
  detail: string;
}

const TURNED_AWAY = /\b((log|sign)[-_]?in|unauthori[sz]ed)\b|[/?&]error\b/i;

/** An action revalidates after its save. Next.js 16 says the same of one that only clears a session's cookie. */
export function signOf({ to = "", isRevalidated }: NewPage): Redirect["sign"] {
  if (TURNED_AWAY.test(to)) return "turnedAway";
  return isRevalidated ? "saved" : "unclear";
}

const newPageSetup = setup({
  types: {} as { context: Timeouts; input: Timeouts; events: { type: "page.rendered" } },
  delays: { patience: ({ context }) => context.run + context.outcome, poll: POLL_INTERVAL },
  actions: { readPage: (): void => {} },
});

/** Until the new page is rendered, the old one stays on the screen, and so do its optimistic values. */
export const newPageMachine = newPageSetup.createMachine({
  id: "newPage",
  description: "The wait for the page with which a server action has answered.",
  context: ({ input }) => input,
  initial: "loading",
  states: {
    loading: {
      description: "The page is on its way. The deadline is the call's, and a later page is news.",
      on: { "page.rendered": "rendered" },
      after: { patience: "abandoned" },
      initial: "polling",
      states: {
        polling: {
          description: "Asks at every poll whether React still waits for the page.",
          entry: "readPage",
          after: { poll: { target: "polling", reenter: true } },
        },
      },
    },
    rendered: { type: "final", description: "The page shows what the server has sent." },
    abandoned: { type: "final", description: "The page never came, so the outcome stays unknown." },
  },
});
