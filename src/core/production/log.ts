import { soon } from "../attempt.js";
import type { Call } from "../call/call.js";
import type { LateResult } from "../executor.types.js";
import type { Runtime } from "../runtime.js";
import { startAudit } from "./audit.js";
import { startTrace } from "./trace.js";

/** Tells `onAudit` and `tracer` that a call has ended, or of its late result. */
export type Log = (late?: LateResult) => void;

const lastLate = new WeakMap<Call, LateResult>();

/** There is none for an executor with neither option. */
export function openLog(call: Call, runtime: Runtime): Log | undefined {
  const { onAudit, tracer, report } = runtime;
  if (!onAudit && !tracer) return undefined;
  const writers = [tracer && startTrace(call, runtime), onAudit && startAudit(call, runtime)];

  return (late) => {
    if (late) {
      // A result is noted again when the offer to undo it follows.
      const last = lastLate.get(call);
      if (last?.ok === late.ok && last.message === late.message) return;
      lastLate.set(call, late);
      // A message that sums up many rows is cut, so the next may read the same and still be news.
      if (call.parent) lastLate.delete(call.parent);
    }
    // Outside the chart's transition, and ahead of whoever awaits the receipt.
    for (const write of writers) {
      soon(() => {
        try {
          write?.(late);
        } catch (thrown) {
          report(thrown);
        }
      });
    }
  };
}
