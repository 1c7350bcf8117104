import type { Call } from "../calls/call.js";

export function enqueue(call: Call): void {
  const { page, sent, conflictsWith, send } = call;
  if (page.disposed || call.signal?.aborted) return send({ type: "cancel" });
  if (page.insideRun) {
    const detail =
      "it was called from another action's `run`, which it would have to wait for. Declare a flow to run several actions as one";
    return send({ type: "queue.nested", detail });
  }
  if (conflictsWith) {
    const { actionId } = conflictsWith.info;
    const use = actionId === call.actionId ? "with other arguments" : `for "${actionId}"`;
    return send({ type: "queue.conflict", detail: `This callId was already used ${use}` });
  }
  if (sent.overLimit) return send({ type: "queue.overLimit", detail: sent.problem });
  // A flow already holds the queue for its steps.
  if (call.flow) return call.takeTurn();
  if (page.queue.waitingWithOneMore() > page.limits.queue) {
    const detail = `${page.limits.queue} calls are already waiting. Let them finish first`;
    return send({ type: "queue.overLimit", detail });
  }
  page.queue.join(call);
}
