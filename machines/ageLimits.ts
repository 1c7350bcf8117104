// Limits on an age in milliseconds. They start no timer: a state of the call chart asks them.
import type { Timeouts } from "./timeouts.js";

/** Whether a row that was fetched ahead of its turn may still be run on, this long after the answer. */
export function isRowFresh(age: number): boolean {
  return age <= 1_000;
}

/** Whether reads still warn of a write that ended unknown this long ago. Its answer may never come. */
export function mayStillLand(sinceEnd: number): boolean {
  return sinceEnd < 300_000;
}

/** Whether rows have run for so long without a break that the page needs one. */
export function isPageStarved(sinceBreak: number): boolean {
  return sinceBreak >= 25;
}

/** Whether even a small advance is reported, which it must be well before the run's deadline. */
export function isProgressDue(sinceReport: number, { run }: Timeouts): boolean {
  return sinceReport >= Math.min(250, run / 10);
}

/** A router may tell React of the new page only after its promise has resolved. */
export function isRouterOverdue(sinceResolved: number, { expect }: Timeouts): boolean {
  return sinceResolved >= expect;
}

/** How many commits in a row have had the policies asked, if another comes this long after the last. */
export function commitsInARow(before: number, sinceLast: number): number {
  return sinceLast < 1_000 ? before + 1 : 1;
}

/** A policy that sets state causes the next commit itself, so now and then one goes by unasked. */
export function mayBePolicysEcho(inARow: number): boolean {
  return inARow % 10 === 0;
}

/** Whether another library's chat may still send again a write that began this long ago, and got no receipt. */
export function mayBeResent(age: number): boolean {
  return age < 30 * 24 * 60 * 60 * 1000;
}
