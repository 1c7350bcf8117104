import type { CallState } from "../../../machines/call.types.js";
import { explain } from "../../../machines/explain.js";
import { type Receipt, toReceipt } from "../../../machines/receipt.js";
import { sameJson } from "../json/compare.js";
import { messageOf } from "../json/text.js";
import { closePrompt } from "../stages/confirm.js";
import { changesSinceRun } from "../stages/diff.js";
import { abortRun } from "../stages/run.js";
import { stopWatching } from "../stages/watch.js";
import type { Call } from "./call.js";
import { runEffects } from "./provide.js";

/** Runs a call's effects, keeps its timeline, and cleans up after it however its actor ends. */
export function follow(call: Call, onEnd: (receipt: Receipt) => void): void {
  const { page, actor, entry, signal } = call;
  const cancel = (): void => call.send({ type: "cancel" });
  let value: unknown;
  let transitionAt = entry.since;

  function enter(state: CallState, receipt?: Receipt): void {
    const timeline = [...entry.info.timeline, { state, at: entry.since }];
    page.history.update(entry, { ...entry.info, timeline, ...(receipt && { receipt }) });
  }

  function end(receipt: Receipt): void {
    subscription.unsubscribe();
    signal?.removeEventListener?.("abort", cancel);
    onEnd(receipt);
    page.queue.leave(call);
    entry.since = page.now();
    enter(receipt.ok ? "succeeded" : "failed", receipt);
    if (call.running) page.notify();
  }

  /** The actor was stopped from outside, or an effect threw. The call still gets its receipt. */
  function endAbruptly(code: "CANCELLED" | "EXECUTION_FAILED", cause?: string): void {
    stopWatching(call);
    closePrompt(call);
    abortRun(call);
    const ran = call.running !== undefined;
    const context = { ...actor.getSnapshot().context, ran, ...(ran && changesSinceRun(call)) };
    end(toReceipt({ ...context, error: { code, message: explain(code, context, cause) } }));
  }

  // Ahead of the effects, so that the time they take counts for their own state.
  actor.subscribe(() => (transitionAt = page.now()));
  runEffects(actor, (thrown) => {
    page.report(thrown);
    endAbruptly("EXECUTION_FAILED", call.secrets.quote(messageOf(thrown)));
  });
  const subscription = actor.subscribe({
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
    complete: () => endAbruptly("CANCELLED"),
  });
  // Optional calls, because `call` never throws, even when given a controller for its signal.
  signal?.addEventListener?.("abort", cancel);
}
