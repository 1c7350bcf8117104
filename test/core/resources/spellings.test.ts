// Long lists that spell equal values in several ways, on a server that tells them apart.
import { expect, test } from "vitest";
import { range, where } from "../query/page.ts";
import { serverOf } from "./server.ts";

const notes = (noteOf) => range(1_200, (i) => ({ id: i + 1, note: noteOf(i) }));

test.each([
  ["eq", 800.5, 1, (i) => (i % 2 ? i + 0.25 : (i + 0.5).toFixed(2))],
  ["in", [800, 801], 2, (i) => (i % 2 ? `${i}` : i)],
  ["eq", true, 200, (i) => (i % 2 ? i >= 1_000 : `${i >= 1_000}`)],
  ["eq", true, 201, (i) => (i % 2 ? i >= 1_000 || i === 1 : `${i >= 1_000}`)],
])("%s %j finds %i in a field of mixed kinds", async (op, value, matched, noteOf) => {
  const { read } = serverOf(notes(noteOf));
  expect(await read({ ...where("note", op, value), limit: 0 })).toMatchObject({ matched });
});

test.each([
  ["composition", 1_200, (i) => (i % 3 ? "Zürich" : "Zu\u0308rich")],
  ["case", 1_200, (i) => (i % 3 ? "Zürich" : "zÜRICH")],
  ["composition past the sample", 2, (i) => ({ 500: "Zürich", 900: "Zu\u0308rich" })[i] ?? "Bern"],
])(
  "a search finds what the server misses by %s, and its hidden matches",
  async (_, count, noteOf) => {
    const orders = [...notes(noteOf), { id: 2_000, note: "Bern", hidden: "Zürich" }];
    const { read } = serverOf(orders, ({ query = "", offset, limit }) => {
      const items = orders.filter((order) => JSON.stringify(order).includes(query));
      return { items: items.slice(offset, offset + limit), total: items.length };
    });
    const { matched, partial } = await read({ query: "Zürich", limit: 0 });
    expect([matched, partial]).toEqual([count + 1, undefined]);
  },
);
