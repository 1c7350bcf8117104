import { soon } from "./attempt.js";
import type { CleanUp } from "./chart.js";
import type { Runtime } from "./runtime.js";

/** Calls `done` once every UI has committed what is scheduled now, and `hops` more microtasks have run. */
export function whenCommitted({ uis }: Pick<Runtime, "uis">, done: () => void, hops = 0): CleanUp {
  const stops: CleanUp[] = [];
  let remaining = 0;
  function committed(): void {
    // Not on the commit's own stack: hooks further down have yet to hand over their callbacks.
    soon(() => {
      if (hops-- > 0) committed();
      else if (--remaining === 0) done();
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

/** Renders the updates that are scheduled, at once. */
export function catchUp({ uis, report }: Runtime): void {
  try {
    for (const ui of uis) ui.catchUp();
  } catch (renderError) {
    report(renderError);
  }
}
