import { callMachine, flowMachine } from "surehand/machines";
import { beforeAll, expect, test } from "vitest";
import { altered, explore } from "./explore.ts";
import { callModelWith, flowModel } from "./models.ts";
import { endlessWaits, observeHangs, WAITS_FOR_A_CALL } from "./waits.ts";

beforeAll(observeHangs);

const hasDeadline = (node) => node.after.some(({ delay }) => delay !== "poll");

function modelFor(id) {
  if (id.endsWith("fetching")) return callModelWith("hasOutcome", "fetches");
  if (id.endsWith("matching")) return callModelWith("isMany");
  if (id.endsWith("awaitingWrites")) return callModelWith("isBehindWrites");
  return id.endsWith("handingOff") ? callModelWith("isHandoff") : callModelWith();
}

// A deadline inside another is taken away with the outer one, which would otherwise stand in for it.
const deadlinesOf = (machine) =>
  [...machine.idMap.values()]
    .filter((node) => hasDeadline(node) && !hasDeadline(node.parent))
    // An outcome's own tests pass its deadline.
    .filter(({ id }) => !WAITS_FOR_A_CALL.includes(id))
    .map(({ id }) => [id, machine, machine === callMachine ? modelFor(id) : flowModel]);

test.each([...deadlinesOf(callMachine), ...deadlinesOf(flowMachine)])(
  "%s is found to wait for ever once its deadline is taken away",
  (id, machine, model) => {
    const inside = [...machine.idMap.values()].filter((node) => `${node.id}.`.startsWith(`${id}.`));
    const broken = altered(machine, (states) => {
      for (const { path } of inside.filter(hasDeadline)) {
        delete path.reduce((node, key) => node.states[key], { states }).after;
      }
    });
    const leaves = inside.filter((node) => node.type === "atomic");
    expect(
      endlessWaits(broken, explore(broken, model)).filter(
        (state) => !WAITS_FOR_A_CALL.includes(state),
      ),
    ).toEqual(leaves.map((node): string => node.id).sort());
  },
);
