import { errorOf } from "../../../machines/call.setup.js";
import type { CallState } from "../../../machines/call.types.js";
import { type Receipt, toReceipt } from "../../../machines/receipt.js";
import { sameJson } from "../json/compare.js";
import { messageOf } from "../json/text.js";
import type { Runtime } from "../runtime.js";
import { admitChanges } from "./admitChanges.js";
import type { Call, StartStep, ValidCall } from "./call.js";
import { changesSinceRun } from "./diff.js";
import { effects } from "./effects.js";
import { runEffects } from "./runner.js";

/** Runs a call's effects, keeps its timeline, and cleans up after it however its actor ends. */
export function follow(call: Call, runtime: Runtime, startStep: StartStep): void {
  const { actor, entry, signal } = call;
  const { history, secrets, now } = runtime;
  const cancel = (): void => call.send({ type: "cancel" });
  let value: unknown;
  let transitionAt = entry.since;

  function enter(state: CallState, receipt?: Receipt): void {
    const timeline = [...entry.info.timeline, { state, at: entry.since }];
    history.update(entry, { ...entry.info, timeline, ...(receipt && { receipt }) });
  }

  function end(receipt: Receipt): void {
    for (const subscription of subscriptions) subscription.unsubscribe();
    signal?.removeEventListener?.("abort", cancel);
    entry.resolve(receipt);
    // A run that has finished keeps its signal, which the app may have passed to later work.
    cleanUp("run");
    secrets.vault?.retire(call);
    entry.since = now();
    enter(receipt.ok ? "succeeded" : "failed", receipt);
    if (call.facts().ran) runtime.notify();
  }

  /** The actor was stopped from outside. The call still gets its receipt. */
  function endStopped(): void {
    cleanUp();
    const facts = call.facts();
    const changes = facts.ran && admitChanges(changesSinceRun(call, runtime), secrets);
    end(toReceipt({ ...facts, ...changes, error: errorOf("CANCELLED", facts) }));
  }

  // Ahead of the effects, so that the time they take counts for their own state.
  const subscriptions = [actor.subscribe(() => (transitionAt = now()))];
  const cleanUp = runEffects(actor, effects, [call as ValidCall, runtime, startStep], (thrown) => {
    runtime.report(thrown);
    call.send({ type: "effect.threw", detail: messageOf(thrown) });
  });
  subscriptions.push(
    actor.subscribe({
      next(snapshot) {
        if (snapshot.output) return end(snapshot.output);
        if (sameJson(snapshot.value, value)) return;
        value = snapshot.value;
        entry.since = transitionAt;
        const state = (
          typeof value === "string" ? value : Object.keys(snapshot.value)[0]
        ) as CallState;
        if (state !== entry.info.timeline.at(-1)?.state) enter(state);
      },
      complete: endStopped,
    }),
  );
  // Optional calls, because `call` never throws, even when given a controller for its signal.
  signal?.addEventListener?.("abort", cancel);
}
