// While an outcome is pending, the same action with the same row and arguments is unavailable.
import type { Args } from "../actions/declaration.js";
import type { Found } from "../call/call.js";
import { fingerprintOf } from "../history/claims.js";
import { toJson } from "../json/toJson.js";
import type { Runtime } from "../runtime.js";

type Needs = Pick<Runtime, "locks">;

export function whyPending(
  { locks }: Needs,
  { owner: { declared } }: Pick<Found, "owner">,
  args: Args,
): string | undefined {
  if (!declared.outcome || !locks.has(declared.id, keyOf(declared.ask, args))) return undefined;
  return "the outcome of an earlier call with the same arguments is still pending";
}

export function holdPending(
  { locks }: Needs,
  { owner: { declared } }: Found,
  args: Args,
): () => void {
  return locks.add(declared.id, keyOf(declared.ask, args), Infinity);
}

/** What the person supplies is left out: a payment is the same payment with a new one-time code. */
function keyOf(ask: readonly string[] = [], args: Args): string {
  const own = Object.entries(args).filter(([name]) => !ask.includes(name));
  return `\n${fingerprintOf(toJson(Object.fromEntries(own), Infinity).json)}`;
}
