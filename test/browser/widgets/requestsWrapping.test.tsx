import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { openApp, PATIENCE } from "./requests/app.tsx";
import { byHand, patch } from "./requests/byHand.ts";
import { CLIENTS } from "./requests/clients.ts";
import { send } from "./requests/server.ts";

// Watching requests must leave no trace on the page.

const SAVE = "PATCH /tasks/1";
const REFUSED = { error: { code: "OUTCOME_FAILED" } };

const network = () => ({
  fetch: window.fetch,
  XMLHttpRequest,
  ...Object.getOwnPropertyDescriptors(XMLHttpRequest.prototype),
});
const OWN = network();

afterEach(() => {
  window.fetch = OWN.fetch;
  vi.restoreAllMocks();
});

test.each([
  ["fetch", "accept"],
  ["fetch", 422],
  ["fetch", "drop"],
  ["axios", "accept"],
])("the page has its own functions back after %s got the answer %s", async (client, answer) => {
  const { finish } = await openApp(CLIENTS[client], { [SAVE]: [answer] });
  expect(network()).toEqual(OWN);
  await finish();
  expect(network()).toEqual(OWN);
});

test.each([
  ["is cancelled", (_, stop) => stop.abort()],
  ["loses its executor", (executor) => executor.dispose()],
  ["passes its deadline", () => {}],
])("the page has its own functions back after a waiting call %s", async (_, end) => {
  const options = { timeouts: { outcome: 300 } };
  const { executor, server } = await openApp(CLIENTS.fetch, { [SAVE]: ["hang"] }, options);
  const stop = new AbortController();
  const receipt = executor.call("finish", { record: "1" }, { signal: stop.signal });
  await expect.poll(server.received, PATIENCE).toContain(SAVE);
  end(executor, stop);
  expect(await receipt).toMatchObject({ ok: false, ran: true });
  expect(network()).toEqual(OWN);
});

test.each([
  ["a read", "read", {}],
  ["a write with `requests: false`", "write", { requests: false }],
])("nothing is wrapped during %s", async (_, kind, options) => {
  const { executor } = await openApp(CLIENTS.fetch, {}, options);
  let during;
  executor.register({ id: "look", desc: "Look.", kind, run: () => void (during = network()) });
  await executor.call("look");
  expect(during).toEqual(OWN);
});

/** Wraps `fetch` as a tracing library does, and lists the methods of the requests that pass. */
function trace() {
  const inner = window.fetch;
  const methods = [];
  const wrapper = async (url, init) => {
    methods.push(init?.method);
    return inner(url, init);
  };
  window.fetch = wrapper;
  return { methods, wrapper, remove: () => void (window.fetch = inner) };
}

describe("another library that wraps fetch", () => {
  test.each(["before", "during", "after"])(
    "%s a call keeps its wrapper, sees each request once, and hides no refusal",
    async (when) => {
      let tracer;
      function startAt(now) {
        if (now === when) tracer ??= trace();
      }
      const client = byHand((...args) => {
        const saved = patch(...args);
        startAt("during");
        return saved;
      });
      const { finish } = await openApp(client, { [SAVE]: [422, 422, "accept"] });
      startAt("before");
      expect(await finish()).toMatchObject(REFUSED);
      startAt("after");
      expect(await finish()).toMatchObject(REFUSED);
      expect(await finish()).toMatchObject({ ok: true, outcome: "confirmed" });
      expect(window.fetch).toBe(tracer.wrapper);
      expect(tracer.methods).toEqual(Array(when === "before" ? 3 : 2).fill("PATCH"));
    },
  );

  test("and removes its wrapper during a call does not get it back", async () => {
    const client = byHand((...args) => patch(...args).finally(tracer.remove));
    const { finish } = await openApp(client);
    const tracer = trace();
    expect(await finish()).toMatchObject({ ok: true });
    expect(window.fetch).toBe(OWN.fetch);
  });
});

test("a request reaches fetch as the app made it, and no body is read", async () => {
  const readers = ["arrayBuffer", "blob", "clone", "formData", "json", "text"];
  let request;
  let response;
  const { finish, server } = await openApp(
    byHand(async (url) => {
      request = new Request(`${url}/tasks/1`, { method: "PATCH", body: '{"done":true}' });
      response = await fetch(request);
      if (!response.ok) throw new Error("Refused");
    }),
    { [SAVE]: [422, "accept"] },
  );
  const inner = vi.spyOn(window, "fetch");
  const reads = [Request, Response].flatMap(({ prototype }) =>
    readers.map((name) => vi.spyOn(prototype, name)),
  );
  for (const ok of [false, true]) {
    expect(await finish()).toMatchObject(ok ? { outcome: "confirmed" } : REFUSED);
    expect(inner.mock.lastCall[0]).toBe(request);
    expect(await inner.mock.results.at(-1).value).toBe(response);
    expect([response.bodyUsed, response.body.locked]).toEqual([false, false]);
  }
  expect(reads.flatMap((read) => read.mock.calls)).toEqual([]);
  expect(await server.done()).toEqual(["1"]);
});

test("the body of an XMLHttpRequest's answer is not read", async () => {
  const save = (url) =>
    new Promise((_, onload) => {
      const request = Object.assign(new XMLHttpRequest(), { onload });
      request.open("patch", new URL(`${url}/tasks/1`, location.href));
      request.send("{}");
    });
  const { finish } = await openApp(byHand(save), { [SAVE]: [422] });
  const reads = ["response", "responseText"].map((name) =>
    vi.spyOn(XMLHttpRequest.prototype, name, "get"),
  );
  expect(await finish()).toMatchObject(REFUSED);
  expect(reads.flatMap((read) => read.mock.calls)).toEqual([]);
});

test.each([
  ["leaves unhandled is reported once", (reply) => reply, 1],
  ["handles is not reported", (reply) => reply.catch(() => {}), 0],
])("a rejection of fetch that the app %s", async (_, handle, count) => {
  const reasons = [];
  const note = (event) => {
    event.preventDefault();
    reasons.push(event.reason);
  };
  addEventListener("unhandledrejection", note);
  onTestFinished(() => removeEventListener("unhandledrejection", note));
  const client = byHand((url) => void handle(send("PATCH", `${url}/tasks/1`, { done: true })));
  const { finish } = await openApp(client, { [SAVE]: ["drop"] });
  await finish();
  // Rejections are reported in order, so this one comes last.
  void Promise.reject("last");
  await expect
    .poll(() => reasons, PATIENCE)
    .toEqual([...Array(count).fill(expect.any(TypeError)), "last"]);
});
