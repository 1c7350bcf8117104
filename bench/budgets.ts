// The figures that are counts or sizes, and so do not depend on how fast the machine is.
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import type { Page } from "playwright";
import type { Figure, Lab, Measured } from "./lab.ts";
import type { Variant } from "./page/bulk.tsx";

/** How much the heap grows with `work`, read after garbage collection. */
async function heapKeptBy(page: Page, work: () => Promise<unknown>): Promise<Measured> {
  const session = await page.context().newCDPSession(page);
  async function megabytes(): Promise<number> {
    await session.send("HeapProfiler.collectGarbage");
    return (await session.send("Runtime.getHeapUsage")).usedSize / 1e6;
  }
  const before = await megabytes();
  await work();
  const kept = (await megabytes()) - before;
  return { text: `${kept.toFixed(2)} MB`, value: kept };
}

function heapOfCalls(id: string, work: string, hasCallId: boolean): Figure {
  const measure = (lab: Lab): Promise<Measured> =>
    lab.inPage(async (run, page) => {
      await run("makeCalls", 2_000, hasCallId);
      return heapKeptBy(page, () => run("makeCalls", 20_000, hasCallId));
    });
  return { id, work, measure };
}

function heapOfDeletion(id: string, work: string, variant: Variant): Figure {
  const measure = (lab: Lab): Promise<Measured> =>
    lab.inPage(async (run, page) => {
      await run("showTasks", variant);
      const kept = await heapKeptBy(page, () => run("changeTasks", "delete"));
      await run("undoTasks");
      return kept;
    });
  return { id, work, limit: 20, unit: " MB", measure };
}

function fieldsCalls(id: string, work: string, variant: Variant): Figure {
  const measure = (lab: Lab): Promise<Measured> =>
    lab.inPage(async (run) => {
      await run("showTasks", variant);
      const value = await run("changeTasks", "complete");
      return { text: value.toLocaleString("en"), value };
    });
  return { id, work, limit: 200_000, unit: "", measure };
}

export const budgets: Figure[] = [
  heapOfCalls("heap-plain", "Heap kept after 20,000 more calls", false),
  heapOfCalls("heap-callIds", "The same, each with a `callId`", true),
  {
    id: "heap-outcomes",
    work: "Heap kept after 100,000 calls with outcomes, each on a new row",
    limit: 5,
    unit: " MB",
    measure: (lab) =>
      lab.inPage(async (run, page) => {
        await run("makeOutcomeCalls", 1);
        return heapKeptBy(page, () => run("makeOutcomeCalls", 100_000));
      }),
  },
  heapOfDeletion("bulk-heap-deletes", "Heap kept after deleting 500 of 10,000 rows, with `undo`", {
    isDeclared: true,
  }),
  heapOfDeletion("bulk-heap-expect", "The same, with `expect` in place of `deletes`", {
    isDeclared: false,
  }),
  heapOfDeletion("bulk-heap-outcome", "The same, with `deletes` and an `outcome`", {
    isDeclared: true,
    hasOutcome: true,
  }),
  fieldsCalls("bulk-fields-sets", "`fields` calls to change 500 of 10,000 rows", {
    isDeclared: true,
  }),
  fieldsCalls("bulk-fields-expect", "The same, with `expect` in place of `sets`", {
    isDeclared: false,
  }),
  fieldsCalls(
    "bulk-fields-watched",
    "The same, with `sets`, an `outcome`, a prompt and a subscriber",
    {
      isDeclared: true,
      hasOutcome: true,
      isWatched: true,
    },
  ),
  {
    id: "bulk-filter",
    work: "Written to change the 624 rows that a filter selects",
    limit: 200,
    unit: " tokens",
    async measure(lab) {
      const calls = await lab.inPage((run) => run("shipByFilter"));
      const value = calls.reduce((sum, call) => sum + countTokens(call), 0);
      return { text: `${calls.length} calls, ${value} tokens`, value };
    },
  },
];
