import { expect, test } from "vitest";
import { createApi } from "../../examples/orders/server/api.ts";

const OWN = "http://127.0.0.1:5250";

/** The handler alone: no socket is opened. */
async function start() {
  const handler = createApi((origin) => origin === OWN);
  async function send(method, path, body?, headers = { origin: OWN }, base = OWN) {
    const text = typeof body === "string" ? body : JSON.stringify(body);
    const request = new Request(`${base}/api/${path}`, {
      method,
      headers,
      ...(body && { body: text }),
    });
    const response = await handler(request);
    return [response.status, await response.json()];
  }
  await send("PUT", "network", { latency: 0, refunds: "work", lists: "work" });
  return {
    send,
    refund: (key, orders, headers = {}) =>
      send(
        "POST",
        "refunds",
        { orders, reason: "late" },
        { origin: OWN, "idempotency-key": key, ...headers },
      ),
    newRefunds: async () => (await send("GET", "refunds"))[1].total - 400,
  };
}

test("fifty pages hold ten thousand different orders", async () => {
  const { send } = await start();
  const pages = await Promise.all(
    Array.from({ length: 51 }, (_, i) => send("GET", `orders?page=${i + 1}`)),
  );

  expect(pages.map(([, { items }]) => items.length)).toEqual([...Array(50).fill(200), 0]);
  expect(new Set(pages.flatMap(([, { items }]) => items.map(({ id }) => id))).size).toBe(10_000);
});

test("a repeated key gets the first answer, and fits no other order", async () => {
  const { refund, newRefunds } = await start();
  const first = await refund("key", ["ORD-20000", "ORD-19999"]);

  expect(first[0]).toBe(200);
  expect(await refund("key", ["ORD-19999", "ORD-20000", "ORD-20000"])).toEqual(first);
  expect(await refund("key", ["ORD-19998"])).toEqual([
    422,
    { error: "This Idempotency-Key was used for other orders" },
  ]);
  expect(await newRefunds()).toBe(2);
});

test.each([
  [
    "an order that is already refunded",
    "key",
    ["ORD-19993"],
    {},
    409,
    "ORD-19993 is already refunded",
  ],
  ["an unknown order", "key", ["ORD-9"], {}, 404, "There is no order ORD-9"],
  ["no key", "", [], {}, 400, "A refund needs an Idempotency-Key header"],
  [
    "a viewer",
    "key",
    [],
    { cookie: "a=b; orders_role=viewer" },
    403,
    "A viewer may not refund orders",
  ],
  [
    "an unknown role",
    "key",
    [],
    { cookie: "orders_role=owner" },
    403,
    "A viewer may not refund orders",
  ],
])("a refund with %s pays nothing", async (_, key, others, headers, status, error) => {
  const { refund, newRefunds } = await start();

  expect(await refund(key, ["ORD-10001", ...others], headers)).toEqual([status, { error }]);
  expect(await newRefunds()).toBe(0);
});

test.each([
  ["a read from another origin", "GET", "orders", { origin: "http://127.0.0.1:1" }, OWN],
  ["a write from another origin", "POST", "reset", { origin: "http://127.0.0.1:1" }, OWN],
  ["a write that names no origin", "POST", "reset", {}, OWN],
  ["a read under another host's name", "GET", "orders", {}, "http://shop.test:5250"],
])("%s is refused", async (_, method, path, headers, base) => {
  const { send } = await start();

  expect(await send(method, path, undefined, headers, base)).toEqual([
    403,
    { error: "Only the back office's own page may call this API" },
  ]);
});

test.each([
  ["GET", "orders?page=0", undefined, 400, "at page"],
  ["GET", "orders?status=lost", undefined, 400, "at status"],
  ["PUT", "network", "{", 400, "not JSON"],
  ["PUT", "network", " ".repeat(16_001), 413, "over 16000 characters"],
  ["GET", "customers", undefined, 404, "no GET /api/customers"],
])("a bad %s %s is refused with its cause", async (method, path, body, status, cause) => {
  const { send } = await start();

  expect(await send(method, path, body)).toEqual([
    status,
    { error: expect.stringContaining(cause) },
  ]);
});
