// @vitest-environment jsdom
import { expect, test } from "vitest";
import { settle, setUp } from "../support/executor.ts";
import { exposeToPolyfill } from "./polyfill.ts";

test("a call whose action unmounts itself still delivers its receipt", async () => {
  const { executor, declare } = setUp();
  const close = declare("close", { run: () => close.unregister() });
  const agent = exposeToPolyfill(executor);

  expect(await agent.call("close")).toMatchObject({ ok: true });
  await expect.poll(() => agent.tool("close")).toBeUndefined();
});

test("a call that is aborted beforehand never starts", async () => {
  const { executor, declare } = setUp();
  declare("pay");
  const call = exposeToPolyfill(executor).call("pay", {}, { signal: AbortSignal.abort("Stop") });

  await expect(call).rejects.toBe("Stop");
  expect(executor.calls()).toEqual([]);
});

// docs/webmcp.md states this limit. When a new polyfill fails this test, delete both.
test("a later abort does not reach the page, so the person can still approve the call", async () => {
  const { executor, declare, prompts } = setUp();
  const run = declare("pay", { confirm: "always" });
  const requests = prompts();
  const controller = new AbortController();
  const call = exposeToPolyfill(executor).call("pay", {}, { signal: controller.signal });
  await expect.poll(() => requests).toHaveLength(1);

  controller.abort("Stop");
  await expect(call).rejects.toBe("Stop");
  await settle();
  expect(requests[0].signal.aborted).toBe(false);
  requests[0].approve();
  await expect.poll(() => executor.calls()[0].receipt?.ok).toBe(true);
  expect(run).toHaveBeenCalledOnce();
});
