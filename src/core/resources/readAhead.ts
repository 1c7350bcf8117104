import { isRowFresh } from "../../../machines/ageLimits.js";
import { rowIn } from "../args/rowIn.js";
import type { ValidCall } from "../call/call.js";
import type { FullRecord } from "../records/find.js";
import type { Runtime } from "../runtime.js";
import type { Waiting } from "../scheduler/queue.js";
import { getRows } from "./getRows.js";
import type { Resource } from "./resource.js";

export type ReadAheadNeeds = Pick<Runtime, "queue" | "now">;

const MAX_AHEAD = 200;

interface Fetch {
  rows: Map<string, FullRecord>;
  answeredAt: number;
  /** The calls that have used it. */
  users: ValidCall[];
}

const fetchedAhead = new WeakMap<Waiting, Fetch>();

/**
 * Fetches a call's row together with those of the calls right behind it, so that twenty saves do not
 * wait for twenty requests in a row. It stops at the first call of another action or of a row that
 * came up before, since that one may have to see an earlier call's change.
 */
export async function readAhead(
  call: ValidCall,
  { queue, now }: ReadAheadNeeds,
  resource: Resource,
  signal: AbortSignal,
): Promise<Map<string, FullRecord>> {
  const known = fetchedAhead.get(call);
  // Once the server has answered one of those calls, it may have changed other rows as well.
  const isSpoilt = known?.users.some(
    ({ facts, entry }) => facts().isAnswered ?? entry.info.receipt?.ran,
  );
  if (known && !isSpoilt && isRowFresh(now() - known.answeredAt)) {
    known.users.push(call);
    return known.rows;
  }

  const callers = new Map<string, Waiting>([[call.held.found.row as string, call]]);
  // A flow's next step comes ahead of the calls in the queue.
  for (const next of call.parent ? [] : queue.waiting.keys()) {
    const row = rowIn(next.held.sent.value);
    if (next.actionId !== call.actionId || row === undefined || callers.has(row)) break;
    if (callers.set(row, next).size >= MAX_AHEAD) break;
  }
  try {
    const rows = await getRows(resource, [...callers.keys()], signal);
    const fetch = { rows, answeredAt: now(), users: [call] };
    for (const waiting of callers.values()) fetchedAhead.set(waiting, fetch);
    return rows;
  } catch (thrown) {
    if (callers.size === 1 || signal.aborted) throw thrown;
    // The server may have refused another call's id, which is no fault of this call.
    return getRows(resource, [call.held.found.row as string], signal);
  }
}
