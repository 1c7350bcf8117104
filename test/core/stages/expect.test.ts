import { createExecutor } from "surehand";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { never, settle, setUp, throwing } from "../../support/executor.js";
import {
  failedAfterRun,
  NO_RECORD_CHANGES,
  recordsChanged,
  succeeded,
} from "../../support/receipts.js";

const met = (rest) => succeeded("act", { expect: "Saved", ...rest });
const unmet = (why, rest) =>
  failedAfterRun(
    "act",
    "EXPECTATION_FAILED",
    `The action ran, but "Saved" was not seen to hold${why ? `: ${why}.` : ". The wait ended after 2000 ms."}`,
    rest,
  );

test("a check that stays false gets a message that says how long the call waited", async () => {
  const executor = createExecutor();
  const never = { desc: "Saved", check: () => false, timeout: 1 };
  executor.register({ id: "act", desc: "Act.", run() {}, expect: never });
  expect((await executor.call("act")).error.message).toContain("The wait ended after 1 ms.");
});

function start(check, { timeout, ...fields } = {}) {
  const app = setUp();
  app.declare("act", { expect: { desc: "Saved", check, timeout }, ...fields });
  return { ...app, call: app.executor.call("act") };
}

test.each([
  ["false", () => false, undefined],
  ["nothing", () => {}, undefined],
  ["a reason", () => "Still a draft", "Still a draft"],
  ["a reason, later", async () => "Still a draft", "Still a draft"],
  ["a truthy value", () => [], "`check` must return true, not merely a truthy value"],
  ["a throw", throwing("no form"), "`check` threw: no form"],
  ["a rejection", () => Promise.reject(new Error("offline")), "`check` threw: offline"],
  ["no answer", never, "the check did not return true within 2,000 ms"],
])("a check that gives %s fails at the deadline, and no sooner", async (_, check, why) => {
  const { call, advance, states } = start(check, { run: () => 7 });
  await advance(1_999);
  expect(states().at(-1)).toBe("awaitExpect");
  await advance(1);
  expect(await call).toEqual(unmet(why, { data: 7 }));
});

test.each([() => ({ fail: "Rejected" }), async () => ({ fail: "Rejected" })])(
  "{ fail } ends the wait at once (%#)",
  async (check) => {
    expect(await start(check).call).toEqual(unmet("Rejected"));
  },
);

test("an async check gets the arguments and the unconverted result", async () => {
  const check = async ({ args, data }) => args.n === 1 && data instanceof Set;
  const { call } = start(check, {
    params: z.object({ n: z.number().default(1) }),
    run: async () => new Set([1]),
  });
  expect(await call).toEqual(met({ data: [1] }));
});

test.each([
  ["notify", ({ executor }) => executor.notify()],
  ["the poll", ({ advance }) => advance(100)],
])("%s wakes a check, even one that threw before", async (_, wake) => {
  const check = vi.fn(throwing("not yet"));
  const app = start(check);
  await settle();
  check.mockImplementation(() => true);
  await wake(app);
  expect(await app.call).toEqual(met());
});

test.each([
  ["a synchronous yes counts", () => true, met()],
  ["an asynchronous yes is too late", async () => true, unmet("Not yet")],
])("at the deadline %s", async (_, last, receipt) => {
  const check = vi.fn(() => "Not yet");
  const { call, advance } = start(check, { timeout: 50 });
  await settle();
  check.mockImplementation(last);
  await advance(50);
  expect(await call).toEqual(receipt);
});

test("a check that wakes itself still meets its deadline", async () => {
  const { call, advance, executor } = start(() => (executor.notify(), false));
  await advance(2_000);
  expect(await call).toEqual(unmet());
});

test("a failed run is never checked", async () => {
  const check = vi.fn(() => true);
  expect(await start(check, { run: throwing("no") }).call).toEqual(
    failedAfterRun("act", "EXECUTION_FAILED", "The action threw: no."),
  );
  expect(check).not.toHaveBeenCalled();
});

test("an action that unregisters itself is still checked", async () => {
  const { executor, declare } = setUp();
  const run = declare("act", {
    run: () => run.unregister(),
    expect: { desc: "Saved", check: () => true },
  });
  expect(await executor.call("act")).toEqual(
    met({ changed: { observed: true, actions: { added: [], removed: ["act"] } } }),
  );
});

describe("record()", () => {
  const isGone = ({ record }) => !record("t1");
  const fields = ({ text }) => ({ text });
  const task = { id: "t1", text: "Milk" };

  test("gives the current fields of the record of that type", async () => {
    const { call, executor } = start(({ record }) => record(1, "b").text === "B");
    for (const type of ["a", "b"])
      executor.exposeRecords(() => [{ id: 1, text: type.toUpperCase() }], { type, fields });
    expect(await call).toEqual(met({ changed: { observed: false, records: NO_RECORD_CHANGES } }));
  });

  test.each([
    ["starts to load", [task], recordsChanged({ viewChanged: [{ from: "all", to: null }] })],
    ["never loaded", undefined, { observed: false, records: NO_RECORD_CHANGES }],
  ])("takes no record for deleted when its list %s", async (_, first, changed) => {
    let tasks = first;
    const { call, executor, advance } = start(isGone, { run: () => void (tasks = undefined) });
    executor.exposeRecords(() => tasks, { fields });
    await advance(2_000);
    expect(await call).toEqual(
      unmet('`check` threw: the record "t1" is being loaded', { changed }),
    );
  });

  test("sees a deletion while another list is loading", async () => {
    let tasks = [task];
    const { call, executor } = start(isGone, { run: () => void (tasks = []) });
    executor.exposeRecords(() => tasks, { fields });
    executor.exposeRecords(() => undefined, { fields });
    expect(await call).toEqual(met({ changed: recordsChanged({ removed: [{ id: "t1" }] }) }));
  });
});
