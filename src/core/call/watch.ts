import { soon } from "../attempt.js";
import type { Runtime } from "../runtime.js";
import type { Call } from "./call.js";
import type { CleanUp } from "./runner.js";

export function awaitCommit({ send, facts }: Call, runtime: Pick<Runtime, "uis">): CleanUp {
  // An expectation that has to turn true goes on waiting by itself. Any other call is better for
  // the turns that React takes, in which a store's batched update may still arrive.
  function mayHurry(): boolean {
    const { ran, expect, baseline, error } = facts();
    return ran && expect !== undefined && baseline !== "met" && !error;
  }
  return whenCommitted(runtime, () => send({ type: "ui.committed" }), mayHurry);
}

/** Calls `done` once every UI has committed what is scheduled now. */
export function whenCommitted(
  { uis }: Pick<Runtime, "uis">,
  done: () => void,
  mayHurry?: () => boolean,
): CleanUp {
  const stops: CleanUp[] = [];
  let remaining = 0;
  function committed(): void {
    // Not on the commit's own stack: hooks further down have yet to hand over their callbacks.
    soon(() => {
      if (--remaining === 0) done();
    });
  }
  // Not on the caller's stack either: an approval or a stop may come from a React effect.
  soon(() => {
    if (remaining === Infinity) return;
    for (const ui of uis) stops.push(ui.whenCommitted(committed, mayHurry?.()));
    remaining = stops.length + 1;
    committed();
  });
  return () => {
    remaining = Infinity;
    for (const stop of stops) stop();
  };
}

/** A check that reads the server is left to the poll, or 500 rows would keep waking each other. */
export function watchPage({ send, held }: Call, { changes }: Pick<Runtime, "changes">): CleanUp {
  return changes.on(() => held.server?.wasRead ?? send({ type: "page.changed" }));
}
