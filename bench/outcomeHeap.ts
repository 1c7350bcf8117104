import type { Lab } from "./lab.ts";

export const outcomeHeap = {
  id: "heap-outcomes",
  work: "Heap kept after 100,000 calls with outcomes, each on a new row",
  beside: "",
  measure: (lab: Lab): Promise<{ text: string; value: number }> =>
    lab.inPage(async (run, page) => {
      const session = await page.context().newCDPSession(page);
      async function heapAfter(calls: number): Promise<number> {
        await run("makeOutcomeCalls", calls);
        await session.send("HeapProfiler.collectGarbage");
        return (await session.send("Runtime.getHeapUsage")).usedSize / 1e6;
      }
      const before = await heapAfter(1);
      const kept = (await heapAfter(100_000)) - before;
      return { text: `${kept.toFixed(2)} MB`, value: kept };
    }),
};
