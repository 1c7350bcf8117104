import type { Lab } from "./lab.ts";

const SHOWN = 30;

/** A lab whose pages print where their time went: each function's own time, and with its callees. */
export function profiled(lab: Lab): Lab {
  return {
    ...lab,
    inPage: (work) =>
      lab.inPage(async (run, page) => {
        const session = await page.context().newCDPSession(page);
        await session.send("Profiler.enable");
        await session.send("Profiler.setSamplingInterval", { interval: 100 });
        await session.send("Profiler.start");
        const result = await work(run, page);
        const { nodes } = (await session.send("Profiler.stop")).profile;

        const byId = new Map(nodes.map((node) => [node.id, node]));
        const times = new Map<string, { own: number; total: number }>();
        function add(id: number, above: string[]): number {
          const { callFrame, hitCount = 0, children = [] } = byId.get(id) as (typeof nodes)[0];
          const name = callFrame.functionName || `(line ${callFrame.lineNumber + 1})`;
          if (name === "(idle)" || name === "(program)") return 0;
          const total = children.reduce(
            (sum, child) => sum + add(child, [...above, name]),
            hitCount,
          );
          const known = times.get(name) ?? { own: 0, total: 0 };
          times.set(name, {
            own: known.own + hitCount,
            total: known.total + (above.includes(name) ? 0 : total),
          });
          return total;
        }
        const all = add(nodes[0]?.id ?? 1, []);
        const percent = (hits: number): string => `${((100 * hits) / all).toFixed(1)}%`.padStart(6);

        for (const key of ["own", "total"] as const) {
          console.log(`\nBy ${key} time (own, total):`);
          for (const [name, { own, total }] of [...times]
            .sort((a, b) => b[1][key] - a[1][key])
            .slice(0, SHOWN)) {
            console.log(percent(own), percent(total), name);
          }
        }
        return result;
      }),
  };
}
