import { afterEach, describe, expect, it, vi } from "vitest";
import { pageOf, where } from "../query/page.js";
import { makeOrders, serverOf } from "./server.js";

/** Orders whose note is `usual`, except for those that `notes` names by position. */
const withNotes = (length, usual, notes = {}) =>
  makeOrders(length).map((order, i) => ({ ...order, note: i in notes ? notes[i] : usual(i) }));
const names = (i) => `Name ${i}`;

const count = async ({ read }, args) => {
  const { matched, partial } = await read({ ...args, limit: 0 });
  return partial ? { matched, partial } : matched;
};
const sentOps = ({ find }) =>
  new Set(find.mock.calls.flatMap(([it]) => it.where.map(({ op }) => op)));
const limitsOf = ({ find }) => new Set(find.mock.calls.map(([{ limit }]) => limit));

/** A server that tests each condition on `note` with `isMatch`. */
function testing(orders, isMatch) {
  return serverOf(orders, ({ where: conditions, offset, limit }) => {
    const items = orders.filter(({ note }) => conditions.every((it) => isMatch(note, it)));
    return { items: items.slice(offset, offset + limit), total: items.length };
  });
}

describe("a filter that the first records say nothing about", () => {
  it.each([
    ["contains", "zoe"],
    ["eq", "Zoe"],
    ["in", ["Zoe", "Nobody"]],
  ])("finds a late match if the server matches nothing for %s", async (op, value) => {
    const app = testing(withNotes(1_500, names, { 1_400: "Zoe" }), () => false);
    expect(await count(app, where("note", op, value))).toBe(1);
  });

  it("finds what a contains that minds case leaves out", async () => {
    const orders = withNotes(1_500, names, { 700: "Joanna", 1_400: "McAnn" });
    const app = testing(orders, (note, { value }) => note.includes(value));
    expect(await count(app, where("note", "contains", "ann"))).toBe(2);
  });

  it("does not send a text that a server may take for a pattern", async () => {
    const orders = withNotes(1_500, names, { 1_400: "a+b@example.com" });
    const app = testing(orders, (note, { value }) => new RegExp(value, "i").test(note));
    expect(await count(app, where("note", "contains", "a+b@"))).toBe(1);
  });

  it("counts the empty values that the server's ne leaves out", async () => {
    const orders = withNotes(1_500, (i) => (i % 2 ? "a" : "b"), { 1_400: null });
    const app = testing(
      orders,
      (note, { op, value }) => note && (note === value) === (op === "eq"),
    );
    expect(await count(app, where("note", "ne", "a"))).toBe(750);
  });

  it.each([150, 1_500])(
    "finds a day among %i records whose first 100 have no date",
    async (size) => {
      const dates = (i) => (i < size - 50 ? null : "2026-03-31T12:00:00Z");
      expect(await count(serverOf(withNotes(size, dates)), where("note", "eq", "2026-03-31"))).toBe(
        50,
      );
    },
  );

  it("sends a number as the decimal text that the field holds", async () => {
    const app = serverOf(withNotes(1_500, (i) => (i / 4).toFixed(2)));
    expect(await count(app, where("note", "eq", 312.5))).toBe(1);
    const uneven = serverOf(withNotes(1_500, (i) => `${0.25 + i / 4}`));
    expect(await count(uneven, where("note", "eq", "312.50"))).toBe(1);
  });

  it.each([
    [where("status", "eq", "lost"), 0],
    [where("amount", "gt", 500), 0],
    [where("id", "eq", "2400"), 1],
    [where("note", "eq", "Name 2400"), 1],
    [where("note", "contains", "name 2400"), 1],
    [where("status", "ne", "open"), 1_250],
  ])("does not download the list from a server that is right (%#)", async (question, matched) => {
    const app = serverOf(withNotes(2_500, names));
    expect(await count(app, question)).toBe(matched);
    expect(limitsOf(app)).toEqual(new Set([100]));
  });
});

it("finds the records that the server lists only for a filter", async () => {
  const app = serverOf(makeOrders(40), (request, find) =>
    find({
      ...request,
      where: request.where[0] ? request.where : where("status", "ne", "shipped").where,
    }),
  );
  expect(await count(app, where("status", "eq", "shipped"))).toBe(10);
});

describe("a date that lies past the first records", () => {
  afterEach(() => vi.unstubAllEnvs());
  const time = (i) => Date.UTC(2026, 0, 1) + i * 3_600_000;
  const iso = (i) => new Date(time(i)).toJSON();

  it.each([
    ["UTC", iso, true],
    // A later row may have a fraction, which as text is on the wrong side of a whole second.
    ["UTC in seconds", (i) => iso(i).replace(".000", ""), true, false],
    ["epoch milliseconds", time, true],
    ["epoch seconds", (i) => time(i) / 1_000, true],
    ["offsets", (i) => iso(i).replace(".000Z", i % 2 ? "-11:00" : "+13:00"), false],
    ["SQL's form", (i) => iso(i).slice(0, 19).replace("T", " "), false],
    ["days", (i) => iso(i).slice(0, 10), false],
  ])(
    "is found in %s on a server that compares as text",
    async (_, spell, isExact, isTimeExact = isExact) => {
      vi.stubEnv("TZ", "Asia/Shanghai");
      const orders = withNotes(1_100, spell);
      const [app, page] = [serverOf(orders), pageOf(orders)];
      for (const value of ["2026-02", "2026-02-10", "2026-02-10T01:00:00+05:00"]) {
        for (const op of ["eq", "lt", "lte", "gt", "gte"]) {
          const question = where("note", op, value);
          expect([op, value, await count(app, question)]).toEqual([
            op,
            value,
            await count(page, question),
          ]);
        }
        expect(limitsOf(app).has(1_000)).toBe(!(value.includes("T") ? isTimeExact : isExact));
      }
    },
  );
});

it("refuses a bound on formatted amounts, although the server would answer", async () => {
  const { call } = serverOf(withNotes(1_100, (i) => `$${i}.00`));
  expect((await call(where("note", "gt", 100))).error.message).toContain('holds "$0.00"');
});

describe("supports", () => {
  const orders = makeOrders(1_200);
  const QUESTIONS = [
    [where("status", "eq", "paid"), 300],
    [where("status", "ne", "paid"), 900],
    [where("status", "in", ["paid", "shipped"]), 600],
    [where("note", "contains", "first"), 3],
    [where("id", "gt", 1_100), 100],
    [where("id", "lt", 11), 10],
  ];

  it.each([[["eq", "gte", "lte"]], [["ne"]], [[]]])("has only %j sent", async (supports) => {
    const app = serverOf(orders, undefined, { resource: { supports } });
    for (const [question, matched] of QUESTIONS) expect(await count(app, question)).toBe(matched);
    expect(sentOps(app)).toEqual(new Set(supports));
  });

  it("is refused if it names something else", () => {
    expect(() => serverOf(orders, undefined, { resource: { supports: ["like"] } })).toThrow(
      "`supports` must be a list of operators, which are eq, ne,",
    );
  });
});

describe("past the limits", () => {
  const orders = withNotes(2_100, names, { 2_050: "Zoe" });
  const capped = (request, find) => find({ ...request, limit: 10 });

  it("marks a read that is filtered here as partial, and refuses a bulk call", async () => {
    const app = serverOf(orders, capped, { resource: { supports: [] } });
    const paid = where("status", "eq", "paid");
    expect(await count(app, paid)).toEqual({
      matched: 500,
      partial: { loaded: 2_000, total: 2_100 },
    });
    const run = app.declare("ship", { kind: "write", forRecords: "order", many: true });
    const { error } = await app.executor.call("ship", { ...paid, count: 500 });
    expect(error.message).toContain("the server did not give every match");
    expect(run).not.toHaveBeenCalled();
  });

  it("still shows what a filter in doubt has found", async () => {
    const app = serverOf(orders, ({ where: [condition], offset }) => {
      const items = orders.filter(({ note }) => note.includes(condition?.value ?? ""));
      return { items: items.slice(offset, offset + 10), total: items.length };
    });
    expect(await count(app, where("note", "contains", "Zoe"))).toEqual({
      matched: 1,
      partial: { loaded: 2_001, total: 2_100 },
    });
  });

  it("marks a list that always has more as partial", async () => {
    const app = serverOf(orders, (request, find) => ({
      items: capped(request, find).items,
      hasMore: true,
    }));
    expect(await count(app, {})).toEqual({ matched: 2_000, partial: { loaded: 2_000 } });
  });
});

describe("query", () => {
  const contacts = (length) =>
    makeOrders(length).map((order) => ({ ...order, email: `user${order.id}@example.com` }));

  it.each([20, 1_500])("trusts a match in a field that is not exposed, among %i", async (size) => {
    const app = serverOf(contacts(size));
    expect((await app.read({ query: "user7@" })).records).toMatchObject([{ id: "7" }]);
    expect(await count(app, { query: "example.com" })).toBe(size);
    expect(await count(app, { query: "user7@", ...where("status", "eq", "paid") })).toBe(0);
    expect((await app.read({ query: "user2@", sum: ["amount"] })).sums).toEqual({ amount: 79.19 });
  });

  it("adds the matches in a short list that the server's search misses", async () => {
    expect(await count(serverOf(contacts(20)), { query: "order 1" })).toBe(11);
  });

  it("does not let the server's search spell out a secret", async () => {
    const [orders, secret] = [contacts(20), "abm-123456"];
    Object.assign(orders[3], { note: secret });
    Object.assign(orders[4], { password: secret });
    const app = serverOf(orders);
    const input = () => ({ type: "object", properties: { code: { type: "string" } } });
    const params = { "~standard": { validate: (value) => ({ value }), jsonSchema: { input } } };
    app.declare("sign_in", { params, sensitive: ["code"] });
    await app.executor.call("sign_in", { code: secret });
    const counts = [];
    for (const query of ["abm-1", "abm-2", "user7@"]) counts.push(await count(app, { query }));
    expect(counts).toEqual([0, 0, 1]);
  });
});
