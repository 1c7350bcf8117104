// @vitest-environment jsdom
import { createExecutor } from "surehand";
import { describe, expect, test, vi } from "vitest";
import { failure } from "../../support/crm.ts";
import { settle, throwing } from "../../support/executor.ts";
import { withFetch } from "../../support/optimistic.ts";

const sets = () => ({ stage: "won" });

/** Calls an action that sends `method url` unawaited, and answers with `status`. */
async function answered(method, url, status, { options, init } = {}) {
  const app = withFetch(undefined, options);
  app.optimistic(() => app.send(method, url, init));
  const receipt = app.win();
  await settle();
  if (status === "dropped") app.requests[0].drop();
  else app.requests[0].answer(status);
  await app.advance(2_200);
  return receipt;
}

test("an accepted request confirms the call", async () => {
  const receipt = await answered("PATCH", "/deals/1", 204);
  expect(receipt).toMatchObject({ ok: true, outcome: "confirmed" });
  expect(receipt.changed.records.updated).toHaveLength(1);
});

test("a refusal names the method, the path without its query, and the status", async () => {
  const receipt = await answered("put", "/deals/1?token=abc", 403);
  expect(receipt).toMatchObject(
    failure("OUTCOME_FAILED", "PUT /deals/1 was answered with status 403."),
  );
  expect(JSON.stringify(receipt)).not.toContain("abc");
});

test.each([
  [409, "would be refused again"],
  [429, "a second try could work"],
  [503, "a second try could work"],
])("after status %i the advice is that %s", async (status, advice) => {
  expect(await answered("POST", "/deals", status)).toMatchObject(failure("OUTCOME_FAILED", advice));
});

test.each([
  ["POST", "/deals"],
  ["POST", "http://localhost:9/deals"],
  ["PATCH", "http://other.test/deals/1"],
  ["POST", "http://other.test/deals/1/pay"],
])("a %s to %s that is cut off has an unknown outcome", async (method, url) => {
  expect(await answered(method, url, "dropped")).toMatchObject(
    failure("OUTCOME_UNKNOWN", "was cut off"),
  );
});

test.each([
  ["a read", "GET", "/deals", 500],
  ["a keepalive request", "POST", "/deals", 500, { init: { keepalive: true } }],
  ["a no-cors request", "POST", "/deals", 500, { init: { mode: "no-cors" } }],
  ["a blocked post to another site", "POST", "http://other.test/e", "dropped"],
  ["a post to a collector", "POST", "/api/analytics/events", 500],
  [
    "a request that the app excludes",
    "POST",
    "/log",
    500,
    { options: { requests: ({ url }) => !url.endsWith("/log") } },
  ],
  [
    "any request with `requests: false`",
    "PATCH",
    "/deals/1",
    500,
    { options: { requests: false } },
  ],
])("%s decides nothing", async (_, ...request) => {
  const receipt = await answered(...request);
  expect(receipt.ok).toBe(true);
  expect(receipt.outcome).toBeUndefined();
});

test.each(["/parcels/7/track", "/api/analytics/reports", "/api/tracks", "/api/vitals"])(
  "a post to %s is a save",
  async (url) => {
    expect(await answered("POST", url, 500)).toMatchObject({ ok: false });
  },
);

test.each([
  ["/events", "may have had nothing to do with it"],
  ["/deals/1", "its change was rejected"],
])(
  "a refused post to %s, whose change the page keeps, says no more than is known",
  async (url, text) => {
    expect(await answered("POST", url, 500)).toMatchObject(failure("OUTCOME_FAILED", text));
  },
);

test("the deletion of a row that the server no longer has is no refusal", async () => {
  expect(await answered("DELETE", "/deals/1", 404)).toMatchObject({ ok: true });
});

test("`requests` is a function or false", () => {
  expect(() => createExecutor({ requests: true })).toThrow(
    "`requests` must be a function, or false.",
  );
});

test("a blocked post counts once the page takes the change back", async () => {
  const { optimistic, send, win, requests, advance } = withFetch();
  optimistic((_, rollBack) => send("POST", "http://other.test/deals").catch(rollBack));
  const receipt = win();
  await settle();
  requests[0].drop();
  await advance(100);
  expect(await receipt).toMatchObject(failure("OUTCOME_UNKNOWN", "POST /deals"));
});

test("the queue is free during the wait, and each call gets its own answer", async () => {
  const { optimistic, send, win, requests, advance } = withFetch();
  optimistic(() => send("POST", "/save"));
  const receipts = [win("1"), win("2")];
  await settle();
  requests[0].answer(500);
  await settle();
  receipts.push(win("3"));
  await settle();
  for (const request of requests.slice(1)) request.answer(200);
  await advance(2_200);
  expect((await Promise.all(receipts)).map(({ ok }) => ok)).toEqual([false, true, true]);
});

test.each([
  [200, true],
  [500, false],
])(
  "status %i after the deadline is a late result, and the page has its fetch back meanwhile",
  async (status, ok) => {
    const { optimistic, send, win, requests, advance, late, fetch } = withFetch();
    optimistic(() => send("PATCH", "/deals/1"));
    const receipt = win();
    await advance(29_000);
    expect(globalThis.fetch).not.toBe(fetch);
    await advance(1_000);
    expect(await receipt).toMatchObject(failure("OUTCOME_UNKNOWN", "30000 ms"));
    expect(globalThis.fetch).toBe(fetch);
    requests[0].answer(status);
    await advance(2_200);
    expect(late().ok).toBe(ok);
  },
);

describe("after a refusal, the app's next request", () => {
  test.each([
    ["is the same one", 401, ["POST", "/deals", { body: "ab" }], true],
    ["updates the row that could not be created", 409, ["PUT", "/deals/1"], true],
    ["has another body", 500, ["POST", "/deals", { body: "a query" }], false],
    ["reports the error", 500, ["POST", "/errors", { body: "ab" }], false],
    ["cleans up", 409, ["DELETE", "/deals/1"], false],
  ])("%s", async (_, status, next, ok) => {
    const { optimistic, send, win, requests, advance } = withFetch();
    optimistic(() => send("POST", "/deals", { body: "ab" }));
    const receipt = win();
    await settle();
    requests[0].answer(status);
    await advance(1_000);
    void send(...next);
    requests[1].answer(200);
    await advance(1_200);
    expect((await receipt).ok).toBe(ok);
  });
});

test("a request that follows an accepted one is waited for too", async () => {
  const { optimistic, send, win, requests, advance } = withFetch();
  optimistic(() => send("POST", "/token").then(() => send("PATCH", "/deals/1")));
  const receipt = win();
  await settle();
  requests[0].answer(200);
  await advance(500);
  requests[1].answer(422);
  await advance(100);
  expect(await receipt).toMatchObject(failure("OUTCOME_FAILED", "PATCH /deals/1"));
});

test("a read that follows the answer and hangs delays the call, and decides nothing", async () => {
  const { optimistic, send, win, requests, advance } = withFetch();
  optimistic(() => send("PATCH", "/deals/1").then(() => send("GET", "/updates")));
  const receipt = win();
  await settle();
  requests[0].answer(200);
  await advance(2_100);
  expect(await receipt).toMatchObject({ ok: true, outcome: "confirmed" });
});

test("a page that changes only after a slow answer is checked then", async () => {
  const { optimistic, send, win, requests, advance, api } = withFetch();
  const run = () => void send("PATCH", "/deals/1").then(() => api.update("1", sets()));
  optimistic(undefined, { sets, run });
  const receipt = win();
  await advance(5_000);
  requests[0].answer(200);
  await advance(100);
  expect(await receipt).toMatchObject({ ok: true, outcome: "confirmed" });
  expect((await receipt).changed.records.updated).toHaveLength(1);
});

test("a row that appears only with the answer is in the receipt", async () => {
  const { write, send, executor, requests, advance, api } = withFetch();
  write("add", { run: () => void send("POST", "/deals").then(() => api.create({ name: "New" })) });
  const receipt = executor.call("add");
  await settle();
  requests[0].answer(201);
  await advance(100);
  expect((await receipt).changed.records.added).toMatchObject([{ label: "New" }]);
});

test.each([[{}], [{ sets }]])(
  "an accepted request whose change the page takes back is no success (%#)",
  async (declared) => {
    const { optimistic, send, win, requests, advance } = withFetch();
    optimistic((_, rollBack) => send("POST", "/graphql").then(rollBack), declared);
    const receipt = win();
    await settle();
    requests[0].answer(200);
    await advance(2_200);
    expect(await receipt).toMatchObject({ ok: false, changed: { observed: false } });
  },
);

test("a failed request that run waited for is the app's to handle, and the receipt mentions it", async () => {
  const { optimistic, send, win, requests, api, advance } = withFetch();
  optimistic(undefined, { run: () => send("POST", "/draft").then(() => api.update("1", sets())) });
  const receipt = win();
  await settle();
  requests[0].answer(500);
  await advance(100);
  expect(await receipt).toMatchObject({
    ok: true,
    warnings: [expect.stringContaining("POST /draft")],
  });
});

test.each([
  ["names the record", ["PATCH", "/deals/1"], "/api/events", true],
  ["is no post", ["PUT", "/settings"], "/api/events", true],
  ["is on the page's own site", ["POST", "/save"], "http://other.test/v1/t", true],
  ["looks no different", ["POST", "/save"], "/notify", false],
  ["names the record, as the post does", ["PATCH", "/deals/1"], "/deals/1/invoice", false],
])("a refused post beside an accepted request that %s", async (_, save, url, ok) => {
  const { optimistic, send, win, requests, advance } = withFetch();
  optimistic(() => [send(...save), send("POST", url)]);
  const receipt = win();
  await settle();
  requests[1].answer(500);
  requests[0].answer(200);
  await advance(2_200);
  expect((await receipt).ok).toBe(ok);
  expect(JSON.stringify(await receipt)).toContain("status 500");
});

test("a post to another site is waited for, although the page's own site has accepted one", async () => {
  const { optimistic, send, win, requests, advance } = withFetch();
  optimistic(() => [send("POST", "/api/events"), send("POST", "http://other.test/graphql")]);
  const receipt = win();
  await settle();
  requests[0].answer(200);
  await advance(30_100);
  expect(await receipt).toMatchObject(failure("OUTCOME_UNKNOWN", "not confirmed"));
});

test("a 401 after the deadline leaves the outcome unknown, since the app may send the request again", async () => {
  const { optimistic, send, win, requests, advance, late } = withFetch();
  optimistic(() => send("PATCH", "/deals/1"));
  void win();
  await advance(30_100);
  requests[0].answer(401);
  await advance(5_000);
  expect(late()).toBeUndefined();
});

test("a call that failed while its request was pending is not repeated unasked", async () => {
  const { optimistic, send, win } = withFetch();
  optimistic(() => send("PATCH", "/deals/1"), {
    expect: { desc: "Won", check: () => ({ fail: "no" }) },
  });
  expect(await win()).toMatchObject(failure("EXPECTATION_FAILED", "no"));
  expect(await win()).toMatchObject(failure("PERMISSION_DENIED", "may have taken effect", false));
});

test("an optimistic value that shows only after the page has settled can be taken back too", async () => {
  const { optimistic, send, win, requests, advance, api } = withFetch();
  optimistic(undefined, {
    run: () => void send("POST", "/graphql").then(() => api.update("1", { stage: "open" })),
  });
  const receipt = win();
  await settle();
  api.update("1", sets());
  requests[0].answer(200);
  await advance(2_200);
  expect(await receipt).toMatchObject(failure("EXPECTATION_FAILED", "taken the change back"));
});

test.each([
  ["is refused", (request) => request.answer(402), "OUTCOME_FAILED", true],
  ["loses its reply", (request) => request.drop(), "OUTCOME_UNKNOWN", false],
])(
  "a run that catches the error of its only request, which %s, and changes nothing",
  async (_, end, code, mayRepeat) => {
    const { write, send, executor, requests, advance } = withFetch();
    write("pay", {
      run: () =>
        send("POST", "/pay").then(
          ({ ok }) => (ok ? "Paid" : undefined),
          () => {},
        ),
    });
    const receipt = executor.call("pay");
    await settle();
    end(requests[0]);
    await advance(100);
    expect(await receipt).toMatchObject(failure(code, "POST /pay"));
    void executor.call("pay");
    await settle();
    expect(requests.length === 2).toBe(mayRepeat);
  },
);

test.each([
  ["never looks at", () => {}, false],
  ["deals with", (response) => response.ok, true],
])("a run that awaits its save and %s the refusal", async (_, then, ok) => {
  const { optimistic, send, win, requests, advance, api } = withFetch();
  optimistic(undefined, {
    sets,
    run: async () => (api.update("1", sets()), then(await send("PATCH", "/deals/1"))),
  });
  const receipt = win();
  await settle();
  requests[0].answer(422);
  await advance(100);
  expect((await receipt).ok).toBe(ok);
});

test("a new row that gets the server's id is listed once, under that id", async () => {
  const { create, send, executor, requests, advance, api } = withFetch();
  create({
    run(values) {
      const { id } = api.create({ ...values, id: "tmp" });
      void send("POST", "/deals").then(() => (api.remove(id), api.create({ ...values, id: "9" })));
      return { id };
    },
  });
  const receipt = executor.call("create", { name: "New" });
  await settle();
  requests[0].answer(201);
  await advance(100);
  expect(await receipt).toMatchObject({
    changed: { records: { added: [{ id: "9" }] } },
    warnings: [expect.stringContaining('"9"')],
  });
});

test("an accepted request does not confirm a row action whose row never changed", async () => {
  const { optimistic, send, win, requests, advance } = withFetch();
  optimistic(undefined, { run: () => void send("POST", "/graphql") });
  const receipt = win();
  await settle();
  requests[0].answer(200);
  await advance(100);
  expect((await receipt).outcome).toBeUndefined();
  expect((await receipt).warnings).toEqual([expect.stringContaining("unconfirmed")]);
});

test("a row that goes out of view after its save fails the check, with no late result", async () => {
  const { write, send, executor, requests, advance } = withFetch();
  let tasks = [{ id: "1", done: false }];
  executor.exposeRecords(() => tasks, { type: "task", fields: ({ done }) => ({ done }) });
  const run = () => void send("POST", "/tasks/1").then(() => (tasks = undefined));
  write("finish", { forRecords: "task", sets: () => ({ done: true }), run });
  const receipt = executor.call("finish", { record: "1" });
  await settle();
  requests[0].answer(200);
  await advance(2_100);
  expect((await receipt).error.code).toBe("EXPECTATION_FAILED");
  await advance(5_000);
  expect(executor.calls()[0].late).toBeUndefined();
});

test.each([
  ["at once, beside a post", "POST", undefined, "EXECUTION_FAILED"],
  ["after its own promises, beside a post", "POST", async () => {}, "EXECUTION_FAILED"],
  [
    "on the answer to a read, beside a post",
    "POST",
    (send) => send("GET", "/stock"),
    "EXECUTION_FAILED",
  ],
  ["at once, beside a save", "PUT", undefined, "OUTCOME_UNKNOWN"],
  ["after it has waited for a post", "POST", settle, "OUTCOME_UNKNOWN"],
])("a run that throws %s that is still open", async (_, method, wait, code) => {
  const { write, send, executor, requests, advance } = withFetch();
  const refuse = throwing("There are too few in stock");
  write("order", {
    run: () => (void send(method, "/events"), wait?.(send).then(refuse) ?? refuse()),
  });
  const receipt = executor.call("order");
  await settle();
  requests[1]?.answer(200);
  await advance(100);
  expect(await receipt).toMatchObject(failure(code, "too few"));
  const sent = requests.length;
  void executor.call("order");
  await settle();
  expect(requests.length > sent).toBe(code === "EXECUTION_FAILED");
});

test.each([502, 504])("a proxy's status %i leaves the outcome unknown", async (status) => {
  expect(await answered("PATCH", "/deals/1", status)).toMatchObject(
    failure("OUTCOME_UNKNOWN", `status ${status}`),
  );
});

test.each([
  ["last", [], true],
  ["first", [{ action: "read_page" }], false],
])("a flow hears that its %s step was accepted after the deadline", async (_, rest, ok) => {
  const { optimistic, send, executor, requests, advance, late } = withFetch();
  optimistic(() => send("PATCH", "/deals/1"));
  executor.register({
    id: "flow",
    desc: "flow",
    steps: [{ action: "win", args: { record: "1" } }, ...rest],
  });
  void executor.call("flow");
  await advance(30_100);
  requests[0].answer(200);
  await advance(200);
  expect(late()).toEqual({
    ok,
    message: expect.stringContaining('Step "win": The change was confirmed'),
  });
});

test("a client that resolves with an error after a refusal fails the call", async () => {
  const { optimistic, send, win, requests } = withFetch();
  optimistic(undefined, {
    run: () => send("PATCH", "/deals/1").then(({ status }) => ({ error: { status } })),
  });
  const receipt = win();
  await settle();
  requests[0].answer(500);
  expect(await receipt).toMatchObject(failure("OUTCOME_FAILED", "PATCH /deals/1"));
});

test("a declared outcome counts for more than a request", async () => {
  const { optimistic, send, win, fetch } = withFetch();
  const seen = vi.fn(() => send("POST", "/hangs") && globalThis.fetch);
  optimistic(seen, { outcome: async () => {} });
  expect(await win()).toMatchObject({ ok: true, outcome: "confirmed" });
  expect(seen).toHaveReturnedWith(fetch);
});

describe("the server's own row counts for more than a request that", () => {
  const endings = [
    ["is refused", (request) => request.answer(500), "OUTCOME_FAILED"],
    ["is cut off", (request) => request.drop(), "OUTCOME_UNKNOWN"],
    ["hangs", () => {}, "OUTCOME_UNKNOWN"],
  ];

  test.each(endings)("%s", async (_, end, code) => {
    const { optimistic, send, win, requests, advance, api } = withFetch("on a server");
    optimistic(undefined, { sets, run: () => void send("PATCH", "/deals").catch(() => {}) });
    const receipts = [win("1"), win("2")];
    await settle();
    api.update("1", sets());
    requests.forEach(end);
    await advance(30_000);
    expect(await Promise.all(receipts)).toMatchObject([{ ok: true }, { error: { code } }]);
  });
});

test("each of many rows has its own request", async () => {
  const { optimistic, send, executor, requests, advance } = withFetch();
  optimistic((id) => send("PATCH", `/deals/${id}`), { many: true });
  const receipt = executor.call("win", { records: ["1", "2", "3"] });
  await advance(100);
  [200, 422, 200].forEach((status, index) => requests[index].answer(status));
  await advance(100);
  expect((await receipt).rows).toMatchObject({
    ok: 2,
    failed: [{ id: "2", code: "OUTCOME_FAILED" }],
  });
});

test("a request that a client sends after a chain of promises is seen without React", async () => {
  const { optimistic, send, win, requests, advance } = withFetch();
  optimistic(async () => {
    for (let hop = 0; hop < 40; hop++) await Promise.resolve();
    await send("PATCH", "/deals/1");
  });
  const receipt = win();
  await settle();
  requests[0].answer(400);
  await advance(100);
  expect((await receipt).ok).toBe(false);
});
