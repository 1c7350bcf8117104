import { expect, test } from "vitest";
import * as z from "zod";
import { deferred, settle, setUp } from "../../support/executor.js";
import { failedAfterRun, refused, succeeded, unavailable } from "../../support/receipts.js";

test("calls run one at a time, in order, whether or not the last one failed", async () => {
  const { executor, declare } = setUp();
  const gate = deferred();
  const log = [];
  declare("slow", { run: () => gate.promise });
  declare("add", { params: z.object({ n: z.number() }), run: ({ n }) => log.push(n) });
  const calls = [
    executor.call("slow"),
    executor.call("add", { n: 7 }),
    executor.call("add", { n: 8 }),
  ];
  await settle();
  expect(log).toEqual([]);
  gate.reject(new Error("offline"));
  expect(await Promise.all(calls)).toEqual([
    failedAfterRun("slow", "EXECUTION_FAILED", "The action threw: offline."),
    succeeded("add", { data: 1 }),
    succeeded("add", { data: 2 }),
  ]);
  expect(log).toEqual([7, 8]);
});

test("a call past the queue's limit is refused at once, and the others run", async () => {
  const { executor, declare } = setUp({ limits: { queue: 2 } });
  declare("act");
  const ok = succeeded("act");
  expect(await Promise.all([1, 2, 3, 4].map(() => executor.call("act")))).toEqual([
    ok,
    ok,
    ok,
    refused({ id: "act" }, "LIMIT_EXCEEDED", "2 calls are already waiting. Let them finish first."),
  ]);
  expect(await executor.call("act")).toEqual(ok);
});

test("a call made from a run is refused, with the advice to declare a flow", async () => {
  const { executor, declare } = setUp();
  const inner = declare("inner");
  declare("outer", { run: () => executor.call("inner") });
  const data = unavailable(
    { id: "inner" },
    "it was called from another action's `run`, which it would have to wait for. Declare a flow to run several actions as one",
  );
  expect(await executor.call("outer")).toEqual(succeeded("outer", { data }));
  expect(inner).not.toHaveBeenCalled();
});

test("a call made from a subscriber during a run queues as usual", async () => {
  const { executor, declare } = setUp();
  declare("first");
  declare("second");
  const later = [];
  executor.subscribe(({ call }) => {
    const isRunning = call?.actionId === "first" && call.timeline.at(-1).state === "run";
    if (isRunning) later.push(executor.call("second"));
  });
  await executor.call("first");
  expect(await Promise.all(later)).toEqual([succeeded("second")]);
});
