// The cost of a turn late in a long conversation.
import type { Figure, Lab, Run } from "./lab.ts";

// Old turns are let go 30 at a time, so a mean over 30 turns has one cut in it wherever it starts.
const SPAN = 30;

type Means = Awaited<ReturnType<typeof takeLast>>;

async function takeLast(runs: [Run, Run]): Promise<{ time: number; size: number }[]> {
  const means = runs.map(() => ({ time: 0, size: 0 }));
  // By turns, so that both conversations meet the same load on the machine.
  for (let turn = 0; turn < SPAN; turn++) {
    for (const [index, mean] of means.entries()) {
      const { time, size } = await (runs[index] as Run)("takeTurns", 1);
      mean.time += time / SPAN;
      mean.size += size / SPAN;
    }
  }
  return means;
}

let measured: Promise<Means> | undefined;

function measureBoth(lab: Lab): Promise<Means> {
  return (measured ??= lab.inPage((long) =>
    lab.inPage(async (short) => {
      await Promise.all([long("takeTurns", 600 - SPAN), short("takeTurns", 300 - SPAN)]);
      return takeLast([long, short]);
    }),
  ));
}

function level(name: "time" | "size", work: string, show: (value: number) => string): Figure {
  return {
    id: `turns-${name}`,
    work,
    beside: "the same at turn 300",
    limit: 1.25,
    async measure(lab) {
      const [late = NaN, early = NaN] = (await measureBoth(lab)).map((mean) => mean[name]);
      const value = late / early;
      return { text: `${value.toFixed(2)}×; ${show(late)} / ${show(early)}`, value };
    },
  };
}

export const turns: Figure[] = [
  level(
    "time",
    "A turn of the assistant with one write, at turn 600",
    (ms) => `${ms.toFixed(1)} ms`,
  ),
  level("size", "The stored conversation at turn 600", (size) => `${(size / 1e3).toFixed(0)} kB`),
];
