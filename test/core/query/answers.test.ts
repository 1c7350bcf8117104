import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { setUp } from "../../support/executor.js";
import { fields, pageOf, pageOfValues, range, where } from "./page.js";

const ORDERS = [
  { id: "o1", status: "paid", amount: 250 },
  { id: "o2", status: "open", amount: 0.1 },
  { id: "o3", status: "open", amount: 0.2 },
  { id: "o4", status: "void", amount: 90 },
];

test("one read filters, sorts and sums, and the totals cover more than the rows", async () => {
  const query = { sort: "-amount", fields: ["amount"], limit: 1, sum: ["amount"] };
  expect(
    await pageOf(ORDERS).read({ ...where("status", "ne", "paid"), ...query, groupBy: "status" }),
  ).toEqual({
    matched: 3,
    columns: ["id", "amount"],
    rows: [["o4", 90]],
    nextOffset: 1,
    sums: { amount: 90.3 },
    groups: [
      { value: "void", matched: 1, sums: { amount: 90 } },
      { value: "open", matched: 2, sums: { amount: 0.3 } },
    ],
  });
});

test("limit 0 gives only the count and the sums", async () => {
  expect(await pageOf(ORDERS).read({ limit: 0, sum: ["amount"] })).toEqual({
    matched: 4,
    columns: ["id"],
    rows: [],
    sums: { amount: 340.3 },
  });
});

test("ids, query and where must all hold, and a row has its label and fields", async () => {
  const { read, ids } = pageOf(ORDERS, { label: ({ id }) => `Order ${id}` });
  expect(await read({ ids: ["o1", "o2", "o3", "o9"], query: "OPEN", offset: 1 })).toEqual({
    matched: 2,
    columns: ["id", "label", "status", "amount"],
    rows: [["o3", "Order o3", "open", 0.2]],
  });
  expect(await ids({ ids: ["o1", "o4"], ...where("label", "contains", "O4") })).toBe("o4");
  expect(await ids({ ids: [] })).toBe("");
});

test("a store that mutates in place is read as it is now", async () => {
  const orders = structuredClone(ORDERS);
  const { ids } = pageOf(orders);
  expect(await ids(where("status", "eq", "paid"))).toBe("o1");
  orders[3].status = "paid";
  expect(await ids(where("status", "eq", "paid"))).toBe("o1 o4");
});

const NUMBERS = [9, 10, 100, null, undefined];
const TIMES = ["2026-03-30T23:00:00Z", new Date("2026-03-31T10:00:00Z"), "2026-04-01"];
const BIG = [2n ** 53n, 2n ** 53n + 1n, 5n];

test.each([
  [NUMBERS, "eq", "10.0", "1"],
  [NUMBERS, "ne", "10", "0 2 3 4"],
  [NUMBERS, "lt", "10", "0"],
  [NUMBERS, "lte", 10, "0 1"],
  [NUMBERS, "gt", "9", "1 2"],
  [NUMBERS, "gte", 100, "2"],
  [NUMBERS, "in", ["9", 100], "0 2"],
  [NUMBERS, "in", "[9, 10]", "0 1"],
  [NUMBERS, "eq", null, "3 4"],
  [NUMBERS, "ne", "null", "0 1 2"],
  [[0, false, ""], "eq", "", "2"],
  [[true, false, null], "eq", "false", "1"],
  [["9.50", "19.99", "100.00", ""], "gt", "10", "1 2"],
  [["9.50", "19.99"], "eq", 9.5, "0"],
  [["01234", "1234"], "eq", "1234", "1"],
  [["Paid", "paid"], "eq", "paid", "0 1"],
  [["Émile", "Zoe", "adam"], "lt", "F", "0 2"],
  [["Ada L.", "Bob", null], "contains", "a l.", "0"],
  [[["vip", "new"], ["vips"], []], "eq", "vip", "0"],
  [[{ city: "Oslo" }, { oslo: 1 }], "contains", "oslo", "0"],
  [TIMES, "lte", "2026-03-31", "0 1"],
  [TIMES, "gt", "2026-03-31", "2"],
  [TIMES, "eq", "2026-03-31", "1"],
  [TIMES, "gte", "2026", "0 1 2"],
  [BIG, "gt", "9007199254740992", "1"],
  [BIG, "eq", "9007199254740993", "1"],
])("of %o, %s %j matches %j", async (values, op, value, expected) => {
  expect(await pageOfValues(values).ids(where("v", op, value))).toBe(expected);
});

test.each([
  [[10, null, 9, "9.5", 10], "2 3 0 4 1", "0 4 3 2 1"],
  [["o10", "Zoe", "o9", "adam"], "3 2 0 1", "1 0 2 3"],
  [BIG, "2 0 1", "1 0 2"],
])("%o is sorted with ties in order and empty values last", async (values, up, down) => {
  const { ids } = pageOfValues(values);
  expect([await ids({ sort: "v" }), await ids({ sort: "-v" })]).toEqual([up, down]);
});

describe("sums", () => {
  test.each([
    [[0.1, 0.2], 0.3],
    [[1.005, "2.10", -0.105, null], 3],
    [[1e-7, 2e-7, 0.1], 0.1000003],
    [[1e15, 0.01, -1e15], 0.01],
    [range(100, () => 999_999_999.99), 99_999_999_999],
    [BIG, "18014398509481990"],
    [["-9007199254740993.25", 0.05], "-9007199254740993.2"],
    [[[0.1, "0.20"], [], [[1], null], 2], 3.3],
    [[], 0],
  ])("case %# is exact", async (values, v) => {
    expect((await pageOfValues(values).read({ limit: 0, sum: ["v"] })).sums).toEqual({ v });
  });

  test("a list of references adds the field of each record", async () => {
    const { executor } = setUp();
    const parts = [
      { id: 1, price: 1.1 },
      { id: 2, price: "2.20" },
      { id: 3, price: "n/a" },
    ];
    const kits = [
      { id: 1, parts: [1, 2] },
      { id: 2, parts: [2, 3] },
    ];
    executor.exposeRecords(() => parts, { type: "part", fields: ({ price }) => ({ price }) });
    executor.exposeRecords(() => kits, {
      type: "kit",
      fields: (kit) => ({ parts: kit.parts }),
      references: { parts: "part" },
    });
    const { data } = await executor.call("read_page", { type: "kit", sum: ["parts.price"] });
    expect([data.sums, data.notSummed]).toEqual([{ "parts.price": 5.5 }, { "parts.price": 1 }]);
  });

  test("values that are not numbers are counted", async () => {
    expect(await pageOfValues([1, "n/a", null, true]).read({ sum: ["v"] })).toMatchObject({
      sums: { v: 1 },
      notSummed: { v: 2 },
    });
  });
});

test("groups come largest first, or in the order of their values", async () => {
  const { read } = pageOfValues(["b", null, ["x"], "a", ["x"], undefined, null]);
  const groups = async (sort) =>
    (await read({ groupBy: "v", limit: 0, sort })).groups.map((it) => [it.value, it.matched]);
  expect(JSON.stringify(await groups())).toBe('[[null,3],[["x"],2],["b",1],["a",1]]');
  expect(JSON.stringify(await groups("v"))).toBe('[["a",1],["b",1],[null,3],[["x"],2]]');
});

test("any page of any query agrees with a plain filter, sort and sum of cents", () => {
  const cents = fc.integer({ min: -1e13, max: 1e13 });
  const given = fc.record({
    all: fc.array(fc.oneof(cents, fc.nat(3)), { minLength: 1, maxLength: 60, size: "max" }),
    least: cents,
    offset: fc.nat(10),
    limit: fc.integer({ min: 1, max: 10 }),
  });
  return fc.assert(
    fc.asyncProperty(given, async ({ all, least, offset, limit }) => {
      const { read } = pageOfValues(all.map((it) => it / 100));
      const query = { ...where("v", "gte", `${least / 100}`), sort: "-v", sum: ["v"] };
      const matches = all.map((v, id) => ({ id, v })).filter(({ v }) => v >= least);
      expect(await read({ ...query, offset, limit })).toMatchObject({
        matched: matches.length,
        rows: matches
          .toSorted((a, b) => b.v - a.v)
          .slice(offset, offset + limit)
          .map(({ id, v }) => [`${id}`, v / 100]),
        sums: { v: matches.reduce((sum, { v }) => sum + v, 0) / 100 },
      });
    }),
  );
});

describe("several sources", () => {
  test("a record that two sources hold counts once, with the fields of both", async () => {
    const { executor, read } = pageOf(ORDERS.slice(0, 2));
    const details = [{ id: "o2", note: "Call" }, { id: "o7" }];
    executor.exposeRecords(() => details, { type: "order", fields, label: ({ id }) => `#${id}` });
    expect(await read({ where: [] })).toEqual({
      matched: 3,
      columns: ["id", "label", "status", "amount", "note"],
      rows: [
        ["o1", null, "paid", 250, null],
        ["o2", "#o2", "open", 0.1, "Call"],
        ["o7", "#o7", null, null, null],
      ],
    });
  });

  test("without a type, only types that have the fields count, and mixed rows say theirs", async () => {
    const { executor, read } = pageOf(ORDERS);
    executor.exposeRecords(() => [{ id: "o1", name: "Ada" }], { type: "customer", fields });
    expect((await read(where("status", "ne", "paid"))).matched).toBe(3);
    expect((await read({ type: "customer", limit: 0 })).matched).toBe(1);
    expect(await read({ ids: ["o1"], fields: ["name"] })).toEqual({
      matched: 2,
      columns: ["id", "name", "recordType"],
      rows: [
        ["o1", null, "order"],
        ["o1", "Ada", "customer"],
      ],
    });
  });
});

describe("partial", () => {
  const failing = ({ id }) => (id === "o2" ? undefined : {});

  test.each([
    ["a whole list", ORDERS, {}, undefined],
    ["a view that holds its total", ORDERS, { view: { page: 1 }, total: 4 }, undefined],
    ["one page", ORDERS, { view: { page: 1 }, total: 10_000 }, { loaded: 4, total: 10_000 }],
    ["a view with no total", ORDERS, { view: { page: 1 } }, { loaded: 4 }],
    ["a list that is loading", undefined, {}, { loaded: 0 }],
    ["a record that cannot be read", ORDERS, { fields: failing }, { loaded: 3, total: 4 }],
  ])("for %s", async (_, orders, options, partial) => {
    expect((await pageOf(orders, options).read({ limit: 0 })).partial).toEqual(partial);
  });

  test("a detail pane does not make a paged list whole", async () => {
    const { executor, read } = pageOf(ORDERS, { view: 1, total: 50 });
    executor.exposeRecords(() => [{ id: "o9" }], { type: "order", fields: () => ({}) });
    expect((await read({ limit: 0 })).partial).toEqual({ loaded: 5, total: 50 });
  });
});
