import { expect, vi } from "vitest";
import { setUp } from "../../support/executor.js";

const STATUSES = ["paid", "open", "shipped", "open"];

export const makeOrders = (length) =>
  Array.from({ length }, (_, index) => ({
    id: index + 1,
    status: STATUSES[index % 4],
    amount: ((index * 7919) % 10_007) / 100,
    placed: `2026-03-${String((index % 28) + 1).padStart(2, "0")}T10:00:00Z`,
    rush: index % 10 === 0,
    note: index % 500 === 0 ? "Call first" : null,
    cost: 1,
  }));

// Strict, as a database is: "5" is not 5, and a day is not a timestamp.
const TESTS = {
  eq: (cell, value) => cell === value,
  ne: (cell, value) => cell !== value,
  lt: (cell, value) => cell !== null && cell < value,
  lte: (cell, value) => cell !== null && cell <= value,
  gt: (cell, value) => cell !== null && cell > value,
  gte: (cell, value) => cell !== null && cell >= value,
  in: (cell, value) => value.includes(cell),
  contains: (cell, value) => `${cell ?? ""}`.toLowerCase().includes(value.toLowerCase()),
};

export function findIn(orders, { query, where, sort, offset, limit }) {
  const items = orders.filter(
    (order) =>
      where.every(({ field, op, value }) => TESTS[op](order[field], value)) &&
      (!query || Object.values(order).some((cell) => TESTS.contains(cell, query))),
  );
  if (sort) {
    const [field, sign] = sort.startsWith("-") ? [sort.slice(1), -1] : [sort, 1];
    items.sort((a, b) => sign * (a[field] < b[field] ? -1 : +(a[field] > b[field])));
  }
  return { items: items.slice(offset, offset + limit), total: items.length };
}

export const shape = {
  type: "order",
  label: ({ id }) => `Order ${id}`,
  fields: ({ status, amount, placed, rush, note }) => ({ status, amount, placed, rush, note }),
};

/** An executor whose orders are on a server. `serve` stands between it and a correct `find`. */
export function serverOf(
  orders,
  serve = (request, find) => find(request),
  { resource, ...options } = {},
) {
  const app = setUp(options);
  const find = vi.fn(async (request) => serve(request, (asked) => findIn(orders, asked), app));
  const get = vi.fn(async (ids) => orders.filter(({ id }) => ids.includes(`${id}`)).toReversed());
  const unregister = app.executor.exposeResource({ ...shape, find, get, ...resource });
  const call = (args) => app.executor.call("read_page", { type: "order", ...args });
  async function read(args) {
    const { data, error } = await call(args);
    expect(error).toBeUndefined();
    expect(JSON.stringify(data).length).toBeLessThanOrEqual(4_000);
    return data;
  }
  return { ...app, find, get, unregister, call, read };
}
