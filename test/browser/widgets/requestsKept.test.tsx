import createClient from "openapi-fetch";
import { describe, expect, test } from "vitest";
import { page } from "vitest/browser";
import { openApp, PATIENCE } from "./requests/app.tsx";
import { byHand } from "./requests/byHand.ts";

// These clients keep `fetch` from before any call, so no wrapper sees their requests. None rolls back.

const SAVE = "PATCH /tasks/1";
const api = createClient({ baseUrl: location.origin });
const kept = window.fetch;

const openApi = (url, id, done) => api.PATCH(`${url}/tasks/${id}?token=abc`, { body: { done } });
async function plain(url, id, done) {
  const body = JSON.stringify({ done });
  return (await kept(`${url}/tasks/${id}?token=abc`, { method: "PATCH", body })).json();
}

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const timeouts = { expect: 200 };

/** The last word on a call, once a late result has had its time. */
async function lastWord({ lateOf }, receipt) {
  await pause(600);
  return lateOf(receipt) ?? receipt;
}

test("a run that returns the refusal of openapi-fetch fails", async () => {
  const { executor, server } = await openApp(byHand(openApi), { [SAVE]: [409] });
  executor.register({ id: "save", desc: "Save.", run: () => openApi(server.path, "1", true) });
  const message = expect.stringContaining("409");
  expect((await executor.call("save")).error).toEqual({ code: "OUTCOME_FAILED", message });
});

// WebKit reports no status.
const hasStatus = "responseStatus" in PerformanceResourceTiming.prototype;

describe.runIf(hasStatus).each([
  ["openapi-fetch", openApi],
  ["a kept fetch", plain],
])("a refusal through %s", (_, save) => {
  test.each([
    ["a function", 422],
    ["a function", 500],
    ["a function with no check", 403],
    ["a function that waits", 500],
    ["an element", 422],
    ["a form", 422],
    ["a flow", 422],
  ])("is the last word on %s (%i)", async (kind, status) => {
    const { finish, lateOf, done } = await openApp(
      byHand(save),
      { [SAVE]: [status] },
      { timeouts },
    );
    const receipt = await finish(kind);
    const message = () => (lateOf(receipt) ?? receipt.error)?.message ?? "";
    await expect.poll(message, PATIENCE).toContain(`/tasks/1 was answered with status ${status}`);
    await pause(300);
    expect([(lateOf(receipt) ?? receipt).ok, done()]).toEqual([false, ["1"]]);
    expect(message()).not.toContain("token");
  });

  test("fails only its own row of a bulk call", async () => {
    const { executor } = await openApp(byHand(save), { "PATCH /tasks/2": [422] });
    executor.onConfirm((request) => request.approve());
    await executor.call("finish_many", { records: ["1", "2", "3"] });
    await expect
      .poll(() => executor.calls()[0].rows, PATIENCE)
      .toMatchObject({ ok: 2, failed: 1, list: [{ id: "2" }] });
  });
});

describe("a success stands", () => {
  const again = async (...args) => (await openApi(...args)).error && openApi(...args);

  test.each([
    ["when the save is accepted", openApi, ["accept"]],
    ["when the save is sent again after a 401", again, [401, "accept"]],
  ])("%s", async (_, save, answers) => {
    const app = await openApp(byHand(save), { [SAVE]: answers });
    const receipt = await app.finish();
    await expect.poll(app.server.done, PATIENCE).toEqual(["1"]);
    expect(await lastWord(app, receipt)).toBe(receipt);
    expect(receipt.ok).toBe(true);
  });

  test("when a read fails beside an action that changes no record", async () => {
    const app = await openApp(byHand(openApi), { "GET /events": [500] }, { timeouts });
    let tab = "tasks";
    app.executor.exposeState("tab", () => tab);
    const run = () => void ((tab = "events"), api.GET(`${app.server.path}/events`));
    app.executor.register({ id: "show", desc: "Show the events.", run });
    expect(await lastWord(app, await app.executor.call("show"))).toMatchObject({ ok: true });
  });

  test("when a read that the wrapper has seen fails beside the save", async () => {
    const save = (url, ...rest) => [
      fetch(`${url}/events`).then((it) => it.text()),
      openApi(url, ...rest),
    ];
    const app = await openApp(byHand(save), { "GET /events": [422] }, { timeouts });
    expect(await lastWord(app, await app.finish())).toMatchObject({ ok: true });
  });

  test("when the person's own save is refused during the run", async () => {
    const app = await openApp(byHand(openApi), { "PATCH /tasks/2": [422] });
    const { promise, resolve } = Promise.withResolvers();
    app.executor.register({ id: "slow", desc: "Take a while.", run: () => promise });
    const receipt = app.executor.call("slow");
    await page.getByRole("checkbox", { name: "Task 2" }).click();
    await pause(200);
    resolve();
    expect(await lastWord(app, await receipt)).toMatchObject({ ok: true });
  });
});
