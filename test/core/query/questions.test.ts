import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { afterEach, describe, expect, it, test, vi } from "vitest";
import * as z from "zod";
import { setUp } from "../../support/executor.js";
import { fields, pageOfValues, range } from "./page.js";

const CUSTOMERS = [
  { id: 1, name: "Ada", city: "Paris", credit: 10, password: "hidden" },
  { id: 2, name: "Bo", city: "Rome", credit: 20, password: "hidden" },
  { id: 3, name: "Cy", city: "Paris", credit: 30, password: "hidden" },
  { id: 4, name: "Di", city: "Oslo", credit: 40, password: "hidden" },
];

const ORDERS = [
  { id: 1, customer: 1, date: "2026-01-05", status: "paid", total: 10 },
  { id: 2, customer: 1, date: "2026-01-11", status: "open", total: 20 },
  { id: 3, customer: 2, date: "2026-01-12", status: "paid", total: 5 },
  { id: 4, customer: 3, date: "2026-02-01", status: "late", total: 200 },
  { id: 5, customer: 4, date: "2025-12-31", status: "paid", total: 100 },
  { id: 6, customer: null, date: null, status: "open", total: 1 },
];

const is = (field, op, value) => ({ field, op, value });

/** Orders and their customers. The server ignores every filter, so the executor applies them. */
function shop(place, { orders = ORDERS, customers = CUSTOMERS, ...options } = {}) {
  const app = setUp(options);
  function expose(items, shape) {
    const get = vi.fn(async (ids) => items.filter(({ id }) => ids.includes(`${id}`)));
    const find = vi.fn(async ({ offset, limit }) => ({
      items: items.slice(offset, offset + limit),
      total: items.length,
    }));
    const handle =
      place === "page"
        ? app.executor.exposeRecords(() => items, shape)
        : app.executor.exposeResource({ ...shape, get, find });
    return { get, find, handle };
  }
  const customer = expose(customers, {
    type: "customer",
    label: ({ name }) => name,
    fields: ({ name, city, credit }) => ({ name, city, credit }),
  });
  const order = expose(orders, {
    type: "order",
    fields,
    references: { customer: customer.handle },
  });
  const call = (args) => app.executor.call("read_page", { type: "order", ...args });
  async function read(args) {
    const { data, error } = await call(args);
    expect(error).toBeUndefined();
    return data;
  }
  async function refusal(args) {
    const { error } = await call(args);
    expect(error?.code).toBe("INVALID_PARAMS");
    return error.message;
  }
  return { ...app, customer, order, call, read, refusal };
}

const counts = ({ groups }) => groups.map(({ value, matched }) => `${value}: ${matched}`);

afterEach(() => vi.unstubAllEnvs());

describe.each(["page", "server"])("with records on the %s", (place) => {
  it("finds the best month in one read", async () => {
    const query = { groupBy: "date:month", sum: ["total"], sort: "-total", groups: 1 };
    expect(await shop(place).read(query)).toMatchObject({
      rows: [],
      groups: [{ value: "2026-02", matched: 1, sums: { total: 200 } }],
      omittedGroups: 3,
    });
  });

  it("says when a group that was left out ranks the same as the last one", async () => {
    const { read } = shop(place);
    const { groups } = await read({ groupBy: "customer.name" });
    const isTied = (_, index) => groups[index].matched === groups[index + 1]?.matched;
    expect(new Set(groups.map(isTied))).toEqual(new Set([true, false]));
    for (const [index, expected] of groups.map(isTied).entries()) {
      const answer = await read({ groupBy: "customer.name", groups: index + 1 });
      expect(answer.lastGroupIsTied).toBe(expected || undefined);
    }
  });

  it("finds the top three customers in one read", async () => {
    const query = { groupBy: "customer.name", sum: ["total"], sort: "-total", groups: 3 };
    const { groups } = await shop(place).read(query);
    expect(groups.map(({ value, sums }) => [value, sums.total])).toEqual([
      ["Cy", 200],
      ["Di", 100],
      ["Ada", 30],
    ]);
  });

  it("sums over a related field in one read", async () => {
    const where = [is("customer.city", "eq", "Paris")];
    expect(await shop(place).read({ where, sum: ["total", "customer.credit"], limit: 0 })).toEqual({
      matched: 3,
      columns: ["id"],
      rows: [],
      sums: { total: 230, "customer.credit": 50 },
    });
  });

  it("counts either-or in one read, beside where", async () => {
    const { read } = shop(place);
    const any = [is("status", "eq", "late"), is("total", "gte", 20)];
    expect((await read({ any, limit: 0 })).matched).toBe(3);
    expect((await read({ any, where: [is("status", "ne", "open")], limit: 0 })).matched).toBe(2);
    const related = [is("status", "eq", "late"), is("customer.city", "eq", "Rome")];
    expect((await read({ any: related, fields: [] })).rows).toEqual([["3"], ["4"]]);
  });

  it("sorts by a related field and shows it", async () => {
    const query = { sort: "-customer.credit", fields: ["customer.label"], limit: 2 };
    expect((await shop(place).read(query)).rows).toEqual([
      ["5", "Di"],
      ["4", "Cy"],
    ]);
  });

  it("groups by day, by the Monday of the week, and by year", async () => {
    const { read } = shop(place);
    const by = async (groupBy, sort) => counts(await read({ groupBy, sort, groups: 3 }));
    expect(await by("date:day", "date")).toEqual([
      "2025-12-31: 1",
      "2026-01-05: 1",
      "2026-01-11: 1",
    ]);
    expect(await by("date:week", "date:week")).toEqual([
      "2025-12-29: 1",
      "2026-01-05: 2",
      "2026-01-12: 1",
    ]);
    expect(await by("date:year", "-date:year")).toEqual(["2026: 4", "2025: 1", "null: 1"]);
  });

  it.each([
    [{ groups: 3 }, "groups: this needs groupBy"],
    [{ groupBy: "status", groups: 3, sort: "-total" }, "sort: with groups, expected"],
    [{ groupBy: "date:quarter" }, "field:month"],
    [{ groupBy: "status:month" }, 'the field "status" holds "paid"'],
    [{ any: [is("state", "eq", "x")] }, 'any: there is no field "state"'],
    [{ any: [is("total", "gt", "a lot")] }, '"total" holds'],
    [{ fields: ["customer.password"] }, 'no field "password". The fields are id, label, name'],
    [{ where: [is("customer.password", "eq", "hidden")] }, 'no field "password"'],
    [{ sum: ["customer.city"] }, '"city"'],
    [{ sort: "status.name" }, 'no field "status.name"'],
    [{ onScreen: "maybe" }, "onScreen: expected true or false"],
  ])("refuses %j", async (query, cause) => {
    expect(await shop(place).refusal(query)).toContain(cause);
  });

  it("takes the empty values that models send for unused arguments", async () => {
    const unused = { any: [], groups: 0, groupBy: "", onScreen: false };
    expect((await shop(place).read({ ...unused, limit: 0 })).matched).toBe(6);
  });

  it("counts the references that lead nowhere, but not the empty ones", async () => {
    const { read } = shop(place, { customers: CUSTOMERS.slice(1) });
    expect(await read({ where: [is("customer.city", "eq", "Paris")], limit: 0 })).toMatchObject({
      matched: 1,
      notFound: { customer: 2 },
    });
  });

  it("follows a list of ids, and refuses an object", async () => {
    const orders = [{ id: 1, customer: [2, 4] }];
    const query = { where: [is("customer.city", "eq", "Oslo")], fields: ["customer.name"] };
    expect((await shop(place, { orders }).read(query)).rows).toEqual([["1", ["Bo", "Di"]]]);
    orders[0].customer = { id: 2 };
    expect(await shop(place, { orders }).refusal(query)).toContain("an object, and not an id");
  });

  it("asks the policy about the related type before any request, also without `type`", async () => {
    const policy = vi.fn(({ args }) => (args.type === "customer" ? { deny: "No" } : "allow"));
    const { call, customer, order } = shop(place, { policy });
    const { error } = await call({ type: undefined, groupBy: "customer.city" });
    expect(error.code).toBe("PERMISSION_DENIED");
    expect(policy.mock.calls.map(([{ args }]) => args)).toEqual([
      { type: "order", groupBy: "customer.city" },
      { type: "customer", groupBy: "city", fields: ["city"] },
    ]);
    expect([...customer.get.mock.calls, ...order.find.mock.calls]).toEqual([]);
  });

  it("prompts if the policy wants that for the related type", async () => {
    const policy = ({ args }) => (args.type === "customer" ? "confirm" : "allow");
    const { executor, call } = shop(place, { policy });
    executor.onConfirm((request) => request.decline());
    expect((await call({ sort: "customer.city" })).error.code).toBe("CONFIRMATION_DECLINED");
  });

  it("masks a secret in a related record", async () => {
    const { executor, declare, read } = shop(place, {
      customers: CUSTOMERS.with(0, { id: 1, name: "correct-horse" }),
    });
    declare("unlock", { params: z.object({ word: z.string() }), sensitive: ["word"] });
    await executor.call("unlock", { word: "correct-horse" });
    expect((await read({ ids: ["1"], fields: ["customer.name"] })).rows).toEqual([
      ["1", "[masked]"],
    ]);
    expect((await read({ where: [is("customer.name", "contains", "horse")] })).matched).toBe(0);
  });

  describe("a bulk call with a related field", () => {
    function bulk(options, onPrompt = () => {}) {
      const app = shop(place, options);
      const ran = [];
      app.declare("ship", {
        forRecords: "order",
        many: true,
        run: ({ record }) => void ran.push(record),
      });
      app.executor.onConfirm((request) => (onPrompt(), request.approve()));
      const ship = (op, count) =>
        app.executor.call("ship", { where: [is("customer.city", op, "Paris")], count });
      return { ran, ship };
    }

    it("runs on the matches, but not on one that has been given to another customer", async () => {
      const orders = structuredClone(ORDERS);
      const { ran, ship } = bulk({ orders }, () => (orders[1].customer = 2));
      expect((await ship("eq", 3)).rows).toMatchObject({ ok: 2, failed: [{ id: "2" }] });
      expect(ran).toEqual(["1", "4"]);
    });

    it("runs nothing if a match's customer is not found, or may not be read", async () => {
      const lost = bulk({ customers: CUSTOMERS.slice(1) });
      expect((await lost.ship("ne", 5)).error.message).toContain("was not found");
      const policy = ({ args }) => (args.type === "customer" ? { deny: "No" } : "allow");
      const denied = bulk({ policy });
      expect((await denied.ship("eq", 3)).error.code).toBe("PERMISSION_DENIED");
      expect([...lost.ran, ...denied.ran]).toEqual([]);
    });
  });

  it("answers a count with a receipt of at most 50 tokens", async () => {
    const orders = range(1_234, (id) => ({ id, status: "paid" }));
    const receipt = await shop(place, { orders }).call({
      where: [is("status", "eq", "paid")],
      limit: 0,
    });
    expect(receipt.data.matched).toBe(1_234);
    expect(countTokens(JSON.stringify(receipt))).toBeLessThanOrEqual(50);
  });
});

test.each([
  ["Asia/Shanghai", "2026-04: 1"],
  ["America/New_York", "2026-03: 1"],
])("in %s, a Date is grouped by the person's month", async (zone, group) => {
  vi.stubEnv("TZ", zone);
  const { read } = pageOfValues([new Date("2026-03-31T20:00:00Z")]);
  expect(counts(await read({ groupBy: "v:month" }))).toEqual([group]);
});

test("related records are fetched together, each once, and only for the rows that need them", async () => {
  const { read, customer, order } = shop("server");
  await read({ where: [is("total", "lt", 50)], groupBy: "customer.city" });
  await read({ fields: ["customer.city"], limit: 1 });
  expect(customer.get.mock.calls.map(([ids]) => ids)).toEqual([["1", "2"], ["1"]]);
  expect(customer.find).not.toHaveBeenCalled();
  expect(JSON.stringify(order.find.mock.calls)).not.toContain("customer.");
});

test("a reference to records that the page lacks, or has not all loaded, is refused", async () => {
  const { executor } = setUp();
  const references = { customer: "customer" };
  executor.exposeRecords(() => ORDERS, { type: "order", fields, references });
  const refusal = async () =>
    (await executor.call("read_page", { groupBy: "customer.city" })).error.message;
  expect(await refusal()).toContain('the type "customer", which this page does not expose');
  executor.exposeRecords(() => CUSTOMERS.slice(0, 3), { type: "customer", fields, total: 4 });
  expect(await refusal()).toContain("has not loaded 1 of the records");
});

test.each([
  [{}, { loaded: 2 }, "INVALID_PARAMS"],
  [{ view: "paid", total: 2 }, { loaded: 2 }, "INVALID_PARAMS"],
  [{ total: 2 }, undefined, undefined],
])("with no find, rows with %j give the partial %j", async (options, partial, code) => {
  const { executor, declare } = setUp();
  const rows = ORDERS.slice(0, 2);
  const get = async (ids) => rows.filter(({ id }) => ids.includes(`${id}`));
  executor.exposeResource({ type: "order", fields, get });
  executor.exposeRecords(() => rows, { type: "order", fields, ...options });
  declare("ship", { forRecords: "order", many: true });
  executor.onConfirm((request) => request.approve());

  const where = [is("total", "gt", 0)];
  const { data } = await executor.call("read_page", { type: "order", where, limit: 0 });
  expect([data.matched, data.partial]).toEqual([2, partial]);
  expect((await executor.call("ship", { where, count: 2 })).error?.code).toBe(code);
});

test("references that name no type are refused", () => {
  expect(() => setUp().executor.exposeRecords(() => [], { fields, references: ["a"] })).toThrow(
    "`references` must give a type for each field",
  );
});

test("onScreen reads the rows of the list in its order, without asking for the others", async () => {
  const { executor, read, refusal, order } = shop("server");
  const query = { onScreen: true, fields: ["customer.name"] };
  expect(await refusal(query)).toContain("no such records are on the screen");

  let shown;
  executor.exposeRecords(() => shown?.slice(-1), { type: "order", fields, view: "pane" });
  executor.exposeRecords(() => shown, { type: "order", fields, view: 2, total: 6 });
  expect(await read(query)).toMatchObject({ matched: 0, partial: { loaded: 0 } });
  shown = [ORDERS[4], ORDERS[2], ORDERS[0]];
  expect(await read(query)).toEqual({
    matched: 3,
    columns: ["id", "customer.name"],
    rows: [
      ["5", "Di"],
      ["3", "Bo"],
      ["1", "Ada"],
    ],
  });
  expect(order.find).not.toHaveBeenCalled();
});

test("the overview has each type's fields, and the rows on the screen", async () => {
  const { executor, read, customer } = shop("server");
  executor.exposeRecords(() => [ORDERS[5], ORDERS[0]], { type: "order", fields, view: 1 });
  const overview = await read({ type: undefined });
  expect(overview.records.map(({ id }) => id)).toEqual(["6", "1"]);
  expect(overview.types).toEqual([
    { type: "customer", fields: { name: "unknown", city: "unknown", credit: "unknown" } },
    {
      type: "order",
      fields: { customer: "number", date: "date", status: "string", total: "number" },
      references: { customer: "customer" },
    },
  ]);
  expect(customer.find).not.toHaveBeenCalled();

  await read({ type: "customer", limit: 1 });
  const [{ fields: known }] = (await read({ type: undefined })).types;
  expect(known).toEqual({ name: "string", city: "string", credit: "number" });
});
