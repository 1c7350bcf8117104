import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import type { Lab } from "./lab.ts";
import type { Fault, Trial } from "./page/faults.tsx";
import type { Exchange } from "./page/webmcp.tsx";
import { TUNED, withPlaywrightMcp } from "./playwrightMcp.ts";

// Longer than our default run time-out, so that every contender has its say.
const PATIENCE = 35_000;

const TRIALS: [title: string, fault: Fault, times: number][] = [
  ["The handler does nothing", "idle", 1],
  ["The handler hangs", "hang", 1],
  ["The server refuses an optimistic save", "refuse", 1],
  ["The page takes the change back after 300 ms", "revert", 1],
  ["Twenty calls at once", "add", 20],
];

/** What the job costs a model, and what it is told when the handler misbehaves. One row a question. */
export async function measureConduct(lab: Lab): Promise<string[][]> {
  const { ours, theirs } = await lab.inPage((run) => run("exchanges"));
  const jobs = [
    ours,
    theirs,
    await withPlaywrightMcp(lab, "?rows=1000", TUNED, (mcp) => mcp.toggle()),
  ];
  const tokens = (job: Exchange[]): number =>
    job.reduce((sum, { call, result }) => sum + countTokens(call) + countTokens(result), 0);
  const rows = [
    [
      "Model turns: one for each call, and the answer",
      ...jobs.map((job) => String(job.length + 1)),
    ],
    ["Tokens in the calls and their results", ...jobs.map((job) => String(tokens(job)))],
  ];

  const trials: Trial[][] = [];
  for (const [title, fault, times] of TRIALS) {
    const outcomes = await Promise.all([
      lab.inPage((run) => run("provoke", "surehand", fault, times, PATIENCE)),
      lab.inPage((run) => run("provoke", "usewebmcp", fault, times, PATIENCE)),
      provokePlaywright(lab, fault, times),
    ]);
    trials.push(outcomes);
    rows.push([
      title,
      ...outcomes.map(({ reports, count }) => `${tally(reports)}; ${count} took effect`),
    ]);
  }
  const misled = (contender: number): number =>
    trials.filter((outcomes) => hasFalseSuccess(outcomes[contender] as Trial)).length;
  return [
    ...rows,
    [
      "Trials that leave a false success standing",
      ...jobs.map((_, contender) => `${misled(contender)} of ${trials.length}`),
    ],
  ];
}

const hasFalseSuccess = ({ reports, count }: Trial): boolean =>
  reports.filter((report) => report === "success").length > count;

// With its default wait after each action, which is what lets an async handler finish.
function provokePlaywright(lab: Lab, fault: Fault, times: number): Promise<Trial> {
  return withPlaywrightMcp(lab, "?faults", [], async ({ call }) => {
    const clicks = await Promise.all(
      Array.from({ length: times }, () => call("browser_click", { target: `#${fault}` })),
    );
    const { result } = await call("browser_evaluate", {
      function: '() => `count=${document.querySelector("output").textContent}`',
    });
    return {
      reports: clicks.map(({ isError }) => (isError ? "error" : "success")),
      count: Number(/count=(\d+)/.exec(result)?.[1]),
    };
  });
}

function tally(reports: string[]): string {
  return [...new Set(reports)]
    .map((report) =>
      reports.length > 1 ? `${reports.filter((it) => it === report).length} × ${report}` : report,
    )
    .join(", ");
}
