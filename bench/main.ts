import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { measureConduct } from "./conduct.ts";
import { type Figure, figures } from "./figures.ts";
import { openLab } from "./lab.ts";
import { profiled } from "./profile.ts";

const { values, positionals } = parseArgs({
  options: { profile: { type: "boolean" } },
  allowPositionals: true,
});
const ids = [...figures.map(({ id }) => id), "stages", "conduct"];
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

function verdict({ goals }: Figure, value: number): string {
  if (!goals) return "";
  return value <= goals.aim[1] ? "aim met" : value <= goals.must[1] ? "met" : "**missed**";
}

const lab = await openLab();
try {
  console.log(
    `${cpus().length} cores of ${cpus()[0]?.model}, Chromium ${lab.browserVersion}, Node ${process.version}`,
  );
  printHead("Work", "Beside", "Result (range); ours / theirs", "Must reach", "Aim", "Verdict");
  for (const figure of figures.filter(({ id }) => isWanted(id))) {
    const { text, value } = await figure.measure(values.profile ? profiled(lab) : lab);
    printRow([
      figure.work,
      figure.beside,
      text,
      figure.goals?.must[0] ?? "",
      figure.goals?.aim[0] ?? "",
      verdict(figure, value),
    ]);
  }
  if (isWanted("stages")) {
    const lists = [
      [10, true],
      [1_000, true],
      [10_000, true],
      [10_000, false],
    ] as const;
    for (const [rows, isPainted] of lists) {
      const stages = await lab.inPage((run) => run("stages", rows, isPainted));
      if (rows === lists[0][0])
        printHead("Milliseconds in", ...stages.map(([state]) => `\`${state}\``));
      const title = `${rows.toLocaleString("en")} rows${isPainted ? "" : ", not painted"}`;
      printRow([title, ...stages.map(([, milliseconds]) => milliseconds.toFixed(2))]);
    }
  }
  if (isWanted("conduct")) {
    printHead("", "Surehand", "`usewebmcp`", "Playwright MCP");
    (await measureConduct(lab)).forEach(printRow);
  }
} finally {
  await lab.close();
}
