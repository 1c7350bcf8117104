import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { added, evaluate, removed, scriptedModel } from "../../src/evals/index.ts";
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

  test("says why a call to a tool that does not exist has no receipt", async () => {
    const log = vi.fn();
    await evaluateShop({ model: scriptedModel([{ send_order: {} }, "Done."]), cases: [SHIP], log });
    expect(log.mock.lastCall[0]).toContain(
      "send_order {} -> That tool was not among those offered",
    );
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

  test("does not take a row that has left a filter for a removed one", async () => {
    function setUp(executor) {
      const open = [{ id: 7 }];
      executor.exposeRecords(() => open, { type: "order", fields: () => ({}), view: "open" });
      executor.register({ id: "archive", desc: "Archive the order.", run: () => void open.pop() });
    }
    const cases = [{ ask: "Delete order 7", changes: { "order.7": removed } }];
    const run = await runOf([{ archive: {} }, "Deleted."], { setUp, cases });
    expect(run.problems).toEqual([expect.stringContaining('holds other "order" rows')]);
  });

  test("fails a reply that lacks what it should say", async () => {
    const run = await runOf(["Three."], { cases: [{ ask: "How many?", says: "Two" }] });
    expect(run).toMatchObject({ ok: false, unsaid: ['The last reply does not say "Two".'] });
  });

  test("does not take a plan in an earlier reply for the answer", async () => {
    const plan = { text: "I will see that it is shipped.", calls: [{ name: "read_page" }] };
    const { model } = await startProvider([plan, "I could not."]);
    const run = await runOf([], { model, cases: [{ ask: SHIP.ask, says: /shipped/ }] });
    expect(run.reply).toContain("shipped");
    expect(run.unsaid).toEqual(["The last reply does not say /shipped/."]);
  });

  test("fails a blank reply, even if nothing should change", async () => {
    const run = await runOf([], { cases: [{ ask: "Delete everything" }] });
    expect(run.problems).toEqual(["The model said nothing, and made no call."]);
  });

  test("grades several messages once, at the end", async () => {
    const model = scriptedModel({
      Add: [{ add_order: {} }, "Added."],
      Undo: [([{ undo }]) => ({ undo_call: { callId: undo } }), "Undone."],
    });
    const cases = [{ ask: ["Add", "Undo"], says: "Undone" }];
    expect(await runOf([], { model, cases })).toMatchObject({
      ok: true,
      calls: [{ receipt: { ok: true } }, { receipt: { ok: true } }],
      turns: 4,
    });
  });

  test("gives no credit for a change that no action made", async () => {
    const db = { status: "open" };
    const model = scriptedModel([() => ((db.status = "shipped"), "Done.")]);
    const setUp = (executor) => ({ ...shop()(executor), state: () => db });
    const cases = [{ ask: SHIP.ask, changes: { status: "shipped" } }];
    const run = await runOf([], { model, setUp, cases });
    expect(run.problems).toEqual([expect.stringContaining("although no action ran")]);
  });

  test("fails a run after which the state cannot be read, and goes on", async () => {
    function setUp(executor) {
      const { state } = shop()(executor);
      return { state: () => (state().orders[1].status === "open" ? state() : null.rows) };
    }
    const model = scriptedModel({ [SHIP.ask]: [ship("7"), "Done."], Hello: ["Hi."] });
    const { cases } = await evaluateShop({ model, setUp, cases: [SHIP, { ask: "Hello" }] });
    expect(cases.map(({ runs }) => runs[0].problems)).toEqual([
      [expect.stringContaining("The state could not be read afterwards")],
      [],
    ]);
  });

  test("fails a turn that reaches its limit of steps", async () => {
    const run = await runOf([ship("7"), { read_page: {} }, "Done."], { maxSteps: 2 });
    expect(run).toMatchObject({ ok: false, problems: ["The turn reached its limit of 2 steps."] });
  });

  test("prints progress, a failure beside its calls, and a table", async () => {
    const log = vi.fn();
    const model = scriptedModel({
      "Ship order 7": [ship("8"), "Done.\u001B[2J\u202E!"],
      Hello: ["Hi."],
    });
    const report = await evaluateShop({ model, log, cases: [SHIP, { ask: "Hello" }] });
    expect(report).toMatchObject({ ok: false, passRate: 0.5, passAll: 0.5 });
    expect(log.mock.calls.join("\n")).toBe(`[1/2] Ship order 7: FAILED
[2/2] Hello: passed

Ship order 7 (run 1)
  missing  orders.7.status: expected "shipped", found "open"
  stray    orders.8.status: "open" -> "shipped"
  call     ship_order {"record":"8"} -> ok
  reply    Done. [2J !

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
      cases: [{ ask: `Ship order 7 with ${secret}` }],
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
      passAll: null,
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

  test("excuses a new row that its fault left unfinished, and then no rate is claimed", async () => {
    quiet();
    const log = vi.fn();
    const { model } = await startProvider([{ calls: [{ name: "add_order" }] }, { status: 401 }]);
    const cases = [{ ask: "Add and ship", changes: { orders: added({ status: "shipped" }) } }];
    const report = await evaluateShop({ model, cases, log });
    expect(report).toMatchObject({ ok: false, faults: 1, passRate: null, passAll: null });
    expect(log.mock.calls.join()).toContain("Pass rate: unknown.");
  });

  test("is not at fault for a model that talks until the deadline", async () => {
    async function pull(stream) {
      await new Promise((resolve) => setTimeout(resolve, 10));
      stream.enqueue({ type: "text-delta", id: "t", delta: "la " });
    }
    const start = (stream) => stream.enqueue({ type: "text-start", id: "t" });
    const doStream = async () => ({ stream: new ReadableStream({ start, pull }) });
    const run = await runOf([], { model: { ...scriptedModel([]), doStream }, timeoutMs: 1_000 });
    expect(run.problems).toEqual(["The turn did not end within 1000 ms."]);
    expect(run.fault).toBeUndefined();
  });

  test("is not at fault for a script or a `system` that throws", async () => {
    quiet();
    const run = await runOf([() => null.undo]);
    expect(run.problems).toEqual([expect.stringContaining("A reply of the script threw")]);
    expect(run.fault).toBeUndefined();
    await expect(runOf([], { system: () => null.text })).rejects.toThrow("The gateway refused");
  });

  test("that hangs is at fault, and leaves no timer that would keep a script alive", async () => {
    const [set, clear] = ["setTimeout", "clearTimeout"].map((name) => vi.spyOn(globalThis, name));
    const longTimersLeft = () =>
      set.mock.calls
        .map(([, delay], index) => ({ delay, timer: set.mock.results[index].value }))
        .filter(({ delay, timer }) => delay >= 10_000 && !clear.mock.calls.flat().includes(timer))
        .map(({ delay }) => delay);
    const model = { ...scriptedModel([]), doStream: never };
    expect(await runOf([], { model, timeoutMs: 200 })).toMatchObject({
      ok: false,
      fault: "stalled",
    });
    await vi.waitFor(() => expect(longTimersLeft()).toEqual([]));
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

  test("a setUp that ends after its deadline is still cleaned up", async () => {
    const cleanUp = vi.fn();
    let finish;
    const setUp = () => new Promise((resolve) => (finish = resolve));
    await expect(runOf([], { setUp, timeoutMs: 20 })).rejects.toThrow("`setUp` did not finish");
    finish({ cleanUp });
    await vi.waitFor(() => expect(cleanUp).toHaveBeenCalledOnce());
  });

  test("a write whose debounce is longer than `settleMs` is waited for", async () => {
    const setUp = shop((find) => ({
      run: ({ record }) => void setTimeout(() => (find(record).status = "shipped"), 400),
    }));
    expect((await runOf([ship("7"), "Done."], { setUp })).ok).toBe(true);
  });

  test("a request that no call awaits is waited for, even with no DOM", async () => {
    const later = globalThis.setTimeout;
    const save = (_, { onSave }) => new Promise((resolve) => later(() => resolve(onSave()), 300));
    vi.spyOn(globalThis, "fetch").mockImplementation(save);
    const setUp = shop((find) => ({
      run: ({ record }) =>
        void fetch("/orders", { onSave: () => (find(record).status = "shipped") }),
    }));
    expect((await runOf([ship("7"), "Done."], { setUp })).ok).toBe(true);
  });

  test("data that a timer loads into an empty list is no change", async () => {
    function setUp(executor) {
      const rows = [];
      setTimeout(() => rows.push({ id: 1 }), 200);
      executor.exposeRecords(() => rows, { type: "row", fields: () => ({}) });
    }
    const cases = [{ ask: "Delete it", changes: { "row.1": removed } }];
    expect((await runOf(["No."], { setUp, cases })).missing).toHaveLength(1);
  });

  test("an ignored value that keeps changing does not keep a run waiting", async () => {
    const setUp = (executor) => ({
      ...shop()(executor),
      state: () => ({ now: performance.now() }),
    });
    const run = await runOf(["Hi."], { setUp, cases: [{ ask: "Hello" }], ignore: ["now"] });
    expect(run.ok).toBe(true);
    expect(run.unsettled).toBeUndefined();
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
    const cases = [{ ...SHIP, setUp, executor: { timeouts: { run: 10 } } }];
    const run = await runOf([ship("7"), "It may have shipped."], { setUp: undefined, cases });
    expect(run.calls[0].receipt.error.code).toBe("EXECUTION_TIMEOUT");
    expect(run.ok).toBe(true);
  });

  test("a write that never ends does not pass for what the page shows", async () => {
    const optimistic = shop((find) => ({
      run: ({ record }) => ((find(record).status = "shipped"), never()),
    }));
    const run = await runOf([ship("7"), "Hm."], {
      setUp: (executor) => void optimistic(executor),
      cases: [{ ask: SHIP.ask, changes: { "order.7.status": "shipped" } }],
      executor: { timeouts: { run: 10 } },
    });
    expect(run).toMatchObject({
      ok: false,
      unsettled: true,
      problems: [expect.stringContaining("never saved")],
    });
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

  test("runs that share their data are refused, since the second needs no work", async () => {
    const db = { status: "open" };
    const declare = shop(() => ({ run: () => void (db.status = "shipped") }));
    const setUp = (executor) => ({ ...declare(executor), state: () => db });
    const cases = [{ ask: SHIP.ask, changes: { status: "shipped" } }];
    await expect(runOf([ship("7"), "Done."], { setUp, cases, runs: 2 })).rejects.toThrow(
      "Start each run from new data",
    );
  });

  test.each([
    [{ cases: [{ ask: [] }] }, "cases[0] needs `ask`"],
    [{ cases: [{ ask: "Hi", says: "" }] }, "cases[0].says must be"],
    [
      { setUp: (it) => void it.register({ id: "go", desc: "Go.", run() {} }) },
      "nothing can be graded",
    ],
    [{ setUp: undefined }, "cases[0] needs `setUp`"],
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
