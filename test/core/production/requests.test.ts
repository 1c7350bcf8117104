// @vitest-environment jsdom
import { createTestAgent } from "surehand/testing";
import { afterEach, describe, expect, test, vi } from "vitest";
import { withFetch } from "../../support/optimistic.ts";

afterEach(() => vi.unstubAllGlobals());

/** As axios does, it passes the request through a chain of promises. */
async function throughPromises(path) {
  for (let hop = 0; hop < 20; hop++) await Promise.resolve();
  return fetch(path, { method: "POST" });
}

describe.each([
  ["at once", (path) => fetch(path, { method: "POST" })],
  ["through promises", throughPromises],
])("with requests that are posted %s", (_, post) => {
  const WAYS = {
    queued: ({ win }) => Promise.all([win("1"), win("2")]),
    "one after the other": async ({ win }) => [await win("1"), await win("2")],
    "steps of a flow": async ({ executor }) => {
      const steps = ["1", "2"].map((record) => ({ action: "win", args: { record } }));
      executor.register({ id: "both", desc: "Win both.", steps });
      return [await executor.call("both")];
    },
  };

  /** Only the second deal is saved. Returns the calls' error codes. */
  async function play(way, statuses) {
    const app = withFetch("on the page", { onAudit: () => post("/api/audit") });
    app.optimistic((record) => record === "2" && post("/api/save"));
    const receipts = WAYS[way](app);
    for (let round = 0; round < 30; round++) {
      await app.advance(100);
      for (const { url, answer } of app.requests) answer(statuses[url]);
    }
    const entries = app.requests.filter(({ url }) => url === "/api/audit");
    expect(entries).toHaveLength(app.executor.calls().length);
    return (await receipts).map(({ error }) => error?.code);
  }

  test.each(Object.keys(WAYS))("a refused audit request fails no call: %s", async (way) => {
    const codes = await play(way, { "/api/audit": 403, "/api/save": 200 });
    expect(codes.filter(Boolean)).toEqual([]);
  });

  test.each(Object.keys(WAYS))("a refused save is not taken for the log's: %s", async (way) => {
    const codes = await play(way, { "/api/audit": 200, "/api/save": 403 });
    expect(codes.at(-1)).toMatch(/OUTCOME_FAILED|STEP_FAILED/);
  });
});

test("the refusal of an exporter's spans fails no call", async () => {
  const { optimistic, win, send, requests, advance } = withFetch();
  optimistic(() => send("POST", "/otel/v1/traces"));
  const receipt = win();
  await advance(100);
  requests[0].answer(403);
  await advance(2_000);
  expect((await receipt).ok).toBe(true);
});

test("in a page, the test agent gives a call's entry time to arrive", async () => {
  const onAudit = vi.fn();
  await createTestAgent({ onAudit }).call("read_page");
  expect(onAudit).toHaveBeenCalledOnce();
});
