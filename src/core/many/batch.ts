import type { ValidCall } from "../call/call.js";

/** The rows that wait to be fetched in one request. The chart says when it goes out. */
export interface Batch {
  add: (id: string) => Promise<void>;
  send: () => void;
  /** Says that the chart has ended. From then on, a late check is sent at once. */
  close: () => void;
}

export function createBatch({ held }: ValidCall): Batch {
  const waiting: { id: string; resolve: (fetched?: Promise<void>) => void }[] = [];
  let isClosed = false;
  return {
    add: (id) =>
      new Promise((resolve) => {
        waiting.push({ id, resolve });
        if (isClosed) send();
      }),
    send,
    close() {
      isClosed = true;
      send();
    },
  };

  function send(): void {
    const rows = waiting.splice(0);
    if (rows.length === 0) return;
    // The request is shared, so no single row's deadline may abort it.
    const fetched = held.server?.fetchSome(
      rows.map(({ id }) => id),
      new AbortController().signal,
    );
    for (const { resolve } of rows) resolve(fetched);
  }
}
