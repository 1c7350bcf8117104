// @vitest-environment jsdom
import { describe, expect, test } from "vitest";
import { mountAdmin, rowsOnScreen, shop, waitFor, where } from "./app.tsx";
import { onFakeRest, onJsonServer, onSimpleRest, SERVERS } from "./servers.ts";

const uuid = (number) => `3f2b8c1e-7a4d-4e9b-9c55-${String(number).padStart(12, "0")}`;
const IDS = [
  ["numeric", (number) => number],
  ["text", uuid],
];
const CASES = SERVERS.flatMap((server) => IDS.map((ids) => [server[0], ids[0], server[1], ids[1]]));

describe.each(CASES)("%s, with %s ids", (_server, _ids, start, idOf) => {
  const key = (number) => String(idOf(number));
  async function mount(count) {
    const { provider, rows } = await start(shop(count, idOf));
    const order = (number) => rows("orders").find(({ id }) => id === idOf(number));
    return { ...(await mountAdmin({ provider })), rows, order };
  }

  test("every operator counts as a plain filter does, and 500 ids are found", async () => {
    const { read, rows } = await mount(1_100);
    const queries = [
      [where("status", "eq", "paid"), (it) => it.status === "paid"],
      [where("status", "ne", "paid"), (it) => it.status !== "paid"],
      [where("status", "in", ["paid", "shipped"]), (it) => it.status !== "delivered"],
      [where("note", "contains", "TWICE"), (it) => it.note !== ""],
      [where("total", "gt", 99), (it) => it.total > 99],
      [where("total", "lte", 99), (it) => it.total <= 99],
      [[...where("total", "gte", 100), ...where("total", "gte", 2)], (it) => it.total >= 100],
      [where("customer_id", "eq", key(2)), (it) => it.customer_id === idOf(2)],
    ];
    for (const [conditions, isMatch] of queries) {
      const answer = await read({ type: "orders", where: conditions, sort: "total", limit: 0 });
      expect([conditions, answer.matched, answer.partial]).toEqual([
        conditions,
        rows("orders").filter(isMatch).length,
        undefined,
      ]);
    }
    expect(await read({ type: "orders", query: "twice", limit: 0 })).toMatchObject({
      matched: 220,
    });
    const ids = [...Array.from({ length: 499 }, (_, index) => key(index + 1)), key(5_000)];
    expect(await read({ type: "orders", ids, limit: 0 })).toMatchObject({ matched: 499 });
  });

  test("an update and its undo keep hidden fields, and what others changed meanwhile", async () => {
    const { call, executor, order, prompts } = await mount();
    order(1).total = 555;
    const receipt = await call("update_orders", { records: [key(1)], status: "delivered" });
    expect(receipt).toMatchObject({ ok: true, rows: { ok: 1 } });
    expect(receipt.changed.records.updated).toMatchObject([
      { id: key(1), fields: ["status"], values: { status: ["paid", "delivered"] } },
    ]);
    expect(prompts).toEqual([]);
    expect(order(1)).toMatchObject({ status: "delivered", total: 555, margin: "secret-0" });
    await waitFor(() => expect(rowsOnScreen()[0]).toBe(`${key(1)} delivered`));

    Object.assign(order(1), { note: "Later", margin: "secret-later" });
    expect(await executor.undo(receipt.undo)).toMatchObject({ ok: true });
    expect(order(1)).toMatchObject({ status: "paid", note: "Later", margin: "secret-later" });
    expect(JSON.stringify(executor.calls().map((it) => it.receipt))).not.toContain("secret");
  });

  test("a bulk delete is verified, and its undo restores the whole records", async () => {
    const { call, executor, rows, order, prompts } = await mount();
    const before = structuredClone([order(2), order(3)]);
    const receipt = await call("delete_orders", { records: [key(2), key(3)] });
    expect(receipt).toMatchObject({ ok: true, rows: { ok: 2 } });
    expect(prompts).toHaveLength(1);
    expect(rows("orders")).toHaveLength(28);
    await waitFor(() => expect(rowsOnScreen()[1]).toBe(`${key(4)} paid`));

    expect(await executor.undo(receipt.undo)).toMatchObject({ ok: true, rows: { ok: 2 } });
    expect([order(2), order(3)]).toEqual(before);
    expect(JSON.stringify(executor.calls().map((it) => it.receipt))).not.toContain("secret");
  });

  test("a create is verified, and its undo removes the record", async () => {
    const { call, executor, rows } = await mount();
    const receipt = await call("create_orders", { status: "paid", total: 777 });
    const { id } = rows("orders").find(({ total }) => total === 777);
    expect(receipt).toMatchObject({ ok: true, data: { id } });
    expect(await executor.undo(receipt.undo)).toMatchObject({ ok: true });
    expect(rows("orders")).toHaveLength(30);
  });

  test("the agent shows a customer's shipped orders, and changes the first two on the screen", async () => {
    const { call, read, order, prompts } = await mount(60);
    const conditions = [...where("customer_id", "eq", key(2)), ...where("status", "eq", "shipped")];
    const shown = await call("show_list", { type: "orders", where: conditions, sort: "-total" });
    expect(shown).toMatchObject({ ok: true, data: { matched: 5 } });
    const expected = [14, 38, 2, 26, 50].toSorted((a, b) => order(b).total - order(a).total);
    expect(rowsOnScreen()).toEqual(expected.map((it) => `${key(it)} shipped`));

    const onScreen = async () =>
      (await read({ type: "orders", onScreen: true })).rows.map(([id]) => id);
    expect(await onScreen()).toEqual(expected.map(key));
    const first = expected.slice(0, 2).map(key);
    expect(await call("update_orders", { records: first, status: "delivered" })).toMatchObject({
      ok: true,
    });
    expect(prompts).toHaveLength(1);
    expect(await onScreen()).toEqual(expected.slice(2).map(key));
  });
});

test("a filter that the provider understands spares fetching every record", async () => {
  const { provider } = onFakeRest(shop(20_000));
  let fetched = 0;
  async function getList(name, params) {
    const page = await provider.getList(name, params);
    fetched += page.data.length;
    return page;
  }
  const { read } = await mountAdmin({ provider: { ...provider, getList } });
  const conditions = [...where("status", "eq", "paid"), ...where("total", "gte", 100)];
  expect(await read({ type: "orders", where: conditions, limit: 0 })).toMatchObject({
    matched: 67,
  });
  expect(fetched).toBeLessThan(2_000);
});

test.each([
  ["matches nothing for", async () => ({ data: [], total: 0 })],
  ["rejects", () => Promise.reject(Object.assign(new Error("Unknown filter"), { status: 400 }))],
])("a provider that %s every filter gives right answers", async (_, answer) => {
  const { provider } = onFakeRest(shop(1_100));
  const getList = (name, params) =>
    Object.keys(params.filter).length > 0 ? answer() : provider.getList(name, params);
  const { read } = await mountAdmin({ provider: { ...provider, getList } });
  const count = async (query) => (await read({ type: "orders", limit: 0, ...query })).matched;
  expect(await count({ query: "twice" })).toBe(220);
  expect(await count({ where: where("id", "gte", 1_091) })).toBe(10);
  expect(await count({ where: where("status", "eq", "paid") })).toBe(367);
});

test("an error without a status does not pass for a deleted record", async () => {
  const { provider } = onFakeRest(shop());
  const down = () => Promise.reject(new Error("The database is down"));
  const { call } = await mountAdmin({ provider: { ...provider, getOne: down, getMany: down } });
  const { error } = await call("read_page", { type: "orders", ids: ["1"] });
  expect(error.message).toContain("The database is down");
});

test("one call changes every match on json-server, and one undo puts them back", async () => {
  const { provider, rows } = await onJsonServer(shop(180, uuid));
  const { call, executor, prompts } = await mountAdmin({ provider });
  const before = structuredClone(rows("orders"));
  const args = { where: where("status", "ne", "delivered"), count: 120, status: "delivered" };
  const receipt = await call("update_orders", args);
  expect([receipt.rows, prompts.length]).toEqual([{ ok: 120, failed: [] }, 1]);
  expect(rows("orders")).toEqual(before.map((it) => ({ ...it, status: "delivered" })));
  expect((await executor.undo(receipt.undo)).rows).toEqual({ ok: 120, failed: [] });
  expect(rows("orders")).toEqual(before);
});

test("a field that only getOne gives does not pass for an empty one", async () => {
  const { provider, rows } = onFakeRest(shop());
  const short = (method) => async (name, params) => {
    const answer = await provider[method](name, params);
    return { ...answer, data: answer.data.map(({ note: _note, ...rest }) => rest) };
  };
  const { call, read, executor } = await mountAdmin({
    provider: { ...provider, getList: short("getList"), getMany: short("getMany") },
  });
  const query = { type: "orders", where: where("note", "contains", "twice") };
  for (const onScreen of [true, false, true]) {
    const { error } = await call("read_page", { ...query, onScreen });
    expect(error.message).toContain('no field "note"');
  }
  expect(await read({ ...query, ids: ["1", "2"] })).toMatchObject({ matched: 1 });

  const receipt = await call("update_orders", { records: ["1"], note: "Fragile" });
  expect(await executor.undo(receipt.undo)).toMatchObject({ ok: true });
  expect(rows("orders")[0].note).toBe("Ring twice");
});

test("a field that no record has yet counts as empty", async () => {
  const resources = { orders: { fields: ["status", "refunded_at"] } };
  const { read } = await mountAdmin({ resources });
  expect((await read({})).types[0].fields).toEqual({ status: "string", refunded_at: "unknown" });
  const query = { type: "orders", where: where("refunded_at", "eq", null), limit: 0 };
  expect(await read(query)).toMatchObject({ matched: 30 });
});

test("a short list is fetched once for a sum, and once for a search in the browser", async () => {
  const { provider, requests } = await onSimpleRest(shop());
  const { read } = await mountAdmin({ provider });
  await read({ type: "orders", query: "first" });
  for (const query of [{ sum: ["total"] }, { query: "twice" }]) {
    requests.length = 0;
    await read({ type: "orders", ...query });
    expect(requests).toHaveLength(1);
  }
});
