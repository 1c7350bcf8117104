import { createBrowserInspector } from "@statelyai/inspect";
import { expect, test, vi } from "vitest";
import * as z from "zod";
import { setUp, throwing } from "../support/executor.ts";

test("nothing sensitive reaches the inspector, in context, event or output", async () => {
  const sent = [];
  const window = { open() {}, addEventListener() {} };
  const { executor, declare } = setUp({
    inspector: createBrowserInspector({ window, send: (it) => sent.push(it) }),
  });
  declare("log_in", {
    params: z.object({ password: z.string() }),
    sensitive: ["password"],
    confirm: "always",
    run: ({ password }) => ({ echo: password }),
    expect: { desc: "In", check: ({ args }) => ({ fail: `${args.password} is wrong` }) },
  });
  executor.onConfirm((request) => request.approve({ args: { password: "second-secret" } }));
  await executor.call("log_in", { password: "first-secret" });

  expect(sent.at(-1).snapshot.output).toMatchObject({
    args: { password: "[masked]" },
    data: { echo: "[masked]" },
    error: { message: expect.stringContaining("[masked] is wrong") },
  });
  expect(JSON.stringify(sent)).not.toContain("secret");
});

test("an inspector that throws fails no call, and onError hears of it once", async () => {
  const broken = throwing("the port is closed");
  const { executor, declare, errors } = setUp({
    inspector: { actor: broken, event: broken, snapshot: broken },
    inspect: broken,
  });
  declare("ping");
  expect(await executor.call("ping")).toMatchObject({ ok: true });
  expect(errors).toEqual(["The inspector threw: the port is closed"]);
});

test("the inspector that a server gets, which has no methods, is let be", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const { executor, declare, errors } = setUp({ inspector: createBrowserInspector() });
  declare("ping");
  expect(await executor.call("ping")).toMatchObject({ ok: true });
  expect(errors).toEqual([]);
});

test("the time that a stage's own work takes counts for that stage", async () => {
  let now = 0;
  const { executor, declare } = setUp({
    clock: { setTimeout() {}, clearTimeout() {}, now: () => now },
  });
  declare("slow", { available: () => (now += 5) > 0, run: () => (now += 70) });
  await executor.call("slow");
  const { timeline } = executor.calls()[0];
  const spent = timeline.slice(1).map(({ at }, i) => [timeline[i].state, at - timeline[i].at]);
  expect(spent.filter(([, milliseconds]) => milliseconds > 0)).toEqual([
    ["lookup", 5],
    ["run", 70],
  ]);
});
