import type { AnyActorScope } from "xstate";
import type { CallContext, CallEvent } from "../../../machines/call.types.js";
import type { Facts } from "../../../machines/note.js";
import type { CallMachine, Recorded } from "./recorder.js";

/** Does one action of a step. A note returns the new context. */
export type Action = (
  context: CallContext,
  event: CallEvent,
  scope: AnyActorScope,
) => CallContext | void;

type Delay = number | ((args: { context: CallContext }) => number);
type Named = ((args: object) => void) & { facts?: Facts<CallEvent, unknown> };

export function toAction(action: Recorded, { implementations }: CallMachine): Action {
  if (action.type === "clearTimer") {
    return (_, __, { self, system }) => {
      system.scheduler.cancel(self, action.id);
    };
  }
  if (action.type === "startTimer") {
    const delay = implementations.delays[action.delay] as Delay;
    return (context, _, { self, system }) => {
      const milliseconds = typeof delay === "number" ? delay : delay({ context });
      system.scheduler.schedule(self, self, action.event, milliseconds, action.id);
    };
  }
  const named = implementations.actions[action.name] as unknown as Named;
  const { facts } = named;
  if (facts) {
    return (context, event) => Object.assign({}, context, facts({ context, event }, action.params));
  }
  // The first step is taken before the actor starts, and its effect has to wait for that.
  return (context, event, { self, defer }) => {
    defer(() => named({ context, event, self }));
  };
}
