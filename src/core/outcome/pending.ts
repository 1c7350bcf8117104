// The writes that are open. While an outcome is pending, the same action with the same row and arguments is unavailable.
import type { Args } from "../actions/declaration.js";
import type { Found } from "../call/call.js";
import { fingerprintOf } from "../history/claims.js";
import type { Entry } from "../history/history.js";
import { toJson } from "../json/toJson.js";
import type { Runtime } from "../runtime.js";

type Needs = Pick<Runtime, "locks">;

/** The calls that have ended without learning what came of their run. */
export const leftOpen = new WeakSet<Entry>();

/** Whether a write may yet take effect, or may have done so unseen. */
export function isOpen(entry: Entry): boolean {
  const { receipt, late, rows } = entry.info;
  if (!receipt) return true;
  if (rows) return rows.unknown > 0;
  // A late result that only misses the change leaves open whether the server has it.
  return leftOpen.has(entry) && !late?.ok && !entry.lateCause;
}

export function whyPending(
  { locks }: Needs,
  { owner: { declared } }: Pick<Found, "owner">,
  args: Args,
): string | undefined {
  if (!declared.outcome || !locks.has(declared.id, keyOfArgs(declared.ask, args))) return undefined;
  return "the outcome of an earlier call with the same arguments is still pending";
}

export function holdPending(
  { locks }: Needs,
  { owner: { declared } }: Found,
  args: Args,
): () => void {
  return locks.add(declared.id, keyOfArgs(declared.ask, args), Infinity);
}

/** What the person supplies is left out: a payment is the same payment with a new one-time code. */
export function keyOfArgs(ask: readonly string[] = [], args: Args): string {
  const own = Object.entries(args).filter(([name]) => !ask.includes(name));
  return `\n${fingerprintOf(toJson(Object.fromEntries(own), Infinity).json)}`;
}
