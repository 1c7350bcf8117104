import { soon } from "../attempt.js";
import type { Call, ChildOrigin } from "../call/call.js";
import type { CleanUp } from "../chart.js";

type Child = Omit<ChildOrigin, "signal"> & { args: unknown };

/**
 * Makes a call that is part of `parent`: a flow's step, or one of many rows. It passes every stage
 * like any other call. `follow` gets it just before it starts. The returned function cancels it.
 */
export function callChild(
  parent: Call,
  { args, ...origin }: Child,
  follow: (child: Call) => void,
): CleanUp {
  const stopping = new AbortController();
  // Not within a transition of the chart that asks: a stop would wait in its mailbox until the child had run.
  soon(() => {
    const { call, start } = parent.createChild({ ...origin, signal: stopping.signal }, args);
    follow(call);
    start();
  });
  return () => stopping.abort();
}

/**
 * Whether `call` or one of its parents runs the flow `actionId`. This catches the circles that no
 * declaration shows, because their flows are never mounted together.
 */
export function isInsideFlow(call: Call | undefined, actionId: string): boolean {
  if (!call) return false;
  // The rows of a call have its action's id, and that is no circle.
  return (
    (call.actionId === actionId && !call.facts().isMany) || isInsideFlow(call.parent, actionId)
  );
}
