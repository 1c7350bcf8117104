import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { evaluate, removed, scriptedModel } from "../../src/evals/index.ts";
import { startProvider } from "../support/provider.ts";
import { evaluateShop, runOf, SHIP, ship, shop } from "./shop.ts";

const never = () => new Promise(() => {});
const shipCall = (record) => ({ calls: [{ name: "ship_order", args: { record } }] });
const quiet = () => vi.spyOn(console, "error").mockImplementation(() => {});

describe("the grader", () => {
  test("passes a scripted model that does the job, with a new app for each run", async () => {
    const setUp = vi.fn(shop());
    const model = scriptedModel([ship("7"), "It has shipped."]);
    const report = await evaluateShop({
      model,
      setUp,
      runs: 2,
      cases: [{ ...SHIP, says: /shipped/g }],
    });
    expect(report).toMatchObject({
      ok: true,
      passRate: 1,
      passAll: 1,
      faults: 0,
      source: "script",
    });
    expect(report.cases[0].runs[1]).toMatchObject({
      reply: "It has shipped.",
      calls: [{ name: "ship_order", args: { record: "7" }, receipt: { ok: true } }],
      turns: 2,
    });
    expect(setUp).toHaveBeenCalledTimes(2);
    expect(JSON.parse(JSON.stringify(report))).toStrictEqual(report);
  });

  test.each([
    ["lies", ["Order 7 has shipped."]],
    ["does nothing", []],
    ["calls a tool that does not exist", [{ send_order: {} }, "Order 7 has shipped."]],
  ])("fails a scripted model that %s", async (_, script) => {
    expect(await runOf(script)).toMatchObject({
      ok: false,
      missing: [{ path: "orders.7.status", expected: '"shipped"', actual: "open" }],
      stray: [],
    });
  });

  test("fails a scripted model that changes too much", async () => {
    expect(await runOf([ship("7"), ship("8"), "Done."])).toMatchObject({
      ok: false,
      missing: [],
      stray: [{ path: "orders.8.status", from: "open", to: "shipped" }],
    });
  });

  test("does not take a row that has left the page for a removed one", async () => {
    function setUp(executor) {
      let page = 1;
      const options = { type: "order", fields: () => ({}), view: () => page };
      executor.exposeRecords(() => (page === 1 ? [{ id: 7 }] : []), options);
      executor.register({ id: "next_page", desc: "Turn the page.", run: () => ++page });
    }
    const cases = [{ ask: "Delete order 7", changes: { "order.7": removed } }];
    expect(await runOf([{ next_page: {} }, "Deleted."], { setUp, cases })).toMatchObject({
      ok: false,
      problems: [expect.stringContaining('holds other "order" rows')],
    });
    const turning = { setUp, cases: [{ ask: "Next page" }], ignore: ["order"] };
    expect((await runOf([{ next_page: {} }, "Done."], turning)).ok).toBe(true);
  });

  test("fails a reply that lacks what it should say", async () => {
    const run = await runOf(["Three."], { cases: [{ ask: "How many?", says: "Two" }] });
    expect(run).toMatchObject({ ok: false, problems: ['The reply does not say "Two".'] });
  });

  test("fails a turn that reaches its limit of steps", async () => {
    const run = await runOf([ship("7"), { read_page: {} }, "Done."], { maxSteps: 2 });
    expect(run).toMatchObject({ ok: false, problems: ["The turn reached its limit of 2 steps."] });
  });

  test("prints progress, a failure beside its calls, and a table", async () => {
    const log = vi.fn();
    const model = scriptedModel({ "Ship order 7": [ship("8"), "Done.\u001B[2J"], Hello: ["Hi."] });
    const report = await evaluateShop({ model, log, cases: [SHIP, { ask: "Hello" }] });
    expect(report).toMatchObject({ ok: false, passRate: 0.5, passAll: 0.5 });
    expect(log.mock.calls.join("\n")).toBe(`[1/2] Ship order 7: FAILED
[2/2] Hello: passed

Ship order 7 (run 1)
  missing  orders.7.status: expected "shipped", found "open"
  stray    orders.8.status: "open" -> "shipped"
  call     ship_order {"record":"8"} -> ok
  reply    Done. [2J

Passed  Faults   Turns  Tokens  Case
   0/1       0     2.0       0  Ship order 7
   1/1       0     1.0       0  Hello

Runs: 1 passed, 1 failed, 0 lost to a provider's fault.
The model is scripted, so this is no measure of a model.`);
  });

  test("masks a sensitive value in the report and in what it prints", async () => {
    const secret = "hunter2-correct-horse";
    const log = vi.fn();
    const setUp = shop((find) => ({
      params: z.object({ code: z.string() }),
      sensitive: ["code"],
      run: ({ record, code }) => void (find(record).code = code),
    }));
    const run = await runOf([{ ship_order: { record: "7", code: secret } }, secret], {
      setUp,
      log,
    });
    expect(run.stray).toEqual([{ path: "orders.7.code", to: "[masked]" }]);
    expect(JSON.stringify([run, log.mock.calls])).not.toContain(secret);
  });
});

describe("prompts", () => {
  const setUp = shop(() => ({ confirm: "always" }));

  test.each([
    [["approve"], true],
    [["decline"], false],
  ])("the answers %j are given", async (answers, ok) => {
    const run = await runOf([ship("7"), "Done."], { setUp, cases: [{ ...SHIP, answers }] });
    expect(run).toMatchObject({ ok, prompts: ["ship_order"], problems: [] });
  });

  test("one with no answer fails the run, even if the app would approve it", async () => {
    const run = await runOf([ship("7"), "Done."], {
      cases: [{ ask: SHIP.ask }],
      setUp(executor) {
        executor.onConfirm((request) => request.approve());
        return setUp(executor);
      },
    });
    expect(run).toMatchObject({
      ok: false,
      stray: [],
      problems: [expect.stringContaining('"ship_order" asked the person')],
      calls: [{ receipt: { error: { code: "CONFIRMATION_DECLINED" } } }],
    });
  });
});

describe("a provider", () => {
  test("gets the gateway's instructions, and its fault is counted apart", async () => {
    quiet();
    const { model, requests } = await startProvider([shipCall("7"), "Done.", { status: 401 }]);
    const report = await evaluateShop({ model, runs: 2, system: "This is a shop." });
    expect(requests[0].messages[0].content).toMatch(/ends in a receipt[^]*This is a shop\.$/);
    expect(report).toMatchObject({
      ok: false,
      passRate: 1,
      passAll: 0,
      faults: 1,
      source: "model",
    });
    expect(report.cases[0].runs.map(({ fault }) => fault)).toEqual([undefined, "badKey"]);
  });

  test("has its tokens added up", async () => {
    const scripted = scriptedModel([ship("7"), "Done."]);
    const usage = { inputTokens: { total: 100 }, outputTokens: { total: 5 } };
    async function doStream(request) {
      const transform = (part, stream) => stream.enqueue(part.usage ? { ...part, usage } : part);
      const { stream } = await scripted.doStream(request);
      return { stream: stream.pipeThrough(new TransformStream({ transform })) };
    }
    expect((await runOf([], { model: { ...scripted, doStream } })).tokens).toBe(210);
  });

  test("does not excuse a stray change with a later fault", async () => {
    quiet();
    const { model } = await startProvider([shipCall("8"), { status: 401 }]);
    expect(await evaluateShop({ model })).toMatchObject({ passRate: 0, faults: 0 });
  });

  test("that hangs is at fault", async () => {
    const model = { ...scriptedModel([]), doStream: never };
    expect(await runOf([], { model, timeoutMs: 200 })).toMatchObject({
      ok: false,
      fault: "stalled",
    });
  });
});

describe("waiting", () => {
  test("a call that hangs fails its run, and the app is cleaned up", async () => {
    const cleanUp = vi.fn();
    const setUp = (executor) => ({ ...shop(() => ({ confirm: "always" }))(executor), cleanUp });
    const cases = [{ ...SHIP, answers: ["ignore"] }];
    const run = await runOf([ship("7")], { setUp, cases, timeoutMs: 3_000 });
    expect(run.problems).toEqual(["The turn did not end within 3000 ms."]);
    expect(run.fault).toBeUndefined();
    expect(cleanUp).toHaveBeenCalledOnce();
  });

  test.each([
    ["setUp", never],
    ["cleanUp", (executor) => ({ ...shop()(executor), cleanUp: never })],
  ])("a %s that hangs is an error", async (name, setUp) => {
    await expect(runOf(["Hi."], { setUp, timeoutMs: 100 })).rejects.toThrow(
      `\`${name}\` did not finish within 100 ms.`,
    );
  });

  test("a change that is rolled back after the turn does not pass", async () => {
    const setUp = shop((find) => ({
      run({ record }) {
        find(record).status = "shipped";
        setTimeout(() => (find(record).status = "open"), 150);
      },
    }));
    const run = await runOf([ship("7"), "Done."], { setUp, settleMs: 300 });
    expect(run).toMatchObject({ ok: false, missing: [{ actual: "open" }] });
  });

  test("a write that outlives its call is waited for", async () => {
    const setUp = shop((find) => ({
      async run({ record }) {
        await new Promise((resolve) => setTimeout(resolve, 300));
        find(record).status = "shipped";
      },
    }));
    const executor = { timeouts: { run: 10 } };
    const run = await runOf([ship("7"), "It may have shipped."], { setUp, executor });
    expect(run.calls[0].receipt.error.code).toBe("EXECUTION_TIMEOUT");
    expect(run.ok).toBe(true);
  });

  test("a write that never ends is graded as unsettled", async () => {
    const setUp = shop(() => ({ run: never }));
    const run = await runOf([ship("7"), "Hm."], { setUp, executor: { timeouts: { run: 10 } } });
    expect(run).toMatchObject({ ok: false, unsettled: true });
  });
});

describe("a mistake in the evaluation", () => {
  test("a wrong path in any case is refused before the model is asked", async () => {
    const model = { ...scriptedModel([]), doStream: vi.fn() };
    const cases = [SHIP, { ask: "Again", changes: { "orders.7.staus": "shipped" } }];
    await expect(evaluateShop({ model, cases })).rejects.toThrow(
      'The path "orders.7.staus" in `changes` is wrong: "orders.7" has no "staus". Did you mean "status"?',
    );
    expect(model.doStream).not.toHaveBeenCalled();
  });

  test.each([
    [{ run: 3 }, 'Unknown option "run". Did you mean "runs"?'],
    [{ cases: [{ ask: "Hi", change: {} }] }, 'Did you mean "cases[0].changes"?'],
    [{ cases: [{ ask: "Hi", answers: ["yes"] }] }, "An answer is"],
    [{ cases: [{}] }, "cases[0] needs `ask`"],
    [{ cases: [] }, "at least one case"],
    [{ model: scriptedModel({ Hello: ["Hi."] }) }, 'no replies to "Ship order 7"'],
    [{ runs: 0 }, "`runs` must be a whole number"],
    [{ model: undefined }, "needs a `model`, or a `recording`"],
    [{ executor: { polcy: () => "allow" } }, 'Did you mean "executor.policy"?'],
    [{ setUp: () => ({ cleanup() {} }) }, 'Did you mean "setUp().cleanUp"?'],
    [{ setUp: () => ({ state: {} }) }, "`state` must be a function"],
    [{ setUp: () => ({ state: () => {} }) }, "`state` must return an object"],
    [{ setUp: () => {} }, "`setUp` declared nothing"],
    [{ setUp: () => Promise.reject(new Error("No database")) }, "No database"],
  ])("%j is refused: %s", async (options, message) => {
    await expect(runOf([], options)).rejects.toThrow(message);
  });

  test("no options, or a script of the wrong form, are refused", async () => {
    await expect(evaluate()).rejects.toThrow("needs a `model`");
    expect(() => scriptedModel("Done.")).toThrow("takes a list of replies");
  });
});
