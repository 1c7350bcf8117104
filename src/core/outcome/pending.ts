// While an outcome is pending, the same action with the same row and arguments is unavailable.
import type { Args } from "../actions/declaration.js";
import type { Found } from "../call/call.js";
import { fingerprintOf } from "../history/claims.js";
import type { Entry } from "../history/history.js";
import { toJson } from "../json/toJson.js";
import type { Runtime } from "../runtime.js";

type Needs = Pick<Runtime, "locks">;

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

/**
 * The receipts of other calls whose change to one of these rows, or to any row, the server has yet
 * to answer. Until then it would give the rows as they were before that change.
 */
export function pendingWrites(
  { history }: Pick<Runtime, "history">,
  ids?: ReadonlySet<unknown>,
): Promise<unknown>[] {
  return history.list().flatMap((info) => {
    const { isOutcomePending, isMany, action, args } = info.actor.getSnapshot().context;
    const rows = isMany ? (args?.records as unknown[] | undefined) : [action.record];
    const isAboutThem = !ids || !rows || rows.some((id) => ids.has(id));
    return !info.receipt && isOutcomePending && isAboutThem
      ? [(history.entryOf(info) as Entry).receipt]
      : [];
  });
}

/** What the person supplies is left out: a payment is the same payment with a new one-time code. */
export function keyOfArgs(ask: readonly string[] = [], args: Args): string {
  const own = Object.entries(args).filter(([name]) => !ask.includes(name));
  return `\n${fingerprintOf(toJson(Object.fromEntries(own), Infinity).json)}`;
}
