import type { AnyActorRef, EventObject } from "xstate";

/** What the chart tells an effect. */
export interface Occasion<Context = unknown> {
  self: AnyActorRef;
  event: EventObject;
  context: Context;
}

/** The effects that an actor's current transition has named. */
const due = new WeakMap<AnyActorRef, (() => void)[]>();

/** Turns functions of a live call or flow into a machine's actions, which only know their actor. */
export function provideEffects<Name extends string, Subject, Context>(
  subjects: WeakMap<AnyActorRef, Subject>,
  effects: Record<Name, (subject: Subject, occasion: Occasion<Context>) => void>,
): Record<Name, (occasion: Occasion<Context>) => void> {
  const actions = {} as Record<Name, (occasion: Occasion<Context>) => void>;
  for (const name of Object.keys(effects) as Name[]) {
    actions[name] = (occasion) => {
      const subject = subjects.get(occasion.self);
      if (subject) due.get(occasion.self)?.push(() => effects[name](subject, occasion));
    };
  }
  return actions;
}

/**
 * Runs the actor's effects as each transition ends, ahead of later subscribers. Inside a transition
 * XState warns of every actor that is created, and a flow or the app's own `run` may create one.
 */
export function runEffects(actor: AnyActorRef, onThrow: (thrown: unknown) => void): void {
  const effects: (() => void)[] = [];
  due.set(actor, effects);
  actor.subscribe(() => {
    try {
      for (const effect of effects.splice(0)) effect();
    } catch (thrown) {
      onThrow(thrown);
      actor.stop();
    }
  });
}
