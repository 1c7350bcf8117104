import { readdirSync, readFileSync } from "node:fs";
import { extractMachinesFromFile } from "stately-extractor";
import { expect, test } from "vitest";
import { StateMachine } from "xstate";

const folder = new URL("../../machines/", import.meta.url);
const sourceOf = (file) => readFileSync(new URL(file, folder), "utf8");
const files = readdirSync(folder).filter((file) =>
  /^(?! \*).*\.createMachine\(/m.test(sourceOf(file)),
);

const listOf = (value) => [value ?? []].flat();

/** An action or guard, as XState or the extractor gives it. One that is inline has no name. */
function nameOf(given) {
  const { type, params = {} } =
    typeof given === "string" ? { type: given } : (given.action ?? given);
  expect(type).toEqual(expect.any(String));
  return { type, params };
}

function transitionsOf(given) {
  return listOf(given).map((it) => {
    const { target, cond, guard = cond, actions } = typeof it === "string" ? { target: it } : it;
    return { target, guard: guard && nameOf(guard), actions: listOf(actions).map(nameOf) };
  });
}

const mapValues = (object, map) =>
  Object.fromEntries(Object.entries(object ?? {}).map(([key, value]) => [key, map(value)]));

/** All that the editor draws of a state, in one spelling. */
function outline({
  id,
  type,
  description,
  initial,
  entry,
  exit,
  on,
  after,
  always,
  onDone,
  states,
}) {
  return {
    id,
    type,
    description,
    initial,
    entry: listOf(entry).map(nameOf),
    exit: listOf(exit).map(nameOf),
    on: mapValues(on, transitionsOf),
    after: mapValues(after, transitionsOf),
    always: transitionsOf(always),
    onDone: transitionsOf(onDone),
    states: mapValues(states, outline),
  };
}

test("the charts are found", () => {
  expect(files).toEqual(
    expect.arrayContaining(["call.ts", "flow.ts", "late.ts", "requests.ts", "takeBack.ts"]),
  );
});

test.each(files)("Stately's extractor recovers every state and transition of %s", async (file) => {
  const exported = Object.values(await import(new URL(file, folder).href));
  const running = exported.filter((value) => value instanceof StateMachine);
  const { machines } = extractMachinesFromFile(sourceOf(file));
  expect(running).toHaveLength(1);
  expect(machines.map((machine) => outline(machine.toConfig()))).toEqual([
    outline(running[0].config),
  ]);
});
