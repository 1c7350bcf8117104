// The page with which Next.js answers a server action that has revalidated or redirected.
import { type NewPage, newPageMachine, type Redirect, signOf } from "../../../machines/newPage.js";
import type { Call } from "../call/call.js";
import { createChart } from "../chart.js";
import type { Runtime } from "../runtime.js";

export function newPageIn(headers: Partial<Headers> | undefined): NewPage | undefined {
  const to = headers?.get?.("x-action-redirect")?.split(";")[0];
  // Next.js 15 sends `[paths, tags, cookies]` with each answer, and Next.js 16 a number or nothing.
  const isRevalidated = /^(\[\[\],)?[1-9]/.test(headers?.get?.("x-action-revalidated") ?? "");
  return to || isRevalidated ? { to, isRevalidated } : undefined;
}

/** Next.js ends a server action that calls `redirect()` by throwing, which is no failure. */
export function takeRedirect({ held }: Call, thrown: unknown): boolean {
  const digest = thrown instanceof Error ? String(Reflect.get(thrown, "digest")) : "";
  const [kind, , to = ""] = digest.split(";");
  if (kind === "NEXT_REDIRECT") held.redirectedTo = to;
  return kind === "NEXT_REDIRECT";
}

function newPageOf({ held: { requests, redirectedTo } }: Call): NewPage | undefined {
  const sent = requests?.list.findLast((it) => it.sent.newPage)?.sent.newPage;
  return redirectedTo === undefined ? sent : { ...sent, to: redirectedTo };
}

export function redirectOf(call: Call): Redirect | undefined {
  const page = newPageOf(call);
  if (page?.to === undefined) return undefined;
  // The query is left out, since it may hold a token.
  const detail = `the server redirected to ${page.to.split(/[?#]/)[0]}, which does not show whether it made the change`;
  return { sign: signOf(page), detail };
}

/** Calls `done` once the page is on the screen, or at once if the server has sent none. */
export function awaitNewPage(call: Call, runtime: Runtime, done: () => void): void {
  if (!newPageOf(call)) return done();
  const redirect = redirectOf(call);
  function readPage(): void {
    // A page that is only revalidated keeps its content, so a fallback on it is about something else.
    const isLoading = [...runtime.uis].some((ui) => ui.isLoading?.(Boolean(redirect)));
    if (!isLoading) chart.send({ type: "page.rendered" });
  }
  const chart = createChart(newPageMachine, { readPage }, runtime, {
    name: `${call.actionId} new page (${call.callId})`,
    input: call.facts().timeouts,
    parent: call.actor,
  });
  chart.start([], {
    onEnd(end) {
      if (!end.matches("rendered")) return;
      if (redirect) call.send({ type: "run.redirected", ...redirect });
      done();
    },
  });
}
