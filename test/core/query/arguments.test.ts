import { expect, test } from "vitest";
import { OPS } from "../../../src/core/query/query.js";
import { pageOf, range, where } from "./page.js";

const ORDERS = [
  { id: 1, status: "paid", amount: 250, refund: undefined },
  { id: 2, status: "open", amount: 5, note: "Call" },
];
const FIELDS = "The fields are id, status, amount, refund, note";

test.each([
  [where("total", "gt", 1), `where: there is no field "total". ${FIELDS}`],
  [{ sort: "-total" }, `sort: there is no field "total". ${FIELDS}`],
  [{ fields: ["toString"] }, `fields: there is no field "toString". ${FIELDS}`],
  [
    { sum: ["a"], groupBy: "b" },
    `sum: there is no field "a". ${FIELDS}; groupBy: there is no field "b"`,
  ],
  [{ type: "orders", limit: 0 }, "type: the page has no records of this type. The types are order"],
  [
    { sum: ["status"] },
    'sum: the field "status" holds values such as "paid", which are not plain numbers',
  ],
  [
    where("amount", "gt", "$100"),
    'where.0.value: expected a plain number, an ISO date or a boolean, because the field "amount" holds values such as 250',
  ],
  [where("amount", ">", 1), "where.0.op: expected one of eq, ne, lt, lte, gt, gte, contains, in"],
  [where("status", "in", "paid,open"), "where.0.value: expected a list"],
  [where("status", "eq", ["paid"]), expect.stringMatching(/^where.0.value: .* the op "in"$/)],
  [where("status", "eq", undefined), expect.stringMatching(/^where.0.value: expected a string/)],
  [{ where: { status: "paid" } }, "where: expected a list"],
  [{ where: range(21, () => ({})) }, "where: expected a list of at most 20 items"],
  [{ ids: range(1_001, String) }, "ids: expected a list of at most 1000 items"],
  [{ ids: [true] }, "ids.0: expected a string"],
  [{ limit: -1 }, "limit: expected an integer of at least 0"],
  [
    { limit: 0, filter: "paid" },
    expect.stringMatching(/^filter: there is no such argument. Use only type,/),
  ],
  [{ filter: "paid" }, expect.stringMatching(/^filter: there is no such argument/)],
  [
    { where: [{ field: "status", op: "eq", value: "paid", not: true }] },
    'where.0: expected only the keys field, op and value, and not "not"',
  ],
])("case %# is refused with its cause", async (args, message) => {
  expect(await pageOf(ORDERS).refusal(args)).toEqual(message);
});

test("a field exists if any record has it, even without a value, or if there is no record", async () => {
  expect(await pageOf(ORDERS).ids(where("note", "eq", "Call"))).toBe("2");
  expect((await pageOf(ORDERS).read({ sum: ["refund"] })).sums).toEqual({ refund: 0 });
  expect((await pageOf([]).read(where("note", "eq", "Call"))).matched).toBe(0);
});

test("the usual slips of a model are corrected", async () => {
  const { ids, read } = pageOf(ORDERS);
  const sentAsText = JSON.stringify(where("amount", "lt", "100").where);
  expect(await ids({ where: sentAsText, limit: "5", sort: null, groupBy: "", ids: [1, 2] })).toBe(
    "2",
  );
  expect(await read({ where: null, limit: null, other: null })).toEqual(await read());
});

test("the schema names the operators and the arguments that are accepted", async () => {
  const { executor, refusal } = pageOf(ORDERS);
  const { properties } = executor.tools().at(-1).inputSchema;
  expect(properties.where.items.properties.op.enum).toEqual(OPS);
  expect(await refusal({ limit: 0, x: 1 })).toBe(
    `x: there is no such argument. Use only ${Object.keys(properties).join(", ")}`,
  );
});
