import { describe, expect, it, vi } from "vitest";
import { getRows } from "../../../src/core/resources/getRows.js";

const { signal } = new AbortController();
const order = (id) => ({ id, amount: Number(id) * 10, internal: "hidden" });
const orders = (get, more = {}) => ({
  type: "order",
  label: ({ id }) => `Order ${id}`,
  fields: ({ amount }) => ({ amount }),
  get,
  ...more,
});

describe("getRows", () => {
  it("matches answers by id, and ignores gaps and records that were not asked for", async () => {
    const get = async () => [order(9), order(3), null, order(1), order(9)];
    const rows = await getRows(orders(get), ["1", "3"], signal);
    expect([...rows.keys()]).toEqual(["1", "3"]);
    expect(rows.get("3")).toEqual({
      item: order(3),
      project: expect.any(Function),
      row: { type: "order", id: "3", label: "Order 3", fields: { amount: 30 } },
    });
  });

  it("asks for 500 ids at a time, each id once, and asks nothing for no ids", async () => {
    const get = vi.fn(async (ids) => ids.map(order));
    const ids = Array.from({ length: 1_200 }, (_, i) => String(i));
    expect((await getRows(orders(get), [...ids, ...ids], signal)).size).toBe(1_200);
    expect((await getRows(orders(get), [], signal)).size).toBe(0);
    expect(get.mock.calls.map(([batch]) => batch.length)).toEqual([500, 500, 200]);
    expect(get).toHaveBeenCalledWith(ids.slice(0, 500), { signal });
  });

  it("copies a row, so that a later change to the item does not reach it", async () => {
    const item = { id: "1", tags: ["a"] };
    const resource = orders(async () => [item], { fields: ({ tags }) => ({ tags }) });
    const rows = await getRows(resource, ["1"], signal);
    item.tags.push("b");
    expect(rows.get("1")?.row.fields).toEqual({ tags: ["a"] });
  });

  it.each([
    [{ get: async () => [order(1), order("1")] }, 'more than one item with the id "1"'],
    [{ get: async () => ({ data: [] }) }, "must resolve to an array"],
    [{ get: async () => [{ key: 1 }] }, "an item has no id"],
    [{ get: async () => [order(2 ** 53 + 2)] }, "too large to be exact"],
    [{ get: () => Promise.reject(new Error("503")) }, '`get` of the resource "order" failed: 503'],
    [{ fields: (item) => item.no.such }, '`fields` failed for "1"'],
  ])("names the cause of a bad answer (%#)", async (fault, message) => {
    const resource = orders(async () => [order(1)], fault);
    await expect(getRows(resource, ["1"], signal)).rejects.toThrow(message);
  });
});
