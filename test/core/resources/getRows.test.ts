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

describe("a get that rejects for a missing id", () => {
  const withStatus = (status) => Object.assign(new Error("Refused"), { status });
  const listing = (ids) => ({ find: async () => ({ items: ids.map(order), total: ids.length }) });
  const having = (known, error) => async (ids) => {
    if (ids.some((id) => !known.includes(id))) throw error;
    return ids.map(order);
  };
  const idsOf = async (resource, ids) => [...(await getRows(resource, ids, signal)).keys()];

  it.each([
    ["a 404", withStatus(404), {}],
    ["a 410 in `response`", { response: { status: 410 } }, listing(["1", "3"])],
    ["any error, if `find` does not list the id", new Error("No item"), listing(["1", "3"])],
    ["any error, although `find` leaves out a record", new Error("No item"), listing(["1"])],
  ])("gives the others for %s", async (_, error, more) => {
    const resource = orders(having(["1", "3"], error), more);
    expect(await idsOf(resource, ["1", "2", "3"])).toEqual(["1", "3"]);
    expect(await idsOf(resource, ["2"])).toEqual([]);
  });

  it.each([
    ["another status", having(["1"], withStatus(500)), listing(["1"])],
    ["a lost connection", having(["1"], new TypeError("Failed to fetch")), listing(["1"])],
    ["a plain error and no `find`", having(["1"], new Error("No item")), {}],
    ["an id that `find` lists", having(["1"], withStatus(404)), listing(["1", "2"])],
    ["a 404 for every id", having([], withStatus(404)), listing(["1"])],
    ["a plain error for every id", having([], new Error("Down")), listing(["1"])],
    [
      "a `find` that fails too",
      having([], withStatus(404)),
      { find: () => Promise.reject(withStatus(404)) },
    ],
    [
      "a list that is not whole",
      having(["1"], new Error("No item")),
      { find: async () => ({ items: [order("1")], total: 5 }) },
    ],
  ])("stays a failure with %s", async (_, get, more) => {
    await expect(idsOf(orders(get, more), ["2"])).rejects.toThrow("`get` of the resource");
  });
});

it("asks again for the rest if get answers with only a first page", async () => {
  const ids = Array.from({ length: 60 }, (_, i) => String(i));
  const get = async (wanted) =>
    wanted
      .filter((id) => id !== "7")
      .slice(0, 25)
      .map(order);
  expect((await getRows(orders(get), ids, signal)).size).toBe(59);
});
