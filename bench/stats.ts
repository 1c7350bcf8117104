/** A median, with the lowest and highest of what it is the median of. */
export interface Spread {
  median: number;
  low: number;
  high: number;
}

export interface Comparison {
  /** In milliseconds. */
  ours: number;
  theirs: number;
  ratio: Spread;
}

/** Does the work once, and gives the milliseconds that it took. */
export type Sample = () => number | Promise<number>;

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] as number) + (sorted[Math.ceil(middle)] as number)) / 2;
}

/**
 * Takes samples from the two sides in turn, so that a noisy moment falls on both. Each round gives
 * one ratio of medians; a first round warms up and is dropped.
 */
export async function compare(
  ours: Sample,
  theirs: Sample,
  samples: number,
  rounds = 7,
): Promise<Comparison> {
  const medians: [ours: number, theirs: number][] = [];
  for (let round = 0; round <= rounds; round++) {
    const times: [number[], number[]] = [[], []];
    for (let i = 0; i < samples; i++) {
      // Neither side always goes first.
      for (const side of (i + round) % 2 ? ([0, 1] as const) : ([1, 0] as const)) {
        times[side].push(await (side === 0 ? ours : theirs)());
      }
    }
    if (round > 0) medians.push([median(times[0]), median(times[1])]);
  }
  const ratios = medians.map(([a, b]) => a / b);
  return {
    ours: median(medians.map(([a]) => a)),
    theirs: median(medians.map(([, b]) => b)),
    ratio: { median: median(ratios), low: Math.min(...ratios), high: Math.max(...ratios) },
  };
}
