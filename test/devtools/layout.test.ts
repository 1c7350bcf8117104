import { callMachine } from "surehand/machines";
import { expect, test } from "vitest";
import { createMachine } from "xstate";
import { layOut, WIDTH } from "../../src/devtools/chart/layout.ts";

const edgesOf = (machine) => layOut(machine).edges.map(({ from, to }) => `${from}>${to}`);

test("the chart has every transition between the call machine's stages", () => {
  expect(edgesOf(callMachine).join(" ")).toBe(
    "queued>lookup queued>failed lookup>validate lookup>failed validate>policy validate>failed " +
      "policy>confirm policy>run policy>failed confirm>lookup confirm>policy confirm>failed " +
      "run>queued run>policy run>awaitExpect run>diff run>failed awaitExpect>diff diff>awaitExpect diff>succeeded diff>failed",
  );
});

test("a state that is added to the machine is drawn, with its transitions", () => {
  const { states } = callMachine.config;
  const audited = createMachine({
    ...callMachine.config,
    states: { ...states, audit: { after: { 10: "run" } }, queued: { on: { go: "audit" } } },
  });
  expect(layOut(audited).nodes.at(-1).name).toBe("audit");
  expect(edgesOf(audited).filter((edge) => edge.includes("audit"))).toEqual([
    "queued>audit",
    "audit>run",
  ]);
});

const names = Array.from({ length: 20 }, (_, i) => `s${i}`);
const tangled = createMachine({
  initial: "hub",
  states: {
    hub: { on: Object.fromEntries(names.map((name) => [name, name])) },
    ...Object.fromEntries(names.map((name, i) => [name, i < 12 ? {} : { type: "final" }])),
  },
});

test.each([
  ["the call machine", callMachine],
  ["a machine with twenty", tangled],
])("each lane of %s is its own, and lies inside the picture", (_, machine) => {
  const lanes = new Map(
    layOut(machine).edges.flatMap(({ to, path }) => {
      const [, x, corner] = /H([-\d.]+)q([-\d.]+)/.exec(path) ?? [];
      return x === undefined ? [] : [[to, Number(x) + Number(corner)]];
    }),
  );
  expect(new Set(lanes.values()).size).toBe(lanes.size);
  expect(lanes.size).toBeGreaterThan(4);
  expect([...lanes].filter(([, x]) => x < 1 || x > WIDTH - 1)).toEqual([]);
});
