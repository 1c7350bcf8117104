import { readFileSync, writeFileSync } from "node:fs";
import { callMachine, flowMachine } from "../machines/index.ts";
import { CHART_PAGE, withCharts } from "./chartPage.ts";

writeFileSync(CHART_PAGE, withCharts(readFileSync(CHART_PAGE, "utf8"), callMachine, flowMachine));
