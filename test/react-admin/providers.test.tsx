// @vitest-environment jsdom
import { waitFor } from "@testing-library/react";
import { describe, expect, test } from "vitest";
import { mountAdmin, rowsOnScreen, shop, where } from "./app.tsx";
import { SERVERS } from "./servers.ts";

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

    const { records } = await read({});
    expect(records.map(({ id }) => id)).toEqual(expected.map(key));
    const first = records.slice(0, 2).map(({ id }) => id);
    expect(await call("update_orders", { records: first, status: "delivered" })).toMatchObject({
      ok: true,
    });
    expect(prompts).toHaveLength(1);
    expect((await read({})).records.map(({ id }) => id)).toEqual(expected.slice(2).map(key));
  });
});
