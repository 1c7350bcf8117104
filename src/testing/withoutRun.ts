import { hostOf } from "../core/host.js";
import type { Executor, Receipt } from "../core/index.js";

let calls = 0;

/** Makes a call that skips its `run`, and takes `data` for the result. */
export function callWithoutRun(
  executor: Executor,
  id: string,
  args: unknown,
  data: unknown,
): Promise<Receipt> {
  const host = hostOf(executor);
  const callId = `without-run-${++calls}`;
  // A call is announced as it enters the queue, before any of its stages.
  const stop = host.onCall((call) => {
    const entry = call.callId === callId && host.entryOf(call);
    if (entry) entry.standIn = { data };
  });
  const receipt = executor.call(id, args, { callId });
  stop();
  return receipt;
}
