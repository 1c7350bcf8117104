import type { Host } from "../core/host.js";
import type { CallInfo } from "../core/index.js";

// As long as Testing Library waits. A mock server, or one on this machine, has answered by then.
const MAX_REAL_TIME = 1_000;

/** Returns a function that says whether a call has just begun to wait for the requests that it started. */
export function watchRequests(host: Host): () => boolean {
  const waitingSince = new Map<CallInfo["actor"], number | undefined>();
  host.onCall(({ actor, receipt }) => {
    if (receipt) waitingSince.delete(actor);
    else if (!waitingSince.has(actor)) waitingSince.set(actor, undefined);
  });
  return () =>
    [...waitingSince].some(([actor, since = host.now()]) => {
      const { hasSent, isAnswered } = actor.getSnapshot().context;
      if (!hasSent || isAnswered) return false;
      waitingSince.set(actor, since);
      return host.now() - since < MAX_REAL_TIME;
    });
}
