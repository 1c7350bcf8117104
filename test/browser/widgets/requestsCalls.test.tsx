import { describe, expect, test } from "vitest";
import { openApp, PATIENCE } from "./requests/app.tsx";
import { CLIENTS } from "./requests/clients.ts";

// Each request belongs to one call: a row of a bulk call, an undo, or one of several calls that wait.

const ALL = { records: ["1", "2", "3"] };
const REFUSED = { ok: false, error: { code: "OUTCOME_FAILED" } };

async function open(...args) {
  const app = await openApp(...args);
  app.executor.onConfirm((request) => request.approve());
  return app;
}

describe.each(["fetch", "axios", "TanStack Query", "RTK Query"])("with %s", (name) => {
  const client = CLIENTS[name];

  test("a bulk call succeeds once every row is saved, and so does its undo", async () => {
    const { executor, server } = await open(client);
    const receipt = await executor.call("finish_many", ALL);
    expect(receipt).toMatchObject({ ok: true, rows: { ok: 3, failed: [] } });
    expect(await server.done()).toEqual(ALL.records);
    expect(await executor.undo(receipt.undo)).toMatchObject({ ok: true });
    expect(await server.done()).toEqual([]);
  });

  test("a bulk call names the one row that the server refused", async () => {
    const { executor, server } = await open(client, { "PATCH /tasks/2": [422] });
    expect(await executor.call("finish_many", ALL)).toMatchObject({
      error: { code: "ROWS_FAILED" },
      rows: { ok: 2, failed: [{ id: "2", code: "OUTCOME_FAILED" }] },
    });
    expect(await server.done()).toEqual(["1", "3"]);
  });

  test("an undo that the server refuses fails, and can be tried again", async () => {
    const plan = { "PATCH /tasks/1": ["accept", 503, "accept"] };
    const { executor, finish, server } = await open(client, plan);
    const { undo } = await finish();
    expect(await executor.undo(undo)).toMatchObject(REFUSED);
    expect(await server.done()).toEqual(["1"]);
    expect(await executor.undo(undo)).toMatchObject({ ok: true, outcome: "confirmed" });
    expect(await server.done()).toEqual([]);
  });

  test("a call that waits lets the next ones run, and each gets its own answer", async () => {
    const plan = { "PATCH /tasks/1": ["hang"], "PATCH /tasks/2": [422] };
    const { executor, server } = await open(client, plan);
    const [first, second, third] = ALL.records.map((record) => executor.call("finish", { record }));
    expect(await second).toMatchObject(REFUSED);
    expect(await third).toMatchObject({ ok: true });
    await server.release("accept");
    expect(await first).toMatchObject({ ok: true });
    expect(await server.done()).toEqual(["1", "3"]);
  });

  test("a run that waits for a refusal, and swallows it, is no success", async () => {
    const options = { timeouts: { expect: 100 } };
    const { finish, server, lateOf } = await open(client, { "PATCH /tasks/1": [422] }, options);
    const receipt = await finish("a function that waits");
    expect([receipt.ok, lateOf(receipt), await server.done()]).toEqual([false, undefined, []]);
  });
});

test("a row that hangs in a bulk call is unknown until the server answers", async () => {
  const plan = { "PATCH /tasks/1": ["hang"] };
  const { executor, server } = await open(CLIENTS.fetch, plan, { timeouts: { outcome: 100 } });
  const receipt = await executor.call("finish_many", { records: ["1"] });
  expect(receipt).toMatchObject({ ok: false, rows: { ok: 0, unknown: 1 } });
  await server.release("accept");
  await expect.poll(() => executor.calls()[0].rows, PATIENCE).toMatchObject({ ok: 1, unknown: 0 });
});

test("a read shows what the server made of the write before it", async () => {
  const { executor, finish } = await open(CLIENTS.fetch, { "PATCH /tasks/1": [422] });
  const [, read] = await Promise.all([finish(), executor.call("read_page", { type: "task" })]);
  expect(JSON.stringify(read.data)).toContain('"done":false');
  expect(JSON.stringify(read.data)).not.toContain('"done":true');
});

test("a gateway's time-out is unknown, since the server behind it may have saved", async () => {
  const { finish, server } = await open(CLIENTS.fetch, { "PATCH /tasks/1": ["gateway"] });
  expect(await finish()).toMatchObject({ error: { code: "OUTCOME_UNKNOWN" } });
  expect(await server.done()).toEqual(["1"]);
});
