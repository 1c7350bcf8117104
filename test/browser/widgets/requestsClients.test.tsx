import { describe, expect, test, vi } from "vitest";
import { openApp, PATIENCE } from "./requests/app.tsx";
import { CLIENTS } from "./requests/clients.ts";

const KINDS = [
  "a function with no check",
  "an element",
  "a form",
  "a form with no check",
  "a flow",
];
const CASES = [
  ...Object.keys(CLIENTS).map((client) => ["a function", client, "the page's origin"]),
  ...KINDS.flatMap((kind) => [
    [kind, "fetch", "the page's origin"],
    [kind, "TanStack Query", "the page's origin"],
  ]),
  ["a function", "fetch", "another origin"],
  ["a function", "fetch", "another site"],
  ["a function", "axios", "another site"],
];

describe.each(CASES)("%s that saves through %s to %s", (kind, client, origin) => {
  const route = client === "Apollo" ? "SetDone" : "PATCH /tasks/1";
  const request = client === "Apollo" ? ["POST", "/graphql"] : ["PATCH", "/tasks/1"];

  const isFlow = kind === "a flow";

  function expectFailure({ ok, ran, error }, code) {
    expect([ok, ran, error?.code]).toEqual([false, true, isFlow ? "STEP_FAILED" : code]);
    expect(error.message).toContain(isFlow ? code : "");
  }

  async function finish(answer, timeouts) {
    // An element that is rolled back before it has been read back fails for that reason instead.
    const isHeld = kind === "an element" && answer !== "hang";
    const plan = { [route]: [isHeld ? "hang" : answer] };
    const app = await openApp(CLIENTS[client], plan, { origin, timeouts });
    const call = app.finish(kind);
    if (isHeld) {
      const stages = () => app.executor.calls()[0].timeline.map(({ state }) => state);
      await vi.waitUntil(() => stages().includes("diff"), PATIENCE);
      await app.server.release(answer);
    }
    const receipt = await call;
    return { ...app, receipt, late: () => app.lateOf(receipt) };
  }

  test("succeeds once the server has saved", async () => {
    const { receipt, server, done, late } = await finish("accept");
    expect([receipt.ok, receipt.outcome]).toEqual([true, isFlow ? undefined : "confirmed"]);
    expect(receipt.warnings).toBeUndefined();
    expect([await server.done(), done(), late()]).toEqual([["1"], ["1"], undefined]);
  });

  test("fails when the server refuses, and names the request", async () => {
    const { receipt, server, late } = await finish(422);
    expectFailure(receipt, "OUTCOME_FAILED");
    for (const part of [...request, "422"]) expect(receipt.error.message).toContain(part);
    expect(JSON.stringify(receipt)).not.toContain("token");
    expect([await server.done(), late()]).toEqual([[], undefined]);
  });

  test("is unknown when the reply is lost", async () => {
    const { receipt, server } = await finish("drop", { expect: 300 });
    expectFailure(receipt, "OUTCOME_UNKNOWN");
    expect(await server.done()).toEqual(["1"]);
  });

  test.each([
    ["accepts", "accept", ["1"]],
    ["refuses", 422, []],
  ])("is unknown while the server hangs, and learns that it %s", async (_, answer, saved) => {
    const { receipt, server, late } = await finish("hang", { outcome: 100 });
    expectFailure(receipt, "OUTCOME_UNKNOWN");
    expect(late()).toBeUndefined();
    await server.release(answer);
    await expect.poll(late, PATIENCE).toMatchObject({ ok: answer === "accept" });
    expect(await server.done()).toEqual(saved);
  });
});
