import { vi } from "vitest";
import { deferred, setUp } from "./executor.ts";

/** An executor whose page shows three unpaid orders. */
export function shop(options) {
  const made = setUp(options);
  const orders = new Map(["a", "b", "c"].map((id) => [id, { id, paid: false, note: "" }]));
  const change = (id, fields) => {
    orders.set(id, { ...orders.get(id), ...fields });
    made.executor.notify();
  };
  const fields = ({ paid, note }) => ({ paid, note });
  made.executor.exposeRecords(() => [...orders.values()], {
    type: "order",
    label: ({ id }) => `Order ${id}`,
    fields,
  });

  /** Declares `pay`, which marks an order as paid on the page. */
  const pay = (declared = {}) =>
    made.declare("pay", {
      kind: "write",
      forRecords: "order",
      run: ({ record }) => change(record, { paid: true }),
      expect: { desc: "The order is paid", check: ({ args, record }) => record(args.record).paid },
      ...declared,
    });

  return { ...made, orders, change, pay };
}

/** Gives an `outcome`, and the means to answer it for each row. */
export function outcomes() {
  const of = {};
  const outcome = vi.fn(({ args }) => (of[args.record] = deferred()).promise);
  return { outcome, of };
}

/** The promise's value if it has settled, without waiting for it. */
export async function now(promise) {
  await new Promise((resolve) => setImmediate(resolve));
  return Promise.race([promise, Promise.resolve("pending")]);
}

/** Puts `count` unpaid orders on a server. None of them is on the page. */
export function server(executor, count = 3) {
  const rows = new Map(
    Array.from({ length: count }, (_, i) => [`s${i}`, { id: `s${i}`, paid: false }]),
  );
  const read = (ids) => ids.flatMap((id) => (rows.has(id) ? { ...rows.get(id) } : []));
  const get = vi.fn(async (ids) => read(ids));
  const withdraw = executor.exposeResource({
    type: "order",
    label: ({ id }) => `Order ${id}`,
    fields: ({ paid }) => ({ paid }),
    get,
  });
  return {
    rows,
    get,
    read,
    withdraw,
    markPaid: ({ record }) => void (rows.get(record).paid = true),
  };
}
