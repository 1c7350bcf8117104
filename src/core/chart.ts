import {
  type Actor,
  type AnyActorRef,
  type AnyStateMachine,
  createActor,
  type EventFromLogic,
  type InputFrom,
  type InspectionEvent,
  type SnapshotFrom,
} from "xstate";
import type { Clock } from "./executor.types.js";
import type { Inspection } from "./inspection.js";

export type CleanUp = () => void;

/**
 * A chart's effects. One that starts something returns its own clean-up. One that stops something
 * is the list of the effects whose clean-ups it runs.
 */
export type Effects<Name extends string, Given extends unknown[] = []> = Record<
  Name,
  ((...given: Given) => CleanUp | void) | readonly Name[]
>;

/** What all the charts of one executor share. */
interface Surroundings {
  clock: Clock;
  inspection: Inspection | undefined;
  report: (thrown: unknown) => void;
}

interface Identity<Machine extends AnyStateMachine> {
  /** The actor's id, and its name in the inspector. */
  name: string;
  input?: InputFrom<Machine>;
  parent?: AnyActorRef | undefined;
}

interface Hooks<Machine extends AnyStateMachine, Name extends string> {
  /** Called after the effects of each transition but the last. */
  onStep?: (snapshot: SnapshotFrom<Machine>) => void;
  /** Called once, after the clean-ups, however the actor ends. Only a final state is `"done"`. */
  onEnd?: (snapshot: SnapshotFrom<Machine>) => void;
  /** Called when an effect throws, after the error has been reported. */
  onThrow?: (thrown: unknown) => void;
  /** An effect whose clean-up is skipped if the chart reaches a final state. */
  outlasting?: Name;
}

export interface Chart<
  Machine extends AnyStateMachine,
  Name extends string,
  Given extends unknown[],
> {
  readonly actor: Actor<Machine>;
  readonly isLive: () => boolean;
  /** Sends an event, unless the chart has ended. */
  readonly send: (event: EventFromLogic<Machine>) => void;
  /** `given` is what each effect is called with. A second start does nothing. */
  readonly start: (given: Given, hooks?: Hooks<Machine, Name>) => void;
}

/** For each actor, the effects that its current transition has named. */
const due = new WeakMap<AnyActorRef, string[]>();

// Kept, because `provide` rebuilds the whole chart.
const provided = new WeakMap<AnyStateMachine, AnyStateMachine>();

/**
 * Creates the actor of any of the charts. Its effects run as each transition ends, ahead of later
 * subscribers. They cannot run inside it, where XState warns of every actor that is created, since
 * a flow or the app's own `run` may create one.
 */
export function createChart<
  Machine extends AnyStateMachine,
  Name extends string,
  Given extends unknown[],
>(
  machine: Machine,
  effects: Effects<Name, Given>,
  { clock, inspection, report }: Surroundings,
  { name, input, parent }: Identity<Machine>,
): Chart<Machine, Name, Given> {
  const inspect = inspection?.(name, parent);
  // An actor may be created in a render, where the app's callback must not run, and never start.
  let untold: InspectionEvent[] | undefined = [];
  const actor = createActor(deferringEffects(machine, effects), {
    id: name,
    input,
    clock,
    ...(inspect && { inspect: (event) => (untold ? untold.push(event) : inspect(event)) }),
  }) as Actor<Machine>;
  const isLive = (): boolean => statusOf(actor) === "active";
  const cleanUps = new Map<Name, CleanUp>();

  function stop(effect: Name): void {
    const cleanUp = cleanUps.get(effect);
    cleanUps.delete(effect);
    cleanUp?.();
  }

  function perform(name: Name, given: Given): void {
    const effect = effects[name];
    if (typeof effect !== "function") return effect.forEach(stop);
    const cleanUp = effect(...given);
    if (cleanUp) cleanUps.set(name, cleanUp);
  }

  function start(given: Given, hooks: Hooks<Machine, Name> = {}): void {
    if (!untold) return;
    const early = untold;
    untold = undefined;
    for (const event of early) inspect?.(event);
    const named: Name[] = [];
    due.set(actor, named);

    function guarded(work: () => void): void {
      try {
        work();
      } catch (thrown) {
        report(thrown);
        hooks.onThrow?.(thrown);
      }
    }

    function end(): void {
      subscription.unsubscribe();
      if (hooks.outlasting && statusOf(actor) === "done") cleanUps.delete(hooks.outlasting);
      for (const effect of cleanUps.keys()) guarded(() => stop(effect));
      hooks.onEnd?.(actor.getSnapshot());
    }

    const subscription = actor.subscribe({
      next(snapshot) {
        for (const effect of named.splice(0)) guarded(() => perform(effect, given));
        if (isLive()) hooks.onStep?.(snapshot);
        else end();
      },
      complete: end,
      error(thrown) {
        report(thrown);
        end();
      },
    });
    actor.start();
  }

  function send(event: EventFromLogic<Machine>): void {
    if (isLive()) actor.send(event);
  }

  return { actor, isLive, send, start };
}

function statusOf(actor: AnyActorRef): string {
  return (actor.getSnapshot() as { status: string }).status;
}

/** The machine with actions that only note which effects are due. */
function deferringEffects(machine: AnyStateMachine, effects: object): AnyStateMachine {
  let deferring = provided.get(machine);
  if (!deferring) {
    const actions = Object.keys(effects).map((name) => [
      name,
      ({ self }: { self: AnyActorRef }) => due.get(self)?.push(name),
    ]);
    deferring = machine.provide({ actions: Object.fromEntries(actions) as never });
    provided.set(machine, deferring);
  }
  return deferring;
}
