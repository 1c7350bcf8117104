import { bundleSize } from "../scripts/bundleSize.ts";
import { repeatedShare } from "./conversation.ts";
import { formBesidePlaywright } from "./form.ts";
import type { Lab, Run } from "./lab.ts";
import { TUNED, withPlaywrightMcp } from "./playwrightMcp.ts";
import { querySizes } from "./query.ts";
import { compare, type Comparison } from "./stats.ts";

export interface Measured {
  text: string;
  /** Lower is better, and `must` and `aim` are in the same unit. */
  value: number;
}

export interface Figure {
  id: string;
  work: string;
  beside: string;
  /** As shown, and as a ceiling for the measured value. A figure given for context has none. */
  goals?: { must: [string, number]; aim: [string, number] };
  measure: (lab: Lab) => Promise<Measured>;
}

const short = (value: number): string =>
  value >= 100 ? value.toFixed(0) : value.toPrecision(value >= 1 ? 3 : 2);

function ratioOf({ ours, theirs, ratio }: Comparison, asSpeedUp = false): Measured {
  const [mid, low, high] = asSpeedUp
    ? [1 / ratio.median, 1 / ratio.high, 1 / ratio.low]
    : [ratio.median, ratio.low, ratio.high];
  const text = `${short(mid)}×${asSpeedUp ? " faster" : ""} (${short(low)}–${short(high)}); ${short(ours)} / ${short(theirs)} ms`;
  return { text, value: ratio.median };
}

function inPage(
  id: string,
  work: string,
  beside: string,
  [must, aim]: [number, number],
  run: (run: Run) => Promise<Comparison>,
): Figure {
  const goals: Figure["goals"] = { must: [`${must}×`, must], aim: [`${aim}×`, aim] };
  return { id, work, beside, goals, measure: async (lab) => ratioOf(await lab.inPage(run)) };
}

function besidePlaywright(rows: number, isTuned: boolean): Figure {
  const measure = (lab: Lab): Promise<Comparison> =>
    withPlaywrightMcp(lab, `?rows=${rows}`, isTuned ? TUNED : [], (mcp) =>
      lab.inPage((run) => {
        async function theirs(): Promise<number> {
          const start = performance.now();
          await mcp.toggle();
          return performance.now() - start;
        }
        return compare(() => run("medianToggle", rows), theirs, isTuned ? 5 : 1);
      }),
    );
  return {
    id: `playwright-${isTuned ? "tuned" : "default"}-${rows}`,
    work: `The same job at ${rows.toLocaleString("en")} rows`,
    beside: `Playwright MCP, ${isTuned ? "tuned" : "as it comes"}`,
    ...(isTuned && { goals: { must: ["100× faster", 1 / 100], aim: ["1,000×", 1 / 1_000] } }),
    measure: async (lab) => ratioOf(await measure(lab), true),
  };
}

function heapKept(lab: Lab, hasCallId: boolean): Promise<Measured> {
  return lab.inPage(async (run, page) => {
    const session = await page.context().newCDPSession(page);
    async function heapAfter(calls: number): Promise<number> {
      await run("makeCalls", calls, hasCallId);
      await session.send("HeapProfiler.collectGarbage");
      return (await session.send("Runtime.getHeapUsage")).usedSize / 1e6;
    }
    const before = await heapAfter(2_000);
    const kept = (await heapAfter(20_000)) - before;
    return { text: `${kept.toFixed(2)} MB`, value: kept };
  });
}

const TENFOLD: [number, number] = [15, 10];

const PACES = ["spaced", "tight"] as const;

const TOGGLES: [rows: number, goals: [number, number]][] = [
  [1_000, [2.5, 2]],
  [10_000, [2.25, 1.25]],
];

export const figures: Figure[] = [
  ...TOGGLES.flatMap(([rows, goals]) =>
    PACES.map((pace) =>
      inPage(
        `toggle-${rows}-${pace}`,
        `Toggle one of ${rows.toLocaleString("en")} rows, verified and diffed, ${pace}`,
        "the bare `flushSync` toggle",
        goals,
        (run) => run("toggleBesideFlushSync", rows, pace),
      ),
    ),
  ),
  ...[true, false].flatMap((isTuned) => [10, 1_000].map((rows) => besidePlaywright(rows, isTuned))),
  ...[10, 1_000].flatMap((rows) =>
    PACES.map((pace) =>
      inPage(
        `webmcp-${rows}-${pace}`,
        `The same through native WebMCP at ${rows.toLocaleString("en")} rows, ${pace}`,
        "`usewebmcp`, toggle then getter",
        [1.2, 1],
        (run) => run("toggleBesideUseWebMcp", rows, pace),
      ),
    ),
  ),
  {
    id: "form",
    work: "Fill in and submit a ten-field form, in one call",
    beside: "Playwright's `fill` and `click`",
    goals: { must: ["1×", 1], aim: ["0.5×", 0.5] },
    measure: async (lab) => ratioOf(await formBesidePlaywright(lab)),
  },
  inPage(
    "diff",
    "One change among 100,000 records",
    "a loop that fills a Map, then compares",
    [1, 0.5],
    (run) => run("diffBesideLoop"),
  ),
  inPage(
    "query-speed",
    "A query with `where`, `sort` and `sum` over 100,000 records",
    "a plain loop over the same `fields`",
    [5, 2],
    (run) => run("queryBesideLoop"),
  ),
  ...querySizes,
  repeatedShare,
  inPage("tenfold-records", "100,000 records", "10,000", TENFOLD, (run) => run("recordsTenfold")),
  inPage("tenfold-toggle", "A toggle at 10,000 rows", "1,000", TENFOLD, (run) =>
    run("toggleTenfold"),
  ),
  inPage("tenfold-mount", "Mounting 10,000 rows with tools", "1,000", TENFOLD, (run) =>
    run("mountTenfold"),
  ),
  inPage("tenfold-queue", "1,000 queued calls", "100", TENFOLD, (run) => run("queueTenfold")),
  inPage("empty", "An empty call", "the bare chart with no-op effects", [2, 1.3], (run) =>
    run("emptyCallBesideChart"),
  ),
  ...(["function", "element"] as const).map((kind) =>
    inPage(
      `mount-${kind}`,
      `Mounting 1,000 rows, each with its ${kind} tool`,
      "the same rows without",
      [1.5, 1.2],
      (run) => run("mountBesidePlain", kind),
    ),
  ),
  ...[false, true].map((asOneCall) =>
    inPage(
      `saves-${asOneCall ? "many" : "calls"}`,
      `20 saves in react-admin, each with a five-second undo bar, as ${asOneCall ? "one `many` call" : "20 calls"}`,
      "one such save",
      [1.5, 1.2],
      (run) => run("twentySaves", asOneCall),
    ),
  ),
  {
    id: "heap",
    work: "Heap kept after 20,000 more calls",
    beside: "",
    goals: { must: ["2 MB", 2], aim: ["0.5 MB", 0.5] },
    measure: (lab) => heapKept(lab, false),
  },
  {
    id: "heap-callIds",
    work: "The same, each with a `callId` whose receipt is remembered",
    beside: "",
    measure: (lab) => heapKept(lab, true),
  },
  {
    id: "size",
    work: "`createExecutor`, the provider and two hooks, gzip, xstate included, up front",
    beside: "",
    goals: { must: ["32 kB", 32_000], aim: ["28 kB", 28_000] },
    async measure() {
      const bytes = await bundleSize();
      return { text: `${(bytes / 1000).toFixed(1)} kB`, value: bytes };
    },
  },
  {
    id: "size-called",
    work: "The same, with the code that the first call downloads",
    beside: "",
    async measure() {
      const bytes = await bundleSize(["execution"]);
      return { text: `${(bytes / 1000).toFixed(1)} kB`, value: bytes };
    },
  },
];
