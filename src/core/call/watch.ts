import { soon } from "../attempt.js";
import type { Runtime } from "../runtime.js";
import type { Call } from "./call.js";
import type { CleanUp } from "./runner.js";

export function awaitCommit({ send }: Call, runtime: Pick<Runtime, "uis">): CleanUp {
  return whenCommitted(runtime, () => send({ type: "ui.committed" }));
}

/** Calls `done` once every UI has committed what is scheduled now. */
export function whenCommitted({ uis }: Pick<Runtime, "uis">, done: () => void): CleanUp {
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
    for (const ui of uis) stops.push(ui.whenCommitted(committed));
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
