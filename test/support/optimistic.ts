import { onTestFinished, vi } from "vitest";
import * as z from "zod";
import { crm } from "./crm.ts";
import { deferred } from "./executor.ts";

/** The deals, with a `fetch` whose requests the test answers. */
export function withFetch(home = "on the page", options = {}) {
  const app = crm(home, options);
  const requests = [];
  const fetch = vi.fn((url, init) => {
    const { promise, resolve, reject } = deferred();
    requests.push({
      url,
      ...init,
      answer: (status) => resolve(new Response(null, { status })),
      drop: () => reject(new TypeError("Failed to fetch")),
    });
    return promise;
  });
  vi.stubGlobal("fetch", fetch);
  onTestFinished(app.executor.dispose);

  const send = (method, url, init) => globalThis.fetch(url, { method, ...init });
  return {
    ...app,
    fetch,
    requests,
    send,
    /** An action that changes its row at once, and then does `after` without awaiting it. */
    optimistic: (after, declared) =>
      app.write("win", {
        forRecords: "deal",
        params: z.object({}),
        run({ record }) {
          app.api.update(record, { stage: "won" });
          const rollBack = () => app.api.update(record, { stage: "open" });
          void Promise.resolve(after?.(record, rollBack)).catch(() => {});
        },
        ...declared,
      }),
    win: (record = "1") => app.executor.call("win", { record }),
    late: (index = 0) => app.executor.calls().at(index).late,
  };
}
