import type { Host } from "../core/host.js";
import type { CallInfo } from "../core/index.js";

// Enough for a form and its fields. One that is still busy by then is taken to its deadline at once.
const MAX_REAL_TIME = 3_000;

/** Returns a function that says whether an element tool or a form tool is operating its control. */
export function watchControls(host: Host): () => boolean {
  const startedAt = new Map<CallInfo["actor"], number>();
  host.onCall(({ actor, actionId, timeline }) => {
    const { state, at } = timeline.at(-1) ?? {};
    const isControl =
      state === "run" && [...host.ownersOf(actionId)].some((it) => it.element && !it.declared.run);
    if (isControl) startedAt.set(actor, at as number);
    else startedAt.delete(actor);
  });
  return () =>
    [...startedAt].some(
      ([actor, at]) =>
        actor.getSnapshot().matches({ run: "running" }) && host.now() - at < MAX_REAL_TIME,
    );
}
