import { describe, expect, test } from "vitest";
import * as z from "zod";
import { setUp } from "../../support/executor.js";
import { pageOf, where } from "../query/page.js";

const MASK = "[masked]";
const withPin = {
  params: z.object({ pin: z.any(), amount: z.any().optional() }),
  sensitive: ["pin"],
};

describe("an asked code of three digits", () => {
  async function refundThatHangs(onAnswer) {
    const seen = [];
    const app = setUp({
      timeouts: { run: 100 },
      inspect: ({ event, snapshot }) => seen.push(event, snapshot?.context, snapshot?.output),
    });
    const rows = [{ id: "o1", note: "", count: 739 }];
    app.executor.exposeRecords(() => rows, { fields: ({ note, count }) => ({ note, count }) });
    app.executor.onConfirm((request) => request.approve({ args: { code: "739" } }));
    let answer;
    app.declare("refund", {
      params: z.object({ code: z.string() }),
      kind: "write",
      ask: ["code"],
      run: async ({ code }) => {
        await new Promise((resolve) => (answer = resolve));
        onAnswer(code, rows);
      },
    });
    const receipt = app.executor.call("refund");
    await app.advance(200);
    expect((await receipt).error.code).toBe("EXECUTION_TIMEOUT");
    const read = async () => (await app.executor.call("read_page")).data;
    return { ...app, rows, seen, read, answer: () => (answer(), app.advance(10)) };
  }

  test("is masked in a late result, wherever that is shown", async () => {
    const { executor, seen, read, answer } = await refundThatHangs((code) => {
      throw new Error(`The code ${code} has expired`);
    });
    await answer();
    expect(JSON.stringify([seen, executor.calls()[0].late])).not.toContain("code 739");
    expect((await read()).late[0].message).toContain(`The code ${MASK} has expired`);
  });

  test("is masked where a late run puts it, and nowhere else", async () => {
    const { read, answer } = await refundThatHangs((code, rows) => {
      rows[0] = { ...rows[0], note: `Approved with ${code}` };
    });
    await answer();
    expect((await read()).records[0].fields).toEqual({ note: `Approved with ${MASK}`, count: 739 });
  });

  test("is masked on the page while the outcome is still unknown", async () => {
    const { read, rows } = await refundThatHangs(() => {});
    rows[0] = { ...rows[0], note: "739" };
    expect((await read()).records[0].fields).toEqual({ note: MASK, count: 739 });
  });
});

test("a short secret is masked in the late result of a change that the page takes back", async () => {
  const { executor, declare, advance } = setUp();
  let rows = [{ id: "c1", lock: "none" }];
  executor.exposeRecords(() => rows, { type: "card", fields: ({ lock }) => ({ lock }) });
  declare("lock", {
    ...withPin,
    kind: "write",
    forRecords: "card",
    sets: ({ pin }) => ({ lock: pin }),
    run: ({ pin }) => void (rows = [{ id: "c1", lock: pin }]),
  });
  expect((await executor.call("lock", { record: "c1", pin: "739" })).ok).toBe(true);
  rows = [{ id: "c1", lock: "none" }];
  executor.notify();
  await advance(10_000);
  const { late, receipt } = executor.calls()[0];
  expect(late.ok).toBe(false);
  expect(JSON.stringify([late, receipt, await executor.call("read_page")])).not.toContain("739");
});

test("a secret stays masked in one call after another call with the same secret has ended", async () => {
  const { executor, declare, advance } = setUp();
  let refuse;
  declare("slow", { ...withPin, outcome: () => new Promise((_, reject) => (refuse = reject)) });
  declare("quick", withPin);
  const slow = executor.call("slow", { pin: "739" });
  await advance(10);
  await executor.call("quick", { pin: "739" });
  refuse(new Error("Wrong: 739"));
  expect((await slow).error.message).toContain(`Wrong: ${MASK}`);
});

async function echo(pin, said) {
  const { executor, declare } = setUp();
  declare("pay", { ...withPin, run: () => ({ said }) });
  return (await executor.call("pay", { pin })).data.said;
}

const CARDS = [
  "4242 4242 4242 1881",
  "4242424242421881",
  "4242-4242-4242-1881",
  "4242 424242 421881",
  "4242.4242.4242.1881",
  "4242\u00a04242\u00a04242\u00a01881",
];

test.each(CARDS)("a card number given as %j is masked in every grouping", async (card) => {
  const said = [...CARDS.map((it) => `Card ${it} failed`), 4242424242421881];
  expect(await echo(card, said)).toEqual([...CARDS.map(() => `Card ${MASK} failed`), MASK]);
  expect(await echo(card, CARDS.map(encodeURIComponent))).toEqual(CARDS.map(() => MASK));
});

test.each([
  ["de89 3704 0044 0532", "DE89370400440532", MASK],
  ["123 456", "code 123456", `code ${MASK}`],
  ["123456", "code 123-456", `code ${MASK}`],
  ["0739", 739, MASK],
  [25000, "is 25,000", `is ${MASK}`],
  ["1250", "costs 12.50", "costs 12.50"],
  ["202401", "on 2024-01-15", "on 2024-01-15"],
])("with the secret %j, %j becomes %j", async (pin, said, shown) => {
  expect(await echo(pin, said)).toBe(shown);
});

describe("a PIN that equals other data", () => {
  const orders = (v) => [
    { id: "a", v, note: "Lot 2500" },
    { id: "b", v: 900, note: "" },
  ];

  test.each([
    ["2500", 2500],
    [2500, 2500],
    ["2500", "2500"],
    ["2500", "2500.00"],
  ])("the PIN %j changes no query over the amount %j", async (pin, v) => {
    const rows = orders(v);
    const { executor, declare, read } = pageOf(rows);
    declare("unlock", withPin);
    const queries = [where("v", "gt", 1000), { sum: ["v"] }, { query: "2500" }, { sort: "-v" }];
    const answers = () => Promise.all(queries.map(read));
    const before = await answers();
    await executor.call("unlock", { pin });
    expect(await answers()).toEqual(before);
  });

  test("an amount that comes later counts, also one that the same call wrote", async () => {
    const rows = [];
    const { executor, declare, ids } = pageOf(rows);
    declare("pay", { ...withPin, run: ({ amount }) => void rows.push({ id: "a", v: amount }) });
    await executor.call("pay", { pin: "2500", amount: 2500 });
    rows.push({ id: "b", v: 2500 });
    expect(await ids(where("v", "gt", 1000))).toBe("a b");
  });

  test("the `where` of the call that has the PIN matches the amounts", async () => {
    const { executor, declare } = pageOf(orders(2500));
    const done = [];
    executor.onConfirm((request) => request.approve());
    declare("ship", {
      ...withPin,
      forRecords: "order",
      many: true,
      run: ({ record }) => void done.push(record),
    });
    await executor.call("ship", { pin: "2500", ...where("v", "gt", 1000), count: 1 });
    expect(done).toEqual(["a"]);
  });

  test("it is masked in the field where the call put it, and in one with its name", async () => {
    const rows = orders(2500);
    const { executor, declare, read } = pageOf(rows);
    declare("save", {
      ...withPin,
      run: ({ pin }) => void rows.push({ id: "c", key: Number(pin) }),
    });
    await executor.call("save", { pin: "2500" });
    rows.push({ id: "d", pin: 2500 });
    expect((await read({ fields: ["v", "key", "pin"] })).rows).toEqual([
      ["a", 2500, null, null],
      ["b", 900, null, null],
      ["c", null, MASK, null],
      ["d", null, null, MASK],
    ]);
  });
});

describe("a mask that is sent back", () => {
  const params = z.object({
    password: z.string().optional(),
    notes: z.array(z.string()).optional(),
  });

  test.each([
    ["save", { record: "a", password: MASK }],
    ["save", { record: "a", password: " [MASKED] " }],
    ["save", { record: "a", notes: [`Card ${MASK}`] }],
    ["save_many", { records: ["a"], password: MASK }],
    ["save_many", { each: [{ record: "a", notes: [MASK] }] }],
    ["verify", { password: MASK }],
    ["flow", { password: MASK }],
  ])("is refused by %s with %j", async (id, args) => {
    const { executor, declare } = pageOf([{ id: "a" }]);
    const save = { kind: "write", params, sensitive: ["password"], forRecords: "order" };
    declare("save", save);
    declare("save_many", { ...save, many: true });
    declare("verify", { params, sensitive: ["password"], kind: "read" });
    executor.register({ id: "flow", desc: "flow", params, steps: [{ action: "verify" }] });
    const { ran, error } = await executor.call(id, args);
    expect([ran, error.code]).toEqual([false, "INVALID_PARAMS"]);
    expect(error.message).toContain(`${MASK} stands for a hidden value`);
  });
});
