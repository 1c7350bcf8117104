import { callMachine } from "surehand/machines";
import { expect, test } from "vitest";
import { createMachine } from "xstate";
import { layOut } from "../../src/devtools/chart/layout.ts";

const edgesOf = (machine) => layOut(machine).edges.map(({ from, to }) => `${from}>${to}`);

test("the chart has every transition between the call machine's stages", () => {
  expect(edgesOf(callMachine).join(" ")).toBe(
    "queued>lookup queued>failed lookup>validate lookup>failed validate>policy validate>failed " +
      "policy>confirm policy>run policy>failed confirm>lookup confirm>failed " +
      "run>awaitExpect run>diff run>failed awaitExpect>diff diff>awaitExpect diff>succeeded diff>failed",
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
