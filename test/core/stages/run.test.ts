import { expect, test } from "vitest";
import { deferred, never, settle, setUp, throwing } from "../../support/executor.js";
import { failedAfterRun, row, succeeded, unavailable } from "../../support/receipts.js";

const LOCKED = "An earlier run has not finished, and its outcome is unknown";
const timedOut = (action, ms) =>
  failedAfterRun(action, "EXECUTION_TIMEOUT", `The action did not finish within ${ms} ms.`);
const circular = {};
circular.self = circular;

test.each([
  [new Error("disk full"), "disk full"],
  ["plain text", "plain text"],
  [undefined, "undefined"],
  [{ reason: 500 }, '{"reason":500}'],
  [circular, "a value that cannot be shown"],
  [{ toJSON() {} }, "a value that cannot be shown"],
  ["x".repeat(1e6), `${"x".repeat(999)}…`],
])("whatever a run rejects with is named in a bounded message (%#)", async (thrown, cause) => {
  const { executor, declare } = setUp();
  declare("act", { run: () => Promise.reject(thrown) });
  expect(await executor.call("act")).toEqual(
    failedAfterRun("act", "EXECUTION_FAILED", `The action threw: ${cause}.`),
  );
});

test("a run that throws halfway still reports what changed", async () => {
  const { executor, declare } = setUp();
  let step = 0;
  executor.exposeState("step", () => step);
  declare("act", { run: () => (step++, throwing("halfway")()) });
  const changed = { observed: true, state: [{ key: "step", from: 0, to: 1 }] };
  expect(await executor.call("act")).toEqual(
    failedAfterRun("act", "EXECUTION_FAILED", "The action threw: halfway.", { changed }),
  );
});

test.each([
  [undefined, 30_000],
  [300, 300],
])("with timeout %s, a run that ignores its signal ends after %i ms", async (timeout, ms) => {
  const { executor, declare, advance } = setUp();
  const run = declare("hang", { run: never, timeout });
  declare("next");
  const calls = Promise.all([executor.call("hang"), executor.call("next")]);
  await advance(ms - 1);
  const [, { signal }] = run.mock.calls[0];
  expect(signal.aborted).toBe(false);
  await advance(1);
  expect(await calls).toEqual([timedOut("hang", ms), succeeded("next")]);
  expect(signal.aborted).toBe(true);
});

test.each(["resolve", "reject"])(
  "a timed-out write is locked on its row until its promise does %s, and other rows are not",
  async (end) => {
    const { executor, declare, advance } = setUp({ timeouts: { run: 100 } });
    const request = deferred();
    declare("pay", { record: "a", kind: "write" }).mockReturnValueOnce(request.promise);
    declare("pay", { record: "b" });
    const pay = (record) => executor.call("pay", { record });
    void pay("a");
    await advance(100);
    expect([await pay("a"), await pay("b")]).toMatchObject([
      unavailable(row("pay", "a"), LOCKED),
      succeeded(row("pay", "b")),
    ]);
    request[end]("late");
    await settle();
    expect((await pay("a")).ok).toBe(true);
    expect(executor.calls()[0].receipt).toEqual(timedOut(row("pay", "a"), 100));
  },
);

test("a cancelled run stays locked when its action mounts again", async () => {
  const { executor, declare } = setUp();
  const controller = new AbortController();
  const run = declare("pay", { run: () => (controller.abort(), never()) });
  await executor.call("pay", {}, { signal: controller.signal });
  run.unregister();
  declare("pay");
  expect(await executor.call("pay")).toEqual(unavailable("pay", LOCKED));
});

test.each([
  [undefined, 4_000],
  [10, 10],
])("with dataLimit %s, data is cut to %i characters with a warning", async (dataLimit, limit) => {
  const { executor, declare } = setUp();
  declare("dump", { dataLimit, run: () => "x".repeat(5e6) });
  expect(await executor.call("dump")).toEqual(
    succeeded("dump", {
      data: `${"x".repeat(limit - 3)}…`,
      warnings: [`The data was cut to ${limit} characters.`],
    }),
  );
});

test.each([
  [circular, { self: "[Circular]" }],
  [null, null],
  [0, 0],
  [false, false],
])("the result %o becomes data", async (result, data) => {
  const { executor, declare } = setUp();
  declare("act", { run: () => result });
  expect(await executor.call("act")).toStrictEqual(succeeded("act", { data }));
});
