import { afterEach, describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { serverOf } from "../resources/server.js";
import { pageOf, pageOfValues, where } from "./page.js";

afterEach(() => void vi.unstubAllEnvs());

const idsOf = (values, op, value) => pageOfValues(values).ids(where("v", op, value));

describe("dates", () => {
  test.each(["Asia/Shanghai", "America/Los_Angeles", "UTC"])(
    "in %s, a Date, an epoch number and a local time are on the person's day",
    async (zone) => {
      vi.stubEnv("TZ", zone);
      const [first, last, next] = [
        new Date(2026, 2, 31),
        new Date(2026, 2, 31, 23, 59),
        new Date(2026, 3, 1),
      ];
      const values = [
        first,
        last,
        +first,
        last / 1000,
        `${+last}`,
        "2026-03-31 15:00:00",
        next,
        +next,
      ];
      expect(await idsOf(values, "eq", "2026-03-31")).toBe("0 1 2 3 4 5");
      expect(await idsOf(values, "lte", "2026-03")).toBe("0 1 2 3 4 5");
      expect(await idsOf(values, "gt", "2026-03-31")).toBe("6 7");
      expect(await pageOfValues(values).ids({ query: "2026-04-01" })).toBe("6 7");
    },
  );

  test("a timestamp with an offset is an instant, on the day that it spells", async () => {
    vi.stubEnv("TZ", "Asia/Shanghai");
    const values = ["2026-03-31T23:00:00-05:00", "2026-04-01T02:00:00Z", "2026-04-01 03:00:00+00"];
    expect(await idsOf(values, "gt", "2026-04-01T02:30:00Z")).toBe("0 2");
    expect(await idsOf(values, "eq", "2026-04-01T12:00")).toBe("0");
    expect(await idsOf(values, "eq", "2026-03-31")).toBe("0");
    expect(await pageOfValues(values).ids({ sort: "v" })).toBe("1 2 0");
  });

  test("a day on which the clocks go back has 25 hours", async () => {
    vi.stubEnv("TZ", "America/New_York");
    const values = ["01T03:59:59.999999", "01T04:00:00", "02T04:59:59.999999", "02T05:00:00"];
    expect(
      await idsOf(
        values.map((it) => `2026-11-${it}Z`),
        "eq",
        "2026-11-01",
      ),
    ).toBe("1 2");
  });

  test("microseconds count", async () => {
    const values = ["2026-03-31T10:00:00.000002Z", "2026-03-31T10:00:00.000001+00:00"];
    expect(await idsOf(values, "gt", values[1])).toBe("0");
    expect(await pageOfValues(values).ids({ sort: "v" })).toBe("1 0");
  });
});

test.each([
  [["Jose\u0301", "Josef"], "contains", "JOSÉ", "0"],
  [["Straße", "İzmir", "Strasbourg"], "in", ["STRASSE", "izmir"], "0 1"],
  [["950.00", "95"], "eq", "950", "0"],
  [[[278, 379], [7], ["7"], [{ id: 278 }], [{ id: 7 }]], "contains", 7, "1 2 4"],
  [[["party"], ["Art"], [{ name: "Street art" }]], "contains", "art", "1 2"],
  [[[1, 9], [2], []], "gt", 5, "0"],
  [["10115", "SW1A 1AA"], "eq", "10115", "0"],
  [["10115", "80331"], "eq", "SW1A 1AA", ""],
  [["2026-12", "2026-13"], "eq", "2026-12", "0"],
  [["09:30", "14:00"], "gte", "10:00", "1"],
  [["1984", "Emma", "Ulysses"], "lt", "F", "0 1"],
  [["03/04/2026", "$950.00"], "eq", "03/04/2026", "0"],
])("of %j, %s %j matches %j", async (values, op, value, expected) => {
  expect(await idsOf(values, op, value)).toBe(expected);
});

test("ids and references keep their case", async () => {
  const orders = [
    { id: "aB", customer: "xY" },
    { id: "Ab", customer: "Xy" },
  ];
  const { ids, read } = pageOf(orders, { references: { customer: "customer" } });
  expect(await ids(where("id", "eq", "aB"))).toBe("aB");
  expect(await ids(where("customer", "in", ["Xy"]))).toBe("Ab");
  expect((await read({ groupBy: "customer" })).groups).toHaveLength(2);
});

test("equal values form one group", async () => {
  const { groups } = await pageOfValues(["José", "JOSE\u0301", 5, "5.0", "05"]).read({
    groupBy: "v",
  });
  expect(groups.map(({ value, matched }) => [value, matched])).toEqual([
    ["José", 2],
    [5, 2],
    ["05", 1],
  ]);
});

describe("a refusal names the field and a sample", () => {
  const AMOUNTS = ["$950.00", "1,200.50", "1.200,50 €", "950 USD", "1 200,50 kr", "(1,200)", "12%"];
  const DATES = [
    "03/04/2026",
    "3.4.2026",
    "2026/3/4",
    "March 4, 2026",
    "4 Mar 2026 3:00 PM",
    "2026年3月4日",
    "2026-02-30",
  ];

  test.each([
    ...AMOUNTS.map((sample) => [sample, 5, 100, { sum: ["v"] }]),
    ...DATES.map((sample) => [sample, "2026-01-01", "2026-03-04", { groupBy: "v:month" }]),
  ])("for %j among %j", async (sample, usual, value, other) => {
    const { refusal } = pageOfValues([usual, sample]);
    const queries = [
      ...["gt", "eq", "ne"].map((op) => where("v", op, value)),
      { sort: "v" },
      other,
    ];
    for (const query of queries)
      expect(await refusal(query)).toContain(`the field "v" holds ${JSON.stringify(sample)}`);
  });

  test.each([
    [[5, "n/a"], "gt", 1, '"n/a"'],
    [[250], "gte", "2026-03-31", "250"],
    [[250], "eq", "$250", "250"],
    [["250.00"], "eq", "$250", '"250.00"'],
    [["$950.00"], "gt", "$100", '"$950.00"'],
    [["2026-03-31"], "eq", "03/31/2026", '"2026-03-31"'],
    [["2026-03-31"], "gt", "yesterday", '"2026-03-31"'],
    [["2026-03-31"], "lte", "2026-02-30", '"2026-03-31"'],
    [["03/31/2026"], "contains", "2026-03", '"03/31/2026"'],
    [[1, 0], "eq", true, "1"],
    [[true], "eq", "yes", "true"],
    [[{ name: "Ada" }], "eq", "Ada", '{"name":"Ada"}'],
  ])("for %j and %s %j", async (values, op, value, sample) => {
    const message = await pageOfValues(values).refusal(where("v", op, value));
    expect(message).toContain('the field "v" holds');
    expect(message).toContain(sample);
  });

  test("unless another condition settles the record", async () => {
    const { ids } = pageOfValues([5, "n/a"]);
    const [large] = where("v", "gt", 1).where;
    expect(await ids({ where: [large, ...where("v", "ne", "n/a").where] })).toBe("0");
    expect(await ids({ any: [large, ...where("v", "eq", "n/a").where] })).toBe("0 1");
  });

  test("but one such value does not stop titles from being sorted", async () => {
    expect(await pageOfValues(["Zoo", "100%", "", "Art"]).ids({ sort: "v" })).toBe("1 3 0 2");
  });

  test("and a bulk call runs on no row", async () => {
    const { executor, declare } = pageOfValues([950, "$950.00"]);
    const run = vi.fn();
    executor.onConfirm((request) => request.approve());
    declare("ship", { params: z.object({}), forRecords: "order", many: true, run });
    const { error } = await executor.call("ship", { ...where("v", "gt", 100), count: 1 });
    expect(error).toMatchObject({
      code: "INVALID_PARAMS",
      message: expect.stringContaining('the field "v" holds "$950.00"'),
    });
    expect(run).not.toHaveBeenCalled();
  });
});

test.each(["page", "server"])(
  "a count says so if a PIN masks an amount that the %s shows later",
  async (place) => {
    const orders = [];
    const { executor, declare, read } = place === "page" ? pageOf(orders) : serverOf(orders);
    declare("unlock", { params: z.object({ pin: z.number() }), sensitive: ["pin"] });
    await executor.call("unlock", { pin: 2500 });
    orders.push({ id: 1, amount: 2500 }, { id: 2, amount: 3000 });
    for (const least of [1000, 2800]) {
      const { matched, masked } = await read(where("amount", "gt", least));
      expect({ matched, masked }).toEqual({ matched: 1, masked: { amount: 1 } });
    }
  },
);
