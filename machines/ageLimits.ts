// Limits on an age in milliseconds. They start no timer: a state of the call chart asks them.
import type { Timeouts } from "./timeouts.js";

/** Whether rows that an earlier call fetched may still be used by a queued one. */
export function isReadAheadFresh(age: number, { expect }: Timeouts): boolean {
  return age <= expect;
}

/** A router may tell React of the new page only after its promise has resolved. */
export function isRouterOverdue(sinceResolved: number, { expect }: Timeouts): boolean {
  return sinceResolved >= expect;
}
