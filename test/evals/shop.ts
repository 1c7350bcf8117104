import * as z from "zod";
import { evaluate, scriptedModel } from "../../src/evals/index.ts";

export const SHIP = { ask: "Ship order 7", changes: { "orders.7.status": "shipped" } };
export const ship = (record) => ({ ship_order: { record } });

/** A headless shop, whose store changes its rows in place. `shipping` overrides that action. */
export function shop(shipping = () => ({})) {
  return (executor) => {
    const db = { orders: [8, 7].map((id) => ({ id, status: "open" })) };
    const find = (id) => db.orders.find((order) => String(order.id) === id);
    const orders = executor.exposeRecords(() => db.orders, {
      type: "order",
      fields: ({ status }) => ({ status }),
    });
    executor.register({
      id: "ship_order",
      desc: "Ship an order.",
      forRecords: orders,
      run: ({ record }) => void (find(record).status = "shipped"),
      ...shipping(find),
    });
    executor.register({
      id: "add_order",
      desc: "Add an order.",
      params: z.object({}),
      creates: orders,
      run() {
        const id = crypto.randomUUID();
        db.orders.push({ id, status: "open" });
        return { id };
      },
      undo: { run: ({ data }) => void (db.orders = db.orders.filter(({ id }) => id !== data.id)) },
    });
    return { state: () => db };
  };
}

export const evaluateShop = (options) =>
  evaluate({ setUp: shop(), cases: [SHIP], settleMs: 0, log: false, ...options });

/** The one run of a scripted model. */
export async function runOf(script, options) {
  const report = await evaluateShop({ model: scriptedModel(script), ...options });
  return report.cases[0].runs[0];
}
