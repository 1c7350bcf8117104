import { expect, vi } from "vitest";
import * as z from "zod";
import { setUp } from "./executor.ts";

export const HOMES = ["on the page", "on a server"];

/** Three deals, each with a column that is not exposed. The store changes them in place. */
export function crm(home, options) {
  const app = setUp(options);
  const deals = new Map(
    ["1", "2", "3"].map((id) => [
      id,
      { id, name: `Deal ${id}`, stage: "open", note: "", margin: 7 },
    ]),
  );
  let lastId = 3;
  const api = {
    update: vi.fn((id, values) => void Object.assign(deals.get(id), values)),
    create: vi.fn((values) => {
      const deal = { stage: "open", note: "", id: String(++lastId), ...values };
      deals.set(deal.id, deal);
      return { id: deal.id };
    }),
    remove: vi.fn((id) => void deals.delete(id)),
  };
  const get = vi.fn(async (ids) =>
    ids.flatMap((id) => (deals.has(id) ? { ...deals.get(id) } : [])),
  );
  const source = {
    type: "deal",
    label: ({ name }) => name,
    fields: ({ name, stage, note }) => ({ name, stage, note }),
  };
  if (home === "on a server") app.executor.exposeResource({ ...source, get });
  else app.executor.exposeRecords(() => [...deals.values()], source);

  const write = (id, declared) => app.declare(id, { kind: "write", ...declared });
  return {
    ...app,
    deals,
    api,
    get,
    write,
    update: (declared) =>
      write("update", {
        forRecords: "deal",
        params: z.object({ stage: z.string(), note: z.string() }).partial(),
        sets: ({ stage, note }) => ({ stage, note }),
        run: ({ record, ...values }) => api.update(record, values),
        undo: { run: ({ args, fields }) => api.update(args.record, fields) },
        ...declared,
      }),
    create: (declared) =>
      write("create", {
        creates: "deal",
        params: z.object({ name: z.string() }),
        run: (values) => api.create(values),
        undo: { run: ({ data }) => api.remove(data.id) },
        ...declared,
      }),
    remove: (declared) =>
      write("remove", {
        forRecords: "deal",
        deletes: true,
        run: ({ record }) => api.remove(record),
        undo: { run: ({ item }) => api.create(item) },
        ...declared,
      }),
    /** The receipt, once the time for its expectation has passed. */
    ended: async (receipt) => {
      await app.advance(2_000);
      return receipt;
    },
  };
}

export const failure = (code, text, ran = true) => ({
  ok: false,
  ran,
  error: { code, message: expect.stringContaining(text) },
});
