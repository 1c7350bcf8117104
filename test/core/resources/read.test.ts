import { beforeAll, describe, expect, it } from "vitest";
import { never, settle, setUp } from "../../support/executor.js";
import { where } from "../query/page.js";
import { makeOrders, serverOf, shape } from "./server.js";

const ORDERS = makeOrders(2_500);

/** The answer that the same orders give when they are all in the page. */
async function locally(orders, args) {
  const { executor } = setUp();
  executor.exposeRecords(() => orders, shape);
  return (await executor.call("read_page", { type: "order", ...args })).data;
}

const QUESTIONS = [
  { limit: 0 },
  { offset: 1_995, limit: 10 },
  { offset: 9_000, fields: [] },
  { ...where("status", "eq", "open"), sort: "-amount", fields: ["amount"], limit: 3 },
  { ...where("amount", "gt", "50"), sort: "-amount", offset: 150, limit: 5 },
  { ...where("id", "lte", 1_200), limit: 0 },
  { ...where("id", "in", ["7", 2_400]), fields: [] },
  { ...where("rush", "eq", "true"), limit: 2 },
  { ...where("note", "eq", "null"), limit: 0 },
  { ...where("status", "eq", "lost"), fields: ["status"] },
  ...["eq", "ne", "lt", "lte", "gt", "gte"].map((op) => ({
    ...where("placed", op, "2026-03-09"),
    limit: 1,
  })),
  { ...where("label", "contains", "order 249"), sort: "-label", fields: ["label"] },
  { sort: "note", limit: 3 },
  { ...where("id", "ne", 1_234), limit: 0 },
  { query: "call FIRST", fields: ["note"] },
  { sum: ["amount"], groupBy: "status", limit: 0 },
  { ...where("status", "ne", "open"), sum: ["amount"], sort: "amount", limit: 2 },
  { ids: ["2", "1999", "nope"], sum: ["amount"] },
];

const SERVERS = {
  "is correct": (request, find) => find(request),
  "has page numbers": ({ offset, limit, ...rest }, find) =>
    find({ ...rest, limit, offset: Math.floor(offset / limit) * limit }),
  "caps limit": (request, find) => find({ ...request, limit: Math.min(request.limit, 70) }),
  "ignores paging": (request, find) => find({ ...request, offset: 0, limit: Infinity }),
  "ignores limit": (request, find) => find({ ...request, limit: Infinity }),
  "ignores where": (request, find) => find({ ...request, where: [] }),
  "ignores query": (request, find) => find({ ...request, query: undefined }),
  "ignores sort": (request, find) => find({ ...request, sort: undefined }),
  "sorts the wrong way": (request, find) =>
    find({ ...request, sort: request.sort?.replace("-", "") }),
  "matches nothing for ne, in and contains": (request, find) =>
    request.where.some(({ op }) => ["ne", "in", "contains"].includes(op))
      ? { items: [], total: 0 }
      : find(request),
  "rejects every filter": (request, find) =>
    request.where.length > 0 ? Promise.reject(new Error("400")) : find(request),
  "says hasMore, and rejects a page past the end": (request, find) => {
    const { items, total } = find(request);
    if (request.offset > 0 && items.length === 0) throw new Error("416");
    return { items, hasMore: request.offset + items.length < total };
  },
  "gives hasMore beside a total that is a guess": (request, find) => {
    const { items, total } = find(request);
    const end = request.offset + items.length;
    return { items, total: end, hasMore: end < total };
  },
  "counts in text": (request, find) => ({ ...find(request), total: `${find(request).total}` }),
  "answers later pages first": async (request, find) => {
    for (let turn = request.offset; turn < 2_500; turn += 100) await Promise.resolve();
    return find(request);
  },
};

describe("read_page on a resource", () => {
  let answers;
  beforeAll(async () => {
    answers = await Promise.all(QUESTIONS.map((question) => locally(ORDERS, question)));
  });

  it.each(Object.keys(SERVERS))("gives the page's own answers if the server %s", async (name) => {
    const { read } = serverOf(ORDERS, SERVERS[name]);
    for (const [index, question] of QUESTIONS.entries()) {
      expect({ question, answer: await read(question) }).toEqual({
        question,
        answer: answers[index],
      });
    }
  });

  it("lists whole records when it gets only type, query and offset", async () => {
    const { read } = serverOf(ORDERS);
    const first = await read({});
    expect(first).toEqual(await locally(ORDERS, {}));
    const next = await read({ offset: first.nextOffset });
    expect(next.records[0].id).toBe(`${first.nextOffset + 1}`);
    expect(await read({ query: "call first" })).toMatchObject({ matched: 5 });
  });

  it("leaves filtering, sorting and counting to the server, however many records it has", async () => {
    const { read, find } = serverOf(makeOrders(60_000));
    const paid = where("status", "eq", "paid");
    const question = { ...paid, sort: "-amount", limit: 1 };
    const { matched, partial } = await read(question);
    expect([matched, partial]).toEqual([15_000, undefined]);
    expect(find.mock.calls.map(([request]) => request)).toEqual([
      { where: [], offset: 0, limit: 100 },
      { ...paid, offset: 0, limit: 100 },
      { ...question, offset: 0, limit: 100 },
      { ...question, offset: 14_900, limit: 100 },
    ]);
  });

  it.each([
    [1_000, 1_200],
    [100, 5_700],
    [50, 10_800],
  ])("sums 10,000 records, %i to a page, within %i ms at 300 ms each", async (cap, time) => {
    const orders = makeOrders(10_000);
    const app = serverOf(orders, async ({ offset, limit }, _, { executor }) => {
      const { clock } = executor[Symbol.for("surehand.host")];
      await new Promise((resolve) => clock.setTimeout(resolve, 300));
      return { items: orders.slice(offset, offset + Math.min(limit, cap)), total: orders.length };
    });
    const question = { sum: ["amount"], limit: 0 };
    const reading = app.read(question);
    await app.advance(time);
    expect(app.states().at(-1)).toBe("succeeded");
    expect(await reading).toEqual(await locally(orders, question));
  });

  it("stops at 50,000 records or 200 requests, and says that the sum is partial", async () => {
    const orders = makeOrders(51_000).map((order) => ({ ...order, amount: 1 }));
    const sumOf = (cap) =>
      serverOf(orders, ({ offset, limit }) => ({
        items: orders.slice(offset, offset + Math.min(limit, cap)),
        total: orders.length,
      })).read({ sum: ["amount"], limit: 0 });
    for (const [cap, loaded] of [
      [Infinity, 50_000],
      [10, 2_000],
    ]) {
      expect(await sumOf(cap)).toMatchObject({
        sums: { amount: loaded },
        partial: { loaded, total: 51_000 },
      });
    }
  });

  it.each([
    [
      "ignores offset",
      (request, find) => find({ ...request, offset: 0 }),
      { loaded: 1_000, total: 2_500 },
    ],
    [
      "repeats rows between pages",
      (request, find) => find({ ...request, offset: request.offset * 0.9 }),
      { loaded: 2_500 },
    ],
    [
      "counts only the page",
      (request, find) => ({ ...find(request), total: find(request).items.length }),
      { loaded: 1_000 },
    ],
    [
      "counts more than it has",
      (request, find) => ({ ...find(request), total: 1e9 }),
      { loaded: 2_500, total: 1e9 },
    ],
    [
      "changes between pages",
      (request, find) => ({ ...find(request), total: request.offset ? 2_499 : 2_500 }),
      { loaded: 2_500 },
    ],
  ])("counts each record once if the server %s", async (name, serve, partial) => {
    const { read } = serverOf(ORDERS, serve);
    const question = { sum: ["amount"], limit: 0 };
    expect(await read(question)).toEqual({
      ...((await locally(ORDERS.slice(0, partial.loaded), question)) as object),
      // Overlapping pages that still cover every record give a complete answer.
      ...(!name.startsWith("repeats") && { partial }),
    });
  });

  it("says partial when repeated rows have pushed others out", async () => {
    const { read } = serverOf(ORDERS, (request, find) =>
      find({ ...request, offset: request.offset / 2 }),
    );
    const { matched, partial } = await read({ groupBy: "status", limit: 0 });
    expect([matched, partial]).toEqual([2_000, { loaded: 2_000, total: 2_500 }]);
  });

  it("does not show the first page again for an offset that the server ignores", async () => {
    const { read } = serverOf(ORDERS, (request, find) => find({ ...request, offset: 0 }));
    expect(await read({ offset: 300, limit: 1, fields: [] })).toMatchObject({
      rows: [["301"]],
      partial: { loaded: 1_000 },
    });
  });

  it.each([
    [() => Promise.reject(new Error("503")), '`find` of the resource "order" failed: 503'],
    [() => [], "must resolve to { items, total }"],
    [() => ({ items: [] }), "must resolve to { items, total }"],
    [() => ({ items: [{}], total: 1 }), "an item has no id"],
    [(request, find) => (request.offset ? Promise.reject("busy") : find(request)), "failed: busy"],
  ])("fails with the cause of a bad answer (%#)", async (serve, message) => {
    const { error, data } = await serverOf(ORDERS, serve).call({ sum: ["amount"] });
    expect(error).toEqual({ code: "EXECUTION_FAILED", message: expect.stringContaining(message) });
    expect(data).toBeUndefined();
  });

  it("times out on a request that hangs, aborts it, and can read again after a cancel", async () => {
    const app = serverOf(ORDERS, never);
    const hanging = app.call({ limit: 0 });
    await app.advance(30_300);
    expect((await hanging).error.code).toBe("EXECUTION_TIMEOUT");
    expect(app.find.mock.calls[0][1].signal.aborted).toBe(true);

    const stop = new AbortController();
    const stopped = app.executor.call("read_page", { type: "order" }, { signal: stop.signal });
    await settle();
    stop.abort();
    expect((await stopped).error.code).toBe("CANCELLED");
    await settle();
    expect(await app.read({ ids: ["1"] })).toMatchObject({ matched: 1 });
  });

  it("refuses a field that is not exposed, and never passes it to find", async () => {
    const { call, find } = serverOf(ORDERS);
    for (const args of [where("cost", "gt", 5), { sort: "cost" }, { ids: ["1"], sum: ["cost"] }]) {
      const { error } = await call(args);
      expect(error.code).toBe("INVALID_PARAMS");
      expect(error.message).toContain("The fields are id, label, status, amount, placed");
    }
    expect((await call({ sum: ["status"] })).error.code).toBe("INVALID_PARAMS");
    expect(JSON.stringify(find.mock.calls)).not.toContain("cost");
  });

  it("makes no request for a read that policy denies", async () => {
    const { call, find } = serverOf(ORDERS, undefined, { policy: () => ({ deny: "no" }) });
    expect((await call({ sum: ["amount"] })).error.code).toBe("PERMISSION_DENIED");
    expect(find).not.toHaveBeenCalled();
  });

  it("gives answers that do not depend on a secret", async () => {
    async function answersWith(secret) {
      const orders = makeOrders(400).map((it) => ({ ...it, note: it.id === 200 ? secret : "m" }));
      const app = serverOf(orders);
      const params = {
        "~standard": {
          validate: (value) => ({ value }),
          jsonSchema: {
            input: () => ({ type: "object", properties: { code: { type: "string" } } }),
          },
        },
      };
      app.declare("sign_in", { params, sensitive: ["code"] });
      await app.executor.call("sign_in", { code: secret });
      const answers = [
        await app.read({ ids: ["200"] }),
        await app.read({ sort: "note", offset: 150, limit: 1 }),
      ];
      for (const [op, value] of [
        ["lt", "n"],
        ["ne", "abm-123456"],
        ["contains", "b"],
        ["gte", "m"],
      ]) {
        answers.push(await app.read({ ...where("note", op, value), limit: 0 }));
      }
      return answers;
    }
    const answers = await answersWith("abm-123456");
    expect(answers[0].rows[0]).toContain("[masked]");
    expect(answers).toEqual(await answersWith("zzz-654321"));
  });
});

describe("a resource beside the page's records", () => {
  const overview = async ({ executor }, args) => (await executor.call("read_page", args)).data;

  it("is named in the overview, without a request, until it is taken back", async () => {
    const app = serverOf(ORDERS);
    const resources = [{ type: "order", note: expect.stringContaining("On the server") }];
    expect(await overview(app)).toMatchObject({ records: [], resources });
    expect(await overview(app, { query: "anything" })).toEqual({ records: [], resources });
    expect(app.find).not.toHaveBeenCalled();
    app.unregister();
    expect(await overview(app)).toEqual({ records: [] });
  });

  it("answers for its type, and for a table with no type if there is no other", async () => {
    const app = serverOf(ORDERS);
    app.executor.exposeRecords(() => ORDERS.slice(0, 3), shape);
    expect((await overview(app)).records).toHaveLength(3);
    expect(await overview(app, { limit: 0 })).toMatchObject({ matched: 2_500 });

    app.executor.exposeRecords(() => [{ id: "n" }], { type: "note", fields: () => ({}) });
    expect(await overview(app, { limit: 0 })).toMatchObject({ matched: 4, partial: { loaded: 4 } });
  });

  it("asks for a type, or for ids if there is no find", async () => {
    const { executor, get } = serverOf(ORDERS);
    executor.exposeResource({ ...shape, type: "invoice", get });
    const refusal = async (args) => (await executor.call("read_page", args)).error.message;
    expect(await refusal({ limit: 0 })).toContain("The types are order, invoice");
    expect(await refusal({ type: "invoice", limit: 0 })).toContain("can only be read by id");
    expect(await overview({ executor }, { type: "invoice", ids: ["5"] })).toMatchObject({
      matched: 1,
    });
  });

  it("uses the newest declaration of a type, and the older one when that has gone", async () => {
    const { executor, read, get } = serverOf(ORDERS);
    const unregister = executor.exposeResource({
      ...shape,
      get,
      find: async () => ({ items: [], total: 0 }),
    });
    expect(await read({ limit: 0 })).toMatchObject({ matched: 0 });
    unregister();
    expect(await read({ limit: 0 })).toMatchObject({ matched: 2_500 });
  });
});
