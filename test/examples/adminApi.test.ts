import { expect, test } from "vitest";
import { createApi } from "../../examples/admin/server/api.ts";
import { Network } from "../../examples/admin/server/network.ts";

const ORIGIN = "http://127.0.0.1:5252";
const handle = createApi(Object.assign(new Network(), { latency: 0 }), (it) => it === ORIGIN);
const send = (method, path, body?, headers: object = { origin: ORIGIN }) =>
  handle(new Request(`${ORIGIN}/api/${path}`, { method, headers, ...(body && { body }) }));

test.each([
  ["GET", "orders?filter={", undefined, 400],
  ["GET", "orders?range=[-1,5]", undefined, 400],
  ["GET", "orders/10001", undefined, 404],
  ["DELETE", "orders/1", undefined, 404],
  ["PUT", "orders/1", "[]", 400],
  ["PUT", "orders/1", "not JSON", 400],
  ["POST", "orders/1/refund", '{"code":"1"}', 403],
])("the admin's API refuses %s %s with the body %s", async (method, path, body, status) => {
  const response = await send(method, path, body);
  expect([response.status, await response.json()]).toEqual([
    status,
    { message: expect.any(String) },
  ]);
});

test("the admin's API names each wrong field, and saves none of the others", async () => {
  const body = JSON.stringify({ status: "refunded", total: 5, note: "x".repeat(201) });
  const before = await (await send("GET", "orders/2")).json();
  expect((await (await send("PUT", "orders/2", body)).json()).errors).toEqual({
    status: "A refund needs a manager's code",
    note: "A note has at most 200 characters",
  });
  expect(await (await send("GET", "orders/2")).json()).toEqual(before);
});

test("the admin's API takes no write that does not come from its own page", async () => {
  expect((await send("POST", "reset", undefined, {})).status).toBe(403);
});
