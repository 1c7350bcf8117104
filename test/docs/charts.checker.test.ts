import { readFileSync } from "node:fs";
import { callMachine, flowMachine } from "surehand/machines";
import { expect, test } from "vitest";
import { CHART_PAGE, withCharts } from "../../scripts/chartPage.ts";
import { altered } from "../machines/explore.ts";

const page = readFileSync(CHART_PAGE, "utf8");

test("a change to either machine makes them stale", () => {
  const call = altered(callMachine, ({ run }) => (run.states.running.on.retry = "preparing"));
  const flow = altered(flowMachine, ({ step }) => (step.after = { action: "plan" }));
  const lines = new Set(page.split("\n"));
  const redrawn = withCharts(page, call, flow).split("\n");
  expect(redrawn.filter((line) => !lines.has(line))).toEqual([
    '  run_running -->|"retry"| run_preparing',
    '  step -->|"step.succeeded [else]<br>after action"| plan',
  ]);
});

test("a page that lost a marker is refused", () => {
  expect(() => withCharts("", callMachine, flowMachine)).toThrow('no "<!-- chart: call -->"');
});
