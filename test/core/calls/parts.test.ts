import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { features } from "../../../src/core/features.ts";
import { parts as firstParts } from "../../../src/core/parts.ts";
import { deferred, never, settle, setUp } from "../../support/executor.ts";
import { cancelledBeforeRun, unavailable } from "../../support/receipts.ts";

vi.mock("../../../src/core/parts.ts", () => import("../../../src/core/parts.browser.ts"));
vi.mock("../../../src/core/features.ts", () => import("../../../src/core/features.browser.ts"));

const parts = { ...firstParts, ...features };

const params = z.object({ pin: z.number() });

/** For each part, an action that needs it, and the arguments to call it with. */
const NEEDS = [
  ["execution", "act", {}],
  ["flow", "job", {}],
  ["readPage", "read_page", {}],
  ["approval", "act", { confirm: "always" }],
  ["secrets", "act", { params, sensitive: ["pin"] }, { pin: 1234 }],
  ["undo", "act", { undo: { run() {} } }],
  ["many", "act", { forRecords: true, many: true }, { records: ["1"] }],
  ["resources", "act", { forRecords: "order" }, { record: "1" }],
];

beforeEach(async () => {
  // The first import is slow, and the simulated clock does not wait for it.
  for (const part of Object.values(parts)) await part.load();
});

describe.each(NEEDS)("the part %s", (name, id, fields, args) => {
  function app(download) {
    const made = setUp();
    const { module } = parts[name];
    parts[name].module = undefined;
    const load = vi.spyOn(parts[name], "load");
    load.mockImplementationOnce(() => download().then(() => (parts[name].module = module)));
    onTestFinished(() => load.mockRestore());
    made.executor.onConfirm((request) => request.approve());
    made.executor.register({ id: "job", desc: "job", steps: [{ action: "act" }] });
    made.executor.exposeRecords(() => [{ id: "1" }], { fields: () => ({}) });
    made.executor.exposeResource({
      type: "order",
      fields: () => ({}),
      get: async () => [{ id: "1" }],
    });
    const run = made.declare("act", fields);
    return { ...made, run, call: (options) => made.executor.call(id, args, options) };
  }

  test("is waited for", async () => {
    const download = deferred();
    const { call, run } = app(() => download.promise);
    const receipt = call();
    await settle();
    expect(run).not.toHaveBeenCalled();
    download.resolve();
    expect((await receipt).ok).toBe(true);
  });

  test("ends its call if it fails to load, runs nothing, and is tried again", async () => {
    const { call, run, errors } = app(() => Promise.reject(new Error("Offline")));
    expect(await call()).toMatchObject({
      ran: false,
      error: unavailable(id, "the code that it needs could not be loaded (Offline)").error,
    });
    expect([run.mock.calls, errors]).toEqual([[], ["Offline"]]);
    expect((await call()).ok).toBe(true);
  });

  test("ends its call at a deadline if it never arrives", async () => {
    const { call, run, executor } = app(never);
    const receipt = call();
    await settle();
    executor.calls()[0].actor.clock.increment(120_000);
    const code = name === "approval" ? "CONFIRMATION_TIMEOUT" : "ACTION_UNAVAILABLE";
    expect(await receipt).toMatchObject({ ran: false, error: { code } });
    expect(run).not.toHaveBeenCalled();
  });

  test("runs nothing if it arrives after a cancel", async () => {
    const [download, stop] = [deferred(), new AbortController()];
    const { call, run } = app(() => download.promise);
    const receipt = call({ signal: stop.signal });
    await settle();
    stop.abort();
    download.resolve();
    await settle();
    expect((await receipt).error).toEqual(cancelledBeforeRun(id).error);
    expect(run).not.toHaveBeenCalled();
  });
});

test("an action that went away during the download does not run", async () => {
  const { executor, declare } = setUp();
  const run = declare("act");
  parts.execution.module = undefined;
  executor.subscribe(({ call }) => call?.timeline.at(-1).state === "lookup" && run.unregister());
  expect((await executor.call("act")).error.code).toBe("ACTION_NOT_FOUND");
  expect(run).not.toHaveBeenCalled();
});
