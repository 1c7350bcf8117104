import type { AnyMachineSnapshot, AnyStateNode, StateValue } from "xstate";

/**
 * When the chart will leave the current state by itself, read from the machine's own `after`.
 *
 * @param stageAt when the top-level state was entered
 * @param since when the state last changed, at any depth
 */
export function deadlineOf(
  snapshot: AnyMachineSnapshot,
  stageAt: number,
  since: number,
): number | undefined {
  const { root, implementations } = snapshot.machine;
  const applies = (guard: unknown): boolean => {
    const test: unknown = typeof guard === "string" && implementations.guards[guard];
    return typeof test !== "function" || Boolean(test({ context: snapshot.context }));
  };
  let node: AnyStateNode = root;
  let enteredWithStage = true;
  for (const key of keysOf(snapshot.value)) {
    enteredWithStage &&= node === root || node.initial.target[0]?.key === key;
    node = node.states[key] as AnyStateNode;
    // A poll leads back to its own state, and is no deadline.
    const timeout = node.after.find(
      ({ target, source, guard }) => target?.[0] !== source && applies(guard),
    );
    if (!timeout) continue;
    const delay: unknown = implementations.delays[String(timeout.delay)];
    const milliseconds = (
      typeof delay === "function" ? delay({ context: snapshot.context }) : delay
    ) as number;
    return (enteredWithStage ? stageAt : since) + milliseconds;
  }
  return undefined;
}

/** The active state's name at each depth. */
export function keysOf(value: StateValue | undefined): string[] {
  if (typeof value !== "object") return value === undefined ? [] : [value];
  return Object.entries(value).flatMap(([key, inner]) => [key, ...keysOf(inner)]);
}
