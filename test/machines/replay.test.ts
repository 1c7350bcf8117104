import { callMachine } from "surehand/machines";
import { expect, test } from "vitest";
import { initialTransition, transition } from "xstate";
import { effects } from "../../src/core/call/effects.ts";
import { withReplay } from "../../src/core/replay/replay.ts";
import { altered, explore } from "./explore.ts";
import { callModel, callModelWith } from "./models.ts";

const seen = ({ status, value, context, output }) =>
  JSON.stringify({ status, value, context, output });

function byXState([snapshot, actions]) {
  const timers = actions.flatMap(({ type, params }) => {
    if (type === "xstate.raise") return [[params.id, params.event, params.delay]];
    return type === "xstate.cancel" ? [[params.sendId]] : [];
  });
  const names = actions.map(({ type }) => type).filter((type) => type in effects);
  return [seen(snapshot), JSON.stringify(timers), names.join()].join("\n");
}

/** The steps, among all that the chart can take, whose replay is not what XState does. */
function differences(machine, model) {
  const log = { timers: [], names: [] };
  const actions = Object.keys(effects).map((name) => [name, () => log.names.push(name)]);
  const replay = withReplay(machine.provide({ actions: Object.fromEntries(actions) }));
  const scope = {
    defer: (work) => work(),
    system: {
      scheduler: {
        schedule: (_, __, event, delay, id) => log.timers.push([id, event, delay]),
        cancel: (_, id) => log.timers.push([id]),
      },
    },
  };
  // Each step starts from a snapshot that the replay made, so that it reuses its recordings.
  const reached = new Map();
  function replayed(snapshot) {
    reached.set(JSON.stringify(snapshot.value), snapshot);
    return [seen(snapshot), JSON.stringify(log.timers.splice(0)), log.names.splice(0).join()].join(
      "\n",
    );
  }

  const found = new Set();
  const start = replayed(replay.getInitialSnapshot(scope, model.input));
  if (start !== byXState(initialTransition(machine, model.input))) found.add("start");
  for (const { state, snapshot, moves } of explore(machine, model).situations) {
    const from = { ...reached.get(JSON.stringify(snapshot.value)), context: snapshot.context };
    for (const { event } of moves) {
      const expected = byXState(transition(machine, snapshot, event));
      if (replayed(replay.transition(from, event, scope)) !== expected)
        found.add(`${state} on ${event.type}`);
    }
  }
  return [...found];
}

test("a replayed step has the state, context, receipt, timers and effects of XState's own", () => {
  expect(differences(callMachine, callModel)).toEqual([]);
});

test("the comparison notices a guard that reads a note of its own step", () => {
  const machine = altered(callMachine, (states) => {
    states.validate.always = { guard: "isFlow", target: "policy" };
  });
  expect(differences(machine, callModelWith())).toEqual(["lookup on lookup.found"]);
});
