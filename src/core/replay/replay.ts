import type { AnyActorScope, StateValue } from "xstate";
import { initialContext } from "../../../machines/call.setup.js";
import type { CallContext, CallEvent, CallInput } from "../../../machines/call.types.js";
import { toReceipt } from "../../../machines/receipt.js";
import { getOrCreate } from "../records/getOrCreate.js";
import { type Action, toAction } from "./actions.js";
import { type CallMachine, type CallSnapshot, createRecorder, type Recording } from "./recorder.js";

interface Step {
  answers: Recording["answers"];
  actions: Action[];
  /** The snapshot that the step leads to, without a context. */
  target: CallSnapshot;
}

/**
 * The same chart, with each step worked out only once. XState finds a step's transition, the states
 * to leave and enter, and their actions anew each time, and that was a third of a call's own time.
 * Here it does so once for each state, event and set of answers from the guards. After that, the
 * guards are asked and the recorded actions are run.
 *
 * That holds as long as the chart has no `always`, `raise`, `invoke`, history or parallel state, names
 * its guards and delays, and changes its context only with `note`. A test compares every step.
 */
export function withReplay(original: CallMachine): CallMachine {
  const machine = original.provide({});
  const transition = machine.transition.bind(machine);
  const recorder = createRecorder(machine);
  // One snapshot for each state, so that a state's value can be a key.
  const targets = new Map<string, CallSnapshot>();
  const steps = new Map<StateValue, Map<string, Step[]>>();
  let start: Step | undefined;

  function toStep({ answers, actions, value }: Recording): Step {
    const resolve = (): CallSnapshot => machine.resolveState({ value, context: {} as CallContext });
    return {
      answers,
      actions: actions.map((action) => toAction(action, machine)),
      target: getOrCreate(targets, JSON.stringify(value), resolve),
    };
  }

  function recall({ value, context }: CallSnapshot, event: CallEvent): Step | undefined {
    const known = steps.get(value)?.get(event.type);
    return known?.find(({ answers }) =>
      answers.every(([guard, answer]) => guard({ context, event }) === answer),
    );
  }

  function learn(snapshot: CallSnapshot, event: CallEvent): Step | undefined {
    if (machine.getTransitionData(snapshot, event).length === 0) return undefined;
    const step = toStep(recorder.step(snapshot, event));
    const byEvent = getOrCreate(steps, snapshot.value, () => new Map<string, Step[]>());
    getOrCreate(byEvent, event.type, () => []).push(step);
    return step;
  }

  machine.getInitialSnapshot = (scope, given) => {
    const input = given as CallInput;
    start ??= toStep(recorder.start(input));
    return take(start, initialContext(input), { type: "xstate.init" } as never, scope);
  };
  machine.transition = (snapshot, event, scope) => {
    const step = recall(snapshot, event) ?? learn(snapshot, event);
    // An event without a transition may still stop the actor.
    return step ? take(step, snapshot.context, event, scope) : transition(snapshot, event, scope);
  };
  return machine;
}

function take(
  { actions, target }: Step,
  before: CallContext,
  event: CallEvent,
  scope: AnyActorScope,
): CallSnapshot {
  let context = before;
  for (const action of actions) context = action(context, event, scope) ?? context;
  const output = target.status === "done" ? toReceipt(context) : undefined;
  return { ...target, context, output } as CallSnapshot;
}
