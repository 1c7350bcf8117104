import { soon } from "../attempt.js";
import type { Call } from "../calls/call.js";

/** Answers once every UI has committed what is scheduled now. */
export function awaitCommit(call: Call): void {
  const { uis } = call.page;
  const stops: (() => void)[] = [];
  let remaining = 0;
  call.stopWatching = () => {
    remaining = Infinity;
    for (const stop of stops) stop();
  };
  function committed(): void {
    // Not on the commit's own stack: hooks further down have yet to hand over their callbacks.
    soon(() => {
      if (--remaining === 0) call.send({ type: "ui.committed" });
    });
  }
  // Not on the caller's stack either: an approval or a stop may come from a React effect.
  soon(() => {
    if (remaining === Infinity) return;
    for (const ui of uis) stops.push(ui.whenCommitted(committed));
    remaining = stops.length + 1;
    committed();
  });
}

export function watchPage(call: Call): void {
  call.stopWatching = call.page.changes.on(() => call.send({ type: "page.changed" }));
}

export function stopWatching(call: Pick<Call, "stopWatching">): void {
  call.stopWatching?.();
  call.stopWatching = undefined;
}
