// Prints the tables of docs/performance.md. Arguments choose figures by id, or by the start of one.
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { measureConduct } from "./conduct.ts";
import { figures } from "./figures.ts";
import { openLab } from "./lab.ts";
import { profiled } from "./profile.ts";

const { values, positionals } = parseArgs({
  options: { profile: { type: "boolean" } },
  allowPositionals: true,
});
const ids = [...figures.map(({ id }) => id), "conduct"];
const matches = (id: string, given: string): boolean => id === given || id.startsWith(`${given}-`);
const unknown = positionals.find((given) => !ids.some((id) => matches(id, given)));
if (unknown) throw new Error(`There is no figure "${unknown}". Choose from ${ids.join(", ")}.`);
const isWanted = (id: string): boolean =>
  positionals.length === 0 || positionals.some((given) => matches(id, given));

const printRow = (cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);
function printHead(...cells: string[]): void {
  console.log();
  printRow(cells);
  printRow(cells.map(() => "---"));
}

const lab = await openLab();
try {
  console.log(
    `${cpus().length} cores of ${cpus()[0]?.model}, Chromium ${lab.browserVersion}, Node ${process.version}`,
  );
  printHead("Work", "Beside", "Result (range); ours / theirs", "Limit");
  for (const { work, beside = "", limit, unit = "×", measure } of figures.filter(({ id }) =>
    isWanted(id),
  )) {
    const { text, value } = await measure(values.profile ? profiled(lab) : lab);
    const isMissed = limit !== undefined && value > limit;
    const most = limit ? `${limit.toLocaleString("en")}${unit}` : "";
    printRow([work, beside, text, isMissed ? `${most}, **missed**` : most]);
    if (isMissed) process.exitCode = 1;
  }
  if (isWanted("conduct")) {
    printHead("", "Surehand", "`usewebmcp`", "Playwright MCP");
    (await measureConduct(lab)).forEach(printRow);
  }
} finally {
  await lab.close();
}
