import { maySkipQueue } from "../../../machines/call.setup.js";
import type { CallContext } from "../../../machines/call.types.js";
import type { CleanUp } from "../chart.js";
import { formInUse } from "../outcome/submitted.js";
import type { Runtime } from "../runtime.js";
import type { Call } from "./call.js";

/** Takes the queue's lease, which the call gives back when it ends or has only to wait. */
export function enqueue(
  call: Call,
  runtime: Pick<Runtime, "queue" | "limits" | "status" | "history" | "registry">,
): CleanUp | void {
  const { queue, limits, status, history } = runtime;
  const { conflictsWith, send } = call;
  const { sent } = call.held;
  if (status.isDisposed || call.signal?.aborted) return send({ type: "cancel" });
  if (status.isInsideRun) {
    const detail =
      "it was called from another action's `run`, which it would have to wait for. Declare a flow to run several actions as one";
    return send({ type: "queue.nested", detail });
  }
  if (conflictsWith !== undefined) {
    const use = conflictsWith === call.actionId ? "with other arguments" : `for "${conflictsWith}"`;
    return send({ type: "queue.conflict", detail: `This callId was already used ${use}` });
  }
  if (sent.overLimit) return send({ type: "queue.overLimit", detail: sent.problem });
  const { hasAwaitedWrites } = call.facts();
  const live = (): CallContext[] =>
    history.list().flatMap(({ receipt, actor }) => (receipt ? [] : actor.getSnapshot().context));
  function takeTurn(): void {
    const inUse = formInUse(call, runtime);
    if (inUse) void inUse.then(takeTurn);
    else send({ type: "queue.turn" });
  }
  // A child borrows the lease that its parent holds.
  if (call.parent || (hasAwaitedWrites && maySkipQueue(live()))) return takeTurn();
  // A read that comes back from its wait was let in once already.
  if (!hasAwaitedWrites && queue.waitingWithOneMore() > limits.queue) {
    const detail = `${limits.queue} calls are already waiting. Let them finish first`;
    return send({ type: "queue.overLimit", detail });
  }
  return queue.lease(call, takeTurn);
}
