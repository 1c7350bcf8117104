import { createExecutor } from "surehand";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { never } from "../support/executor.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("with no clock given, a deadline is a real timer", async () => {
  const executor = createExecutor();
  executor.register({ id: "hang", desc: "Hang.", run: never });
  const receipt = executor.call("hang");
  await vi.advanceTimersByTimeAsync(29_999);
  expect(executor.calls()[0].receipt).toBeUndefined();
  await vi.advanceTimersByTimeAsync(1);
  expect((await receipt).error.code).toBe("EXECUTION_TIMEOUT");
  expect(vi.getTimerCount()).toBe(0);
});

test("the usual call sets a real timer only for its one real wait, and leaves none", async () => {
  const setTimeout = vi.spyOn(globalThis, "setTimeout");
  const executor = createExecutor();
  executor.register({
    id: "ping",
    desc: "Ping.",
    run() {},
    expect: { desc: "So", check: () => true },
  });
  await executor.call("ping");
  expect(setTimeout.mock.calls.map(([, milliseconds]) => milliseconds)).toEqual([250]);
  expect(vi.getTimerCount()).toBe(0);
  setTimeout.mockRestore();
});
