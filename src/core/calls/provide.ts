import type { AnyActorRef, EventObject } from "xstate";

/** What the chart tells an effect. */
export interface Occasion<Context = unknown> {
  self: AnyActorRef;
  event: EventObject;
  context: Context;
}

/** Turns functions of a live call or flow into a machine's actions, which only know their actor. */
export function provideEffects<Name extends string, Subject, Context>(
  subjects: WeakMap<AnyActorRef, Subject>,
  effects: Record<Name, (subject: Subject, occasion: Occasion<Context>) => void>,
): Record<Name, (occasion: Occasion<Context>) => void> {
  const actions = {} as Record<Name, (occasion: Occasion<Context>) => void>;
  for (const name of Object.keys(effects) as Name[]) {
    actions[name] = (occasion) => {
      const subject = subjects.get(occasion.self);
      if (subject) effects[name](subject, occasion);
    };
  }
  return actions;
}
