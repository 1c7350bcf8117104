import { createExecutor } from "surehand";
import { afterEach, expect, test, vi } from "vitest";
import { inNextTask } from "../../src/core/nextTask.ts";
import { never } from "../support/executor.ts";

afterEach(() => void vi.unstubAllGlobals());

function stubScheduler() {
  const postTask = vi.fn((task) => setImmediate(() => task()));
  vi.stubGlobal("scheduler", { postTask });
  return postTask;
}

test("callers share one task, and one that asks during it gets the next", async () => {
  const postTask = stubScheduler();
  const order = [];
  await new Promise((resolve) => {
    inNextTask(() => order.push("first"));
    inNextTask(() => {
      order.push("second");
      inNextTask(resolve);
    });
  });
  expect(order).toEqual(["second", "first"]);
  expect(postTask).toHaveBeenCalledTimes(2);
});

test("a deadline that waits for that task still ends its call", async () => {
  stubScheduler();
  const executor = createExecutor({ timeouts: { run: 1 } });
  executor.register({ id: "hang", desc: "Hang.", run: never });
  expect((await executor.call("hang")).error.code).toBe("EXECUTION_TIMEOUT");
});
