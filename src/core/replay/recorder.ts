import { createActor, type SnapshotFrom, type StateValue } from "xstate";
import type { callMachine } from "../../../machines/call.js";
import type { CallContext, CallEvent, CallInput } from "../../../machines/call.types.js";

export type CallMachine = typeof callMachine;
export type CallSnapshot = SnapshotFrom<CallMachine>;

export type Guard = (args: { context: CallContext; event: CallEvent }) => boolean;

/** An action that XState asked for. Starting a deadline's timer and clearing it are actions too. */
export type Recorded =
  | { type: "named"; name: string; params: unknown }
  | { type: "startTimer"; id: string; event: CallEvent; delay: string }
  | { type: "clearTimer"; id: string };

export interface Recording {
  /** The guards that XState asked, and what each one answered. */
  answers: [guard: Guard, answer: boolean][];
  actions: Recorded[];
  value: StateValue;
}

export interface Recorder {
  start: (input: CallInput) => Recording;
  step: (from: CallSnapshot, event: CallEvent) => Recording;
}

interface TimerParams {
  id: string;
  sendId: string;
  event: CallEvent;
  delay: number;
}

const nothing = (): void => {};

/** Has XState take a step on a copy of the chart whose actions do nothing, and notes what it does. */
export function createRecorder(machine: CallMachine): Recorder {
  const { actions: named, delays, guards } = machine.implementations;
  let answers: Recording["answers"] = [];
  const noted =
    (guard: Guard): Guard =>
    (args) => {
      const answer = guard(args);
      answers.push([guard, answer]);
      return answer;
    };
  const delayNames = Object.keys(delays);
  const copy = machine.provide({
    actions: Object.fromEntries(Object.keys(named).map((name) => [name, nothing])),
    guards: Object.fromEntries(
      Object.entries(guards).map(([name, guard]) => [name, noted(guard as Guard)]),
    ),
    // XState reports a delay as a number, so each one lasts as long as its place in the list.
    delays: Object.fromEntries(delayNames.map((name, place) => [name, place])),
  });

  function describe(type: string, params: unknown): Recorded {
    if (type in named) return { type: "named", name: type, params };
    const { id, sendId, event, delay } = params as TimerParams;
    if (type === "xstate.cancel") return { type: "clearTimer", id: sendId };
    return { type: "startTimer", id, event, delay: delayNames[delay] as string };
  }

  function record(
    from: { input: CallInput } | { snapshot: CallSnapshot },
    event?: CallEvent,
  ): Recording {
    const actions: Recorded[] = [];
    answers = [];
    const actor = createActor(copy, {
      ...(from as { input: CallInput }),
      clock: { setTimeout: nothing, clearTimeout: nothing },
      inspect(seen) {
        if (seen.type === "@xstate.action")
          actions.push(describe(seen.action.type, seen.action.params));
      },
    }).start();
    if (event) actor.send(event);
    const { value } = actor.getSnapshot();
    actor.stop();
    return { answers, actions, value };
  }

  return {
    start: (input) => record({ input }),
    step: ({ value, context }, event) =>
      record({ snapshot: copy.resolveState({ value, context }) }, event),
  };
}
