import { createMachine, initialTransition, transition } from "xstate";
import { getStateNodes } from "xstate/graph";

const MAX_SITUATIONS = 100_000;

export const isTimer = ({ type }) => type.startsWith("xstate.after.");

/** The name of a state. Those of parallel regions are joined by " + ". */
const nameOf = (nodes) =>
  nodes
    .filter(({ type }) => type === "atomic" || type === "final")
    .map(({ path }) => path.join("."))
    .join(" + ");

/**
 * The snapshots of a chart, as far as `distinguish` tells them apart, and the steps between them. Each
 * step is computed once, however many situations share it.
 */
function chartGraph(machine, { events, distinguish }) {
  const allNodes = [machine.root, ...getStateNodes(machine)];
  const places = new Map();
  const taken = new Set();

  function placeOf(snapshot) {
    const key = JSON.stringify([snapshot.value, distinguish(snapshot)]);
    if (places.has(key)) return places.get(key);
    const nodes = allNodes.filter(({ path }) => !path.length || snapshot.matches(path.join(".")));
    const timers = nodes.flatMap(({ after }) =>
      after.map(({ eventType, delay }) => ({ type: eventType, delay })),
    );
    const isHandled = (event) =>
      snapshot.status === "active" &&
      nodes.some(({ transitions }) => transitions.has(event.type)) &&
      machine.getTransitionData(snapshot, event).length > 0;
    const place = {
      id: places.size,
      snapshot,
      nodes,
      state: nameOf(nodes),
      events: [...events, ...timers].filter(isHandled),
      steps: new Map(),
    };
    places.set(key, place);
    return place;
  }

  function step({ snapshot, steps }, event) {
    if (!steps.has(event)) {
      for (const branch of machine.getTransitionData(snapshot, event)) taken.add(branch);
      // `transition` first creates an actor, which would cost more than the step if it were the chart's.
      const logic = { transition: machine.transition, getInitialSnapshot: () => snapshot };
      const [to, actions] = transition(logic, snapshot, event);
      steps.set(event, { place: placeOf(to), effects: actions.map(({ type }) => type) });
    }
    return steps.get(event);
  }

  function uncovered() {
    const entered = new Set([...places.values()].flatMap(({ nodes }) => nodes));
    return allNodes.flatMap((node) => [
      ...(entered.has(node) ? [] : [node.id]),
      ...[...node.transitions.values(), node.always ?? []].flatMap((branches) =>
        branches
          .filter((branch) => !taken.has(branch))
          .map((branch) => `${node.id} on ${branch.eventType} [${branches.indexOf(branch)}]`),
      ),
    ]);
  }

  return { placeOf, step, uncovered };
}

/**
 * Visits every situation that a chart can get into: a snapshot, and what a witness remembers of the
 * way there. Paths are endless, but situations are few, so a rule that holds in each situation holds
 * on every path. The witness sees only states, events and effects, and trusts no context.
 */
export function explore(machine, model) {
  const { input, isPossible = () => true, witness } = model;
  const chart = chartGraph(machine, model);
  const found = new Map();

  function reach(place, memory, way?) {
    const key = place.id + JSON.stringify(memory);
    if (found.has(key)) return;
    if (found.size === MAX_SITUATIONS) throw new Error("The model has too many situations.");
    found.set(key, { place, snapshot: place.snapshot, state: place.state, memory, way, moves: [] });
  }

  reach(chart.placeOf(initialTransition(machine, input)[0]), model.memory);
  // A Map's iterator also visits what is added meanwhile, which makes the search breadth-first.
  for (const situation of found.values()) {
    const { place, snapshot: from, memory, moves } = situation;
    for (const event of place.events) {
      if (!isPossible(from, event, memory)) continue;
      const { place: next, effects } = chart.step(place, event);
      const to = next.snapshot;
      moves.push({ event, to, state: next.state });
      reach(next, witness(memory, { from, event, to, effects }), { situation, event });
    }
  }

  return { situations: [...found.values()], uncovered: chart.uncovered };
}

/** The shortest way to a situation, as `{ event, to }` steps. */
export function pathTo({ way, snapshot }) {
  return way ? [...pathTo(way.situation), { event: way.event, to: snapshot }] : [];
}

/** The states in which no timer leads anywhere else. A poll is no deadline. */
export function statesWithoutDeadline({ situations }): string[] {
  const endless = situations.filter(
    ({ snapshot, state, moves }) =>
      snapshot.status === "active" &&
      !moves.some((move) => isTimer(move.event) && move.state !== state),
  );
  return [...new Set<string>(endless.map(({ state }) => state))].sort();
}

/** The rules that some situation breaks, each with the shortest list of events that does so. */
export function brokenRules({ situations }, rules) {
  return Object.fromEntries(
    Object.keys(rules).flatMap((name) => {
      const broken = situations.find((situation) => !rules[name](situation));
      return broken ? [[name, pathTo(broken).map(({ event }) => event.type)]] : [];
    }),
  );
}

/** A copy of a chart, with `change` applied to its top-level states. */
export function altered(machine, change) {
  const states = JSON.parse(JSON.stringify(machine.config.states));
  change(states);
  return createMachine({ ...machine.config, states }, machine.implementations);
}
