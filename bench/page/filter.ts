import { createExecutor } from "surehand";
import { ensure } from "./stage.ts";

/** Ships the 624 paid orders of 2,000 on a server, and gives the calls as a model would write them. */
export async function shipByFilter(): Promise<string[]> {
  const orders = Array.from({ length: 2_000 }, (_, id) => ({
    id,
    status: id % 3 === 0 && id < 624 * 3 ? "paid" : "open",
  }));
  const executor = createExecutor();
  const handle = executor.exposeResource({
    type: "order",
    get: async (ids) => orders.filter(({ id }) => ids.includes(`${id}`)).map((it) => ({ ...it })),
    async find({ where, offset, limit }) {
      const items = orders.filter(({ status }) => where.every(({ value }) => status === value));
      return { items: items.slice(offset, offset + limit), total: items.length };
    },
    fields: ({ status }) => ({ status }),
  });
  executor.register({
    id: "ship_orders",
    desc: "Mark orders as shipped.",
    forRecords: handle,
    many: true,
    sets: () => ({ status: "shipped" }),
    run: ({ record }) => void Object.assign(orders[Number(record)] ?? {}, { status: "shipped" }),
  });
  executor.onConfirm((request) => request.approve());

  const written: string[] = [];
  async function call(name: string, input: Record<string, unknown>): Promise<unknown> {
    written.push(JSON.stringify({ name, input }));
    const receipt = await executor.call(name, input);
    ensure(receipt.ok, JSON.stringify(receipt));
    return receipt.data;
  }
  const where = [{ field: "status", op: "eq", value: "paid" }];
  const { matched } = (await call("read_page", { type: "order", where })) as { matched: number };
  await call("ship_orders", { where, count: matched });
  ensure(orders.filter(({ status }) => status === "shipped").length === 624, "not all shipped");
  return written;
}
