import { soon } from "../attempt.js";
import type { ValidCall } from "../call/call.js";
import type { ServerRows } from "./serverRows.js";

/** The rows that wait to be fetched in one request. The chart says when it goes out. */
export interface Batch {
  /** One row's view of the fetched rows. To be fetched again, it joins the batch and calls `onAsk`. */
  forRow: (id: string, onAsk: () => void) => ServerRows | undefined;
  /** `ahead` are the rows that have yet to run, so that none runs on what was fetched long ago. */
  send: (ahead?: readonly string[]) => void;
  /** Says that the chart has ended. From then on, late checks are sent as they come. */
  close: () => void;
}

export function createBatch({ held: { server } }: ValidCall): Batch {
  const waiting: { id: string; resolve: (fetched?: Promise<void>) => void }[] = [];
  let isClosed = false;

  function send(ahead: readonly string[] = []): void {
    const rows = waiting.splice(0);
    const ids = [...rows.map(({ id }) => id), ...ahead];
    if (!server || ids.length === 0) return;
    // The request is shared, so no single row's deadline may abort it.
    const fetched = server.fetchSome(ids, new AbortController().signal);
    // Only the rows that asked hear of a failure. The others keep what they have.
    fetched.catch(() => {});
    for (const { resolve } of rows) resolve(fetched);
  }

  function add(id: string, onAsk: () => void): Promise<void> {
    return new Promise((resolve) => {
      if (waiting.push({ id, resolve }) === 1 && isClosed) soon(() => send());
      onAsk();
    });
  }

  return {
    forRow: (id, onAsk) => server?.forRow(id, () => add(id, onAsk)),
    send,
    close() {
      isClosed = true;
      send();
    },
  };
}
