import { readFileSync } from "node:fs";
import { callMachine, flowMachine } from "surehand/machines";
import { expect, test } from "vitest";
import { CHART_PAGE, withCharts } from "../../scripts/chartPage.ts";

const page = readFileSync(CHART_PAGE, "utf8");

test("the charts in the docs are those of the machines", () => {
  expect(page, "Run `npm run docs:chart`").toBe(withCharts(page, callMachine, flowMachine));
});
