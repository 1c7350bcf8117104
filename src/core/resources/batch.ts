import { isRowFresh } from "../../../machines/ageLimits.js";
import { soon } from "../attempt.js";
import type { ValidCall } from "../call/call.js";
import type { ServerRows } from "./serverRows.js";

const MIN_AHEAD = 10;
const MAX_AHEAD = 500;

/** The rows that wait to be fetched in one request. The chart says when it goes out. */
export interface Batch {
  /**
   * One row's view of the fetched rows. Before its run it is fetched only if it is no longer fresh.
   * To be fetched after that, it joins the batch and calls `onAsk`.
   */
  forRow: (index: number, onAsk: () => void) => ServerRows | undefined;
  send: () => void;
  /** Says that the chart has ended. From then on, late checks are sent as they come. */
  close: () => void;
}

/** `ids` have just been fetched. `onAhead` is called when the batch goes out with a row's own request. */
export function createBatch(
  { held: { server } }: ValidCall,
  ids: readonly string[],
  now: () => number,
  onAhead: () => void,
): Batch {
  const waiting: { id: string; resolve: (fetched?: Promise<void>) => void }[] = [];
  let fresh = { from: 0, to: ids.length, at: now() };
  let isClosed = false;

  function send(ahead: readonly string[] = []): Promise<void> | undefined {
    const rows = waiting.splice(0);
    const wanted = [...rows.map(({ id }) => id), ...ahead];
    if (wanted.length === 0) return undefined;
    // The request is shared, so no single row's deadline may abort it.
    const fetched = server?.fetchSome(wanted, new AbortController().signal);
    for (const { resolve } of rows) resolve(fetched);
    return fetched;
  }

  /** Fetches the next rows too: twice as many as the last request has served. */
  async function freshen(from: number): Promise<void> {
    if (from < fresh.to && isRowFresh(now() - fresh.at)) return;
    const to = from + Math.min(Math.max(2 * (from - fresh.from), MIN_AHEAD), MAX_AHEAD);
    const asked = (fresh = { from, to, at: -Infinity });
    const fetched = send(ids.slice(from, to));
    onAhead();
    await fetched;
    asked.at = now();
  }

  function add(id: string, onAsk: () => void): Promise<void> {
    return new Promise((resolve) => {
      if (waiting.push({ id, resolve }) === 1 && isClosed) soon(() => void send());
      onAsk();
    });
  }

  return {
    forRow(index, onAsk) {
      const id = ids[index] as string;
      return server?.forRow(id, (isFirst) => (isFirst ? freshen(index) : add(id, onAsk)));
    },
    send: () => void send(),
    close() {
      isClosed = true;
      void send();
    },
  };
}
