import { expect, test } from "vitest";
import { deferred, never, settle, setUp } from "../../support/executor.ts";
import { now } from "../../support/shop.ts";

/** `ship` changes a row only once the test lets the server answer. */
function shipping(fields = {}, options = {}) {
  const app = setUp(options);
  const rows = ["a", "b"].map((id) => ({ id, status: "paid" }));
  const answers = { a: deferred(), b: deferred() };
  app.executor.exposeRecords(() => rows, { type: "order", fields: ({ status }) => ({ status }) });
  app.declare("ship", {
    kind: "write",
    forRecords: "order",
    outcome: async ({ args }) => {
      await answers[args.record].promise;
      rows.find(({ id }) => id === args.record).status = "shipped";
    },
    ...fields,
  });
  app.declare("first", { run: () => rows[0].status });
  return {
    ...app,
    answers,
    ship: (record) => app.executor.call("ship", { record }),
    read: (callOptions) => app.executor.call("read_page", { fields: ["status"] }, callOptions),
  };
}

const statuses = ({ data }) => data.rows.map(([, status]) => status).join();
const unknown = (what) => [
  `This read may not show an earlier write, whose outcome is still unknown: ${what}. Do not repeat that write because of this result.`,
];

test("reads wait for an earlier write, but not for a later one, which goes on meanwhile", async () => {
  const { executor, ship, read, answers } = shipping();
  void ship("a");
  const reads = [read(), executor.call("first")];
  void ship("b");
  await settle();
  expect(executor.calls().map(({ actor }) => actor.getSnapshot().value)).toEqual([
    { diff: "awaitingOutcome" },
    { run: "awaitingWrites" },
    { run: "awaitingWrites" },
    { diff: "awaitingOutcome" },
  ]);
  answers.a.resolve();
  const [page, first] = await Promise.all(reads);
  expect([statuses(page), first.data, page.warnings]).toEqual([
    "shipped,paid",
    "shipped",
    undefined,
  ]);
  expect(page.changed.observed).toBe(false);
});

test("a rejected write ends the wait, with no warning", async () => {
  const { ship, read, answers } = shipping();
  const [, page] = [ship("a"), read()];
  expect(await now(page)).toBe("pending");
  answers.a.reject(new Error("No"));
  expect([statuses(await page), (await page).warnings]).toEqual(["paid,paid", undefined]);
});

test("a read says that a write stayed unknown, and later reads say so for five minutes without waiting", async () => {
  const { ship, read, advance, states } = shipping({}, { timeouts: { outcome: 500 } });
  const [, page] = [ship("a"), read()];
  await advance(500);
  expect((await page).warnings).toEqual(unknown('"ship" on record "a"'));
  expect((await read()).warnings).toEqual(unknown('"ship" on record "a"'));
  expect(states().filter((state) => state === "queued")).toHaveLength(1);
  await advance(300_000);
  expect((await read()).warnings).toBeUndefined();
});

test("a late answer ends the warning", async () => {
  const { ship, read, advance, answers } = shipping({}, { timeouts: { outcome: 500 } });
  void ship("a");
  await advance(500);
  answers.a.resolve();
  await settle();
  expect((await read()).warnings).toBeUndefined();
});

test("a read waits for every row of a bulk call", async () => {
  const { executor, read, answers } = shipping({ many: true });
  const [, page] = [executor.call("ship", { records: ["a", "b"] }), read()];
  answers.a.resolve();
  expect(await now(page)).toBe("pending");
  answers.b.resolve();
  expect(statuses(await page)).toBe("shipped,shipped");
});

test("a read says that a row of a bulk call stayed unknown", async () => {
  const { executor, read, answers, advance } = shipping(
    { many: true },
    { timeouts: { outcome: 500 } },
  );
  const [, page] = [executor.call("ship", { records: ["a", "b"] }), read()];
  answers.a.resolve();
  await advance(500);
  expect([statuses(await page), (await page).warnings]).toEqual([
    "shipped,paid",
    unknown('"ship"'),
  ]);
});

test("a read says that a flow's step stayed unknown", async () => {
  const { executor, read, advance } = shipping({}, { timeouts: { outcome: 500 } });
  executor.register({
    id: "flow",
    desc: "flow",
    steps: [{ action: "ship", args: { record: "a" } }],
  });
  const [, page] = [executor.call("flow"), read()];
  await advance(500);
  expect((await page).warnings).toEqual(unknown('"ship" on record "a"'));
});

test("a flow's step waits for an earlier write, and not for its own flow", async () => {
  const { executor, ship, answers } = shipping();
  const result = (_, [step]) => step.data;
  executor.register({ id: "flow", desc: "flow", steps: [{ action: "first" }], result });
  const [, flow] = [ship("a"), executor.call("flow")];
  expect(await now(flow)).toBe("pending");
  answers.a.resolve();
  expect(await flow).toMatchObject({ ok: true, data: "shipped" });
});

test("a read does not wait for a handoff", async () => {
  const { executor, read, prompts } = shipping();
  prompts();
  executor.register({
    id: "sign",
    desc: "sign",
    handoff: "Sign",
    expect: { desc: "Signed", check: () => false },
  });
  const handoff = executor.call("sign");
  expect([(await read()).ok, await now(handoff)]).toEqual([true, "pending"]);
});

test("a later write may wait for read_page", async () => {
  const { executor, declare, ship, read, answers } = shipping();
  const [, page] = [ship("a"), read()];
  declare("copy", { kind: "write", run: async () => statuses(await page) });
  const copy = executor.call("copy");
  await settle();
  answers.a.resolve();
  expect((await copy).data).toBe("shipped,paid");
});

test("reads that have waited keep their order, and the app's own wait for the queue", async () => {
  const { executor, declare, ship, read, answers } = shipping();
  const busy = deferred();
  declare("busy", { kind: "write", run: () => busy.promise });
  const [, first, page] = [ship("a"), executor.call("first"), read(), executor.call("busy")];
  await settle();
  answers.a.resolve();
  expect([await now(first), await now(page)]).toEqual(["pending", "pending"]);
  busy.resolve();
  expect(await Promise.race([page, first])).toBe(await first);
});

test("a read that operates the page keeps its place", async () => {
  const { executor, declare, ship } = shipping();
  declare("open_tab", { expect: { desc: "It is open", check: () => true } });
  void ship("a");
  expect((await executor.call("open_tab")).ok).toBe(true);
});

test("a cancel ends the wait", async () => {
  const { ship, read } = shipping({ outcome: never });
  const stop = new AbortController();
  const [, page] = [ship("a"), read({ signal: stop.signal })];
  await settle();
  stop.abort();
  expect(await page).toMatchObject({ ran: false, error: { code: "CANCELLED" } });
});

test("nothing is read on a permission that was withdrawn during the wait", async () => {
  let verdict = "allow";
  const { executor, ship, read, answers } = shipping({}, { policy: () => verdict });
  const [, ...reads] = [ship("a"), read(), executor.call("first")];
  await settle();
  verdict = { deny: "Signed out" };
  answers.a.resolve();
  for (const receipt of await Promise.all(reads))
    expect(receipt).toMatchObject({ ran: false, error: { code: "PERMISSION_DENIED" } });
});

test("a read that needs approval asks once, after the wait", async () => {
  const { executor, declare, ship, answers, prompts } = shipping();
  const requests = prompts();
  declare("export", { confirm: "always" });
  const [, receipt] = [ship("a"), executor.call("export")];
  await settle();
  expect(requests).toHaveLength(0);
  answers.a.resolve();
  await settle();
  requests[0].approve();
  expect([(await receipt).ok, requests.length]).toEqual([true, 1]);
});
