// The `get` and `find` that an author would write first, on real data providers.
import { randomUUID } from "node:crypto";
import fakeRest from "ra-data-fakerest";
import { createExecutor } from "surehand";
import { describe, expect, it, vi } from "vitest";
import { SHORT } from "../../properties/queries/cases.ts";
import { checkQueries, FIELDS } from "../../properties/queries/check.ts";
import { onJsonServer } from "../../react-admin/servers.ts";
import { pageOf, range, where } from "../query/page.ts";

const CITIES = ["Oslo", "oslo", "Paris", null, "São Paulo"];
const makeOrders = (length) =>
  range(length, (i) => ({
    id: i + 1,
    status: i === length - 3 ? "lost" : ["paid", "open", "shipped"][i % 3],
    city: i === length - 7 ? "Nantes" : CITIES[i % 5],
    total: (i * 37) % 1_000,
    date:
      i < 100 ? null : `2026-03-${10 + (i % 20)}T${10 + (i % 14)}:30:00${i % 2 ? "Z" : "-05:00"}`,
  }));

const PROVIDERS = {
  "ra-data-fakerest": (data) => fakeRest(data),
  "json-server": async (data) => (await onJsonServer(data)).provider,
};

async function appOn(name, orders, names = ["status", "city", "total", "date"]) {
  const provider = await PROVIDERS[name]({ orders });
  const executor = createExecutor();
  executor.onConfirm((request) => request.approve());
  executor.exposeResource({
    type: "orders",
    get: async (ids) => (await provider.getMany("orders", { ids })).data,
    async find({ query, where: conditions, sort = "id", offset, limit }) {
      const filter = Object.fromEntries(conditions.map((it) => [`${it.field}_${it.op}`, it.value]));
      const { data, total } = await provider.getList("orders", {
        filter: { ...filter, ...(query && { q: query }) },
        sort: { field: sort.replace(/^-/, ""), order: sort.startsWith("-") ? "DESC" : "ASC" },
        pagination: { page: offset / limit + 1, perPage: limit },
      });
      return { items: data, total };
    },
    fields: (item) => Object.fromEntries(names.map((it) => [it, item[it]])),
  });
  executor.register({
    id: "delete",
    desc: "Delete orders.",
    kind: "write",
    forRecords: "orders",
    many: true,
    deletes: true,
    run: ({ record }) => provider.delete("orders", { id: record }),
  });
  const list = {
    filter: {},
    sort: { field: "id", order: "ASC" },
    pagination: { page: 1, perPage: 1 },
  };
  return { executor, size: async () => (await provider.getList("orders", list)).total };
}

const FILTERS = [
  where("status", "ne", "paid"),
  where("status", "in", ["paid", "lost"]),
  where("status", "in", ["lost"]),
  where("status", "eq", "PAID"),
  where("city", "eq", "Oslo"),
  where("city", "ne", "Paris"),
  where("city", "eq", "null"),
  where("city", "contains", "ANT"),
  where("city", "contains", "são".normalize("NFD")),
  where("total", "gt", "990"),
  where("total", "lte", 37),
  where("date", "eq", "2026-03-12"),
  where("date", "gt", "2026-03-28T23:00:00Z"),
];

describe.each(Object.keys(PROVIDERS))("on %s", (name) => {
  it.each([150, 1_100])("a query over %i records gives what the page would", async (size) => {
    const orders = makeOrders(size);
    const [{ executor }, page] = [await appOn(name, orders), pageOf(orders)];
    for (const filter of FILTERS) {
      const question = { ...filter, fields: [], limit: 3 };
      const { data, error } = await executor.call("read_page", question);
      expect({ question, data, error }).toEqual({ question, data: await page.read(question) });
    }
  });

  it("random queries agree with a plain reference", async () => {
    const { answered } = await checkQueries(100, SHORT, async (items) => {
      const { executor } = await appOn(name, items, FIELDS);
      return { call: (id, args) => executor.call(id, args) };
    });
    expect(answered).toBeGreaterThan(0);
  });

  it("deletes are verified, by id and by filter", async () => {
    // ra-data-fakerest logs each id that it does not find.
    vi.spyOn(console, "error").mockImplementation(() => {});
    const { executor, size } = await appOn(name, makeOrders(1_100));
    expect(await executor.call("delete", { records: ["900"] })).toMatchObject({ ok: true });
    const filtered = await executor.call("delete", { ...where("total", "in", [0, 37]), count: 4 });
    expect(filtered.rows).toEqual({ ok: 4, failed: [] });
    expect(await size()).toBe(1_095);
    const { data } = await executor.call("read_page", { ids: ["900", "901"], fields: [] });
    expect(data.rows).toEqual([["901"]]);
  });

  it("500 UUIDs are read", async () => {
    const orders = makeOrders(500).map((order) => ({ ...order, id: randomUUID() }));
    const { executor } = await appOn(name, orders);
    const ids = orders.map(({ id }) => id);
    expect((await executor.call("read_page", { ids, limit: 0 })).data.matched).toBe(500);
  });
});
