import { expect } from "vitest";
import { forAll, USUAL_CASES } from "../settings.ts";

/** Plays scenarios, none of which may have a fault. Gives the endings and situations that the usual ones missed. */
export async function playAll({ scenario, play, endingOf, endings, situations }, runs, annotate) {
  const counts = {};
  await forAll(scenario, runs, async (given) => {
    const { faults, receipts, calls } = await play(given);
    expect(faults).toEqual([]);
    const reached = Object.keys(situations).filter((name) => calls.some(situations[name]));
    const noted = calls.flatMap(({ notes = [] }) => [...notes]);
    for (const name of [...receipts.map(endingOf), ...new Set([...reached, ...noted])]) {
      counts[name] = (counts[name] ?? 0) + 1;
    }
  });

  await annotate(`Endings and situations: ${JSON.stringify(counts)}`);
  // Scenarios that missed one would pass for the wrong reason.
  const wanted = USUAL_CASES ? [...endings, ...Object.keys(situations)] : [];
  return wanted.filter((name) => !counts[name]);
}
