import { createMachine, fromTransition, initialTransition, transition } from "xstate";
import { getAdjacencyMap, getShortestPaths, getStateNodes } from "xstate/graph";
import { pathOf } from "../../src/testing/statePath.ts";

export const isTimer = ({ type }) => type.startsWith("xstate.after.");

const activeNodes = ({ machine, value }) =>
  getStateNodes(machine)
    .concat(machine.root)
    .filter(({ id }) => `${machine.id}.${pathOf(value)}.`.startsWith(`${id}.`));

/**
 * Visits every situation that a chart can get into: a snapshot, and what a witness remembers of the
 * way there. Paths are endless, but situations are few, so a rule that holds in each situation holds
 * on every path. The witness sees only states, events and effects, and trusts no context.
 */
export function explore(
  machine,
  { input, events, isPossible = () => true, distinguish, memory, witness },
) {
  const [snapshot] = initialTransition(machine, input);
  const transitionsTaken = new Set();

  const product = fromTransition(
    ({ snapshot: from, memory: before }, event) => {
      for (const taken of machine.getTransitionData(from, event)) transitionsTaken.add(taken);
      const [to, actions] = transition(machine, from, event);
      const effects = actions.map(({ type }) => type);
      return { snapshot: to, memory: witness(before, { from, event, to, effects }) };
    },
    { snapshot, memory },
  );

  function eventsAt({ context: { snapshot: now } }) {
    if (now.status !== "active") return [];
    const timers = activeNodes(now).flatMap(({ after }) =>
      after.map(({ eventType, delay }) => ({ type: eventType, delay })),
    );
    return [...events, ...timers].filter(
      (event) => isPossible(now, event) && machine.getTransitionData(now, event).length,
    );
  }

  const options = {
    events: eventsAt,
    serializeState: ({ context: { snapshot: now, memory: known } }) =>
      JSON.stringify([now.value, distinguish(now), known]),
    limit: 100_000,
  };
  const situations = Object.values(getAdjacencyMap(product, options)).map(
    ({ state, transitions }) => ({
      ...state.context,
      state: pathOf(state.context.snapshot.value),
      moves: Object.values(transitions).map(({ event, state: next }) => ({
        event,
        to: next.context.snapshot,
      })),
    }),
  );

  return {
    situations,
    /** The shortest way to each situation, as `{ event, to }` steps. */
    paths: () =>
      getShortestPaths(product, options).map(({ steps }) =>
        steps.slice(1).map(({ event, state }) => ({ event, to: state.context.snapshot })),
      ),
    uncovered() {
      const entered = new Set(situations.flatMap((each) => activeNodes(each.snapshot)));
      return [machine.root, ...getStateNodes(machine)].flatMap((node) => [
        ...(entered.has(node) ? [] : [node.id]),
        ...[...node.transitions.values(), node.always ?? []].flatMap((branches) =>
          branches
            .filter((branch) => !transitionsTaken.has(branch))
            .map((branch) => `${node.id} on ${branch.eventType} [${branches.indexOf(branch)}]`),
        ),
      ]);
    },
  };
}

/** The states in which no timer leads anywhere else. A poll is no deadline. */
export function statesWithoutDeadline({ situations }): string[] {
  const endless = situations.filter(
    ({ snapshot, state, moves }) =>
      snapshot.status === "active" &&
      !moves.some(({ event, to }) => isTimer(event) && pathOf(to.value) !== state),
  );
  return [...new Set<string>(endless.map(({ state }) => state))].sort();
}

/** The rules that some situation breaks. */
export function brokenRules({ situations }, rules) {
  return Object.keys(rules).filter((name) => !situations.every(rules[name]));
}

/** A copy of a chart, with `change` applied to its top-level states. */
export function altered(machine, change) {
  const states = JSON.parse(JSON.stringify(machine.config.states));
  change(states);
  return createMachine({ ...machine.config, states }, machine.implementations);
}
