import { budgets } from "./budgets.ts";
import type { Figure, Lab, Measured, Run } from "./lab.ts";
import { TUNED, withPlaywrightMcp } from "./playwrightMcp.ts";
import { compare, type Comparison } from "./stats.ts";
import { turns } from "./turns.ts";

const short = (value: number): string =>
  value >= 100 ? value.toFixed(0) : value.toPrecision(value >= 1 ? 3 : 2);

function ratioOf({ ours, theirs, ratio: { median, low, high } }: Comparison): Measured {
  const text = `${short(median)}× (${short(low)}–${short(high)}); ${short(ours)} / ${short(theirs)} ms`;
  return { text, value: median };
}

function inPage(work: (run: Run) => Promise<Comparison>): Figure["measure"] {
  return async (lab) => ratioOf(await lab.inPage(work));
}

function toggle(rows: number, limit: number): Figure {
  return {
    id: `toggle-${rows}`,
    work: `A verified call that toggles one of ${rows.toLocaleString("en")} rows`,
    beside: "the bare commit",
    limit,
    measure: inPage((run) => run("toggleBesideFlushSync", rows)),
  };
}

function besidePlaywright(lab: Lab): Promise<Measured> {
  return withPlaywrightMcp(lab, "?rows=1000", TUNED, (mcp) =>
    lab.inPage(async (run) => {
      async function theirs(): Promise<number> {
        const start = performance.now();
        await mcp.toggle();
        return performance.now() - start;
      }
      return ratioOf(await compare(() => run("medianToggle", 1_000), theirs, 5));
    }),
  );
}

export const figures: Figure[] = [
  toggle(1_000, 4),
  toggle(10_000, 1.75),
  {
    id: "toggle-watched",
    work: "The call at 1,000 rows, which sends nothing",
    beside: "the same with `requests: false`",
    limit: 1.05,
    measure: inPage((run) => run("toggleBesideUnwatched", 1_000)),
  },
  {
    id: "webmcp",
    work: "The call at 1,000 rows, through native WebMCP",
    beside: "`usewebmcp`",
    measure: inPage((run) => run("toggleBesideUseWebMcp", 1_000)),
  },
  {
    id: "playwright",
    work: "The call at 1,000 rows",
    beside: "Playwright MCP",
    measure: besidePlaywright,
  },
  {
    id: "diff",
    work: "A call that changes one of 100,000 records",
    beside: "a hand-written diff",
    measure: inPage((run) => run("diffBesideLoop")),
  },
  {
    id: "query",
    work: "A query with dates, `where`, `sort` and `sum` over 100,000 records",
    beside: "a plain loop",
    limit: 3,
    measure: inPage((run) => run("queryBesideLoop")),
  },
  ...(["function", "element"] as const).map((kind) => ({
    id: `mount-${kind}`,
    work: `Mounting 1,000 rows, each with its ${kind} tool`,
    beside: "the rows alone",
    measure: inPage((run) => run("mountBesidePlain", kind)),
  })),
  ...turns,
  ...budgets,
];
