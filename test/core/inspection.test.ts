import { createBrowserInspector, createInspector } from "@statelyai/inspect";
import { callMachine } from "surehand/machines";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { deferred, settle, setUp, throwing } from "../support/executor.ts";
import { inspectorTab } from "../support/inspectorTab.ts";
import { outcomes, server, shop } from "../support/shop.ts";

const nest = (levels) => (levels === 0 ? "bottom" : { inner: nest(levels - 1) });
const LARGE = { deep: nest(15), wide: Array.from({ length: 30 }, (_, index) => ({ index })) };

function inspectedShop(options, tabOptions) {
  const tab = inspectorTab(options, tabOptions);
  return { ...tab, ...shop({ inspector: tab.inspector }) };
}

describe("an inspector with the default options", () => {
  test("gets arguments, data, changes, events and the receipt whole", async () => {
    const { executor, pay, change, actors, received } = inspectedShop();
    pay({
      params: z.object({ large: z.any() }),
      run: ({ record }) => (change(record, { paid: true }), LARGE),
    });
    const receipt = await executor.call("pay", { record: "a", large: LARGE });
    expect(receipt).toMatchObject({ ok: true, data: LARGE });

    const [{ snapshots, events }] = actors();
    const { context } = executor.calls()[0].actor.getSnapshot();
    expect(snapshots.at(-1)).toEqual({
      status: "done",
      value: "succeeded",
      context,
      output: receipt,
    });
    expect(context.args.large).toEqual(LARGE);
    expect(events.find(({ type }) => type === "args.valid").args.large).toEqual(LARGE);
    expect(JSON.stringify(received)).not.toContain("[...]");
  });

  test("gets a failure's error", async () => {
    const { executor, pay, actors } = inspectedShop();
    pay({ run: throwing("The till is shut") });
    const { error } = await executor.call("pay", { record: "a" });
    const { context, output } = actors()[0].snapshots.at(-1);
    expect([context.error.code, output.error]).toEqual(["EXECUTION_FAILED", error]);
  });

  test("gets the whole chart, under the call's own name", async () => {
    const { executor, actors } = inspectedShop();
    await executor.call("read_page");
    const [{ name, definition }] = actors();
    expect(name).toBe("read_page (call-1)");
    expect(JSON.parse(definition).states).toEqual(callMachine.config.states);
  });

  test("gets nothing once it is stopped", async () => {
    const { executor, inspector, received } = inspectedShop();
    inspector.stop();
    await executor.call("read_page");
    expect(received).toEqual([{ type: "@statelyai.disconnected" }]);
  });
});

describe("an inspector that connects late", () => {
  test.each([
    ["for the first time", false],
    ["again, after a reload", true],
  ])("%s is told of each actor before its events", async (_, isConnected) => {
    const { executor, connect, actors, received } = inspectedShop({}, { isConnected });
    for (let i = 0; i < 40; i++) await executor.call("read_page");
    connect();
    expect(received.filter(({ type }) => type !== "@xstate.actor")).toHaveLength(200);
    expect(actors().at(-1).name).toBe("read_page (call-40)");

    await executor.call("read_page");
    expect(actors().at(-1).snapshots.at(-1).context.callId).toBe("call-41");
  });

  test("learns the state of a call that has waited through more than it keeps", async () => {
    const { executor, declare, pay, connect, actors } = inspectedShop({}, { isConnected: false });
    const { outcome, of } = outcomes();
    declare("ping", { kind: "write" });
    pay({ outcome });
    const receipt = executor.call("pay", { record: "a" });
    for (let i = 0; i < 40; i++) await executor.call("ping");
    connect();
    expect(actors()[0]).toMatchObject({
      name: "pay (call-1)",
      snapshot: { value: { diff: "awaitingOutcome" } },
      snapshots: [],
    });

    of.a.resolve();
    await receipt;
    expect(actors()[0].snapshots.at(-1).value).toBe("succeeded");
  });

  test("is told of a call that ended long ago, when its late result comes", async () => {
    const { executor, declare, pay, connect, actors, advance } = inspectedShop(
      {},
      { isConnected: false },
    );
    const { outcome, of } = outcomes();
    declare("ping", { kind: "write" });
    pay({ outcome });
    void executor.call("pay", { record: "a" });
    await advance(30_000);
    for (let i = 0; i < 40; i++) await executor.call("ping");
    connect();
    of.a.resolve();
    await advance(100);
    expect(actors().at(-1)).toMatchObject({
      name: "pay late result (call-1)",
      parent: "pay (call-1)",
    });
  });

  test("in an iframe gets what it missed, although the frame has not finished loading", async () => {
    const posted = [];
    const contentWindow = { postMessage: (message) => posted.push(message) };
    const iframe = { contentWindow, addEventListener() {}, setAttribute() {} };
    const { executor, connect } = inspectedShop({ iframe }, { isConnected: false });
    await executor.call("read_page");
    connect();
    expect([posted[0].name, posted.at(-1).snapshot.status]).toEqual(["read_page (call-1)", "done"]);
  });
});

describe("the app's own options", () => {
  const hide = (value) => JSON.parse(JSON.stringify(value).replaceAll("private", "hidden"));

  async function sentWith(options) {
    const { executor, declare, received } = inspectedShop(options);
    declare("note", { params: z.object({ text: z.string() }) });
    await executor.call("note", { text: "private" });
    expect(executor.calls()[0].actor.getSnapshot().context.args).toEqual({ text: "private" });
    return received;
  }

  test("sanitizeContext and sanitizeEvent apply, and cannot change the call", async () => {
    const inPlace = (value) => (value.args && (value.args.text = "hidden"), value);
    const sent = await sentWith({ sanitizeContext: inPlace, sanitizeEvent: inPlace });
    const text = JSON.stringify(sent.map(({ event, snapshot }) => [event, snapshot?.context]));
    expect(text).toContain("hidden");
    expect(text).not.toContain("private");
  });

  test("serialize applies", async () => {
    const sent = await sentWith({ serialize: hide });
    expect(sent.at(-1).snapshot.context.args).toEqual({ text: "hidden" });
    expect(JSON.stringify(sent)).not.toContain("private");
  });

  test("what serialize hides with the inspector's own mark stays hidden", async () => {
    const serialize = ({ snapshot, ...message }) => ({
      ...message,
      event: undefined,
      ...(snapshot && { snapshot: { ...snapshot, context: "[...]" } }),
    });
    expect(JSON.stringify(await sentWith({ serialize }))).not.toContain("private");
  });

  test("filter applies", async () => {
    const sent = await sentWith({ filter: ({ type }) => type !== "@xstate.event" });
    expect(new Set(sent.map(({ type }) => type))).toEqual(
      new Set(["@xstate.actor", "@xstate.snapshot"]),
    );
  });

  test("an adapter gets named actors, and contexts only through the sanitizer", async () => {
    const sent = [];
    const adapter = { send: (message) => sent.push(message) };
    const { executor } = shop({
      inspector: createInspector(adapter, { sanitizeContext: () => 0 }),
    });
    await executor.call("read_page");
    expect([sent[0].name, sent.at(-1).snapshot.value]).toEqual(["read_page (call-1)", "succeeded"]);
    expect(sent.filter(({ snapshot }) => snapshot?.context)).toEqual([]);
  });
});

describe("a call of many rows", () => {
  test("has each row's call as a child", async () => {
    const { executor, pay, actors } = inspectedShop();
    pay({ many: true });
    await executor.call("pay", { records: ["a", "b"] });
    expect(actors().map((it) => [it.name, it.parent, it.snapshots.at(-1).status])).toEqual([
      ["pay (call-1)", undefined, "done"],
      ["pay rows (call-1)", "pay (call-1)", "done"],
      ["pay (call-1/a)", "pay (call-1)", "done"],
      ["pay (call-1/b)", "pay (call-1)", "done"],
    ]);
  });

  test("sends all of 500 rows, and a late inspector still gets their call", async () => {
    const { executor, pay, actors, connect } = inspectedShop();
    const { rows, markPaid } = server(executor, 500);
    pay({ many: true, run: markPaid });
    const receipt = await executor.call("pay", { records: [...rows.keys()] });
    expect(receipt.rows).toMatchObject({ ok: 500 });
    const rowCalls = actors().filter(({ name }) => name.includes("/"));
    expect(rowCalls.map(({ snapshots }) => snapshots.at(-1).output.action.record)).toEqual([
      ...rows.keys(),
    ]);

    connect();
    expect(actors()[0].snapshots.at(-1).output).toEqual(receipt);
  });

  test("masks a row's id that is a secret", async () => {
    const { executor, declare, pay, change, received } = inspectedShop();
    const card = "4111111111111111";
    declare("add", {
      params: z.object({ card: z.string() }),
      sensitive: ["card"],
      run: () => change(card, { id: card }),
    });
    pay({ many: true });
    await executor.call("add", { card });
    expect((await executor.call("pay", { records: [card] })).ok).toBe(true);
    expect(JSON.stringify(received)).not.toContain(card);
  });

  test("keeps a secret masked in every row", async () => {
    const { executor, pay, actors, received } = inspectedShop();
    pay({
      many: true,
      params: z.object({ pin: z.string() }),
      sensitive: ["pin"],
      run: ({ pin }) => throwing(`${pin} is wrong`)(),
    });
    await executor.call("pay", { records: ["a", "b"], pin: "hunter2" });
    expect(actors().at(-1).snapshots.at(-1).output).toMatchObject({
      action: { record: "b" },
      error: { message: expect.stringContaining("[masked] is wrong") },
    });
    expect(JSON.stringify(received)).not.toContain("hunter2");
  });
});

describe("a late result", () => {
  async function timedOut(declared) {
    const app = inspectedShop();
    const running = deferred();
    app.pay({
      params: z.object({ pin: z.string() }),
      sensitive: ["pin"],
      run: () => running.promise,
      timeout: 100,
      ...declared,
    });
    void app.executor.call("pay", { record: "a", pin: "hunter2" });
    await app.advance(100);
    return { ...app, running };
  }

  test("that is a failure arrives as a child of its call, with secrets masked", async () => {
    const { running, actors, received } = await timedOut();
    running.reject(new Error("hunter2 is wrong"));
    await settle();
    const [, late] = actors();
    expect([late.name, late.parent, late.snapshots.at(-1).output]).toEqual([
      "pay late result (call-1)",
      "pay (call-1)",
      { ok: false, message: expect.stringContaining("[masked] is wrong") },
    ]);
    expect(JSON.stringify(received)).not.toContain("hunter2");
  });

  test("that is a success arrives with the check of its expectation", async () => {
    const { running, change, actors, executor } = await timedOut();
    change("a", { paid: true });
    running.resolve();
    await settle();
    const [, { events, snapshots }] = actors();
    expect(events.at(-1).type).toBe("expect.met");
    expect(snapshots.at(-1).output).toEqual({ ...executor.calls()[0].late, ok: true });
  });

  test("of a row arrives under that row, and the call's own under the call", async () => {
    const { executor, pay, advance, actors } = inspectedShop();
    const { outcome, of } = outcomes();
    pay({ many: true, outcome });
    void executor.call("pay", { records: ["a"] });
    await advance(30_000);
    of.a.resolve();
    await settle();
    const late = actors().filter(({ name }) => name.includes("late result"));
    expect(late.map(({ parent, snapshots }) => [parent, snapshots.at(-1).output.ok])).toEqual([
      ["pay (call-1/a)", true],
      ["pay (call-1)", true],
    ]);
  });

  test.each([
    ["gives a reason", ({ args }) => `${args.pin} is wrong`],
    ["fails", ({ args }) => ({ fail: `${args.pin} is wrong` })],
    ["throws", ({ args }) => throwing(`${args.pin} is wrong`)()],
  ])("keeps a secret masked when its check %s", async (_, check) => {
    const { running, advance, actors, received } = await timedOut({
      expect: { desc: "The PIN is accepted", check },
    });
    running.resolve();
    await advance(2_000);
    expect(actors()[1].snapshots.at(-1).context.problem).toContain("[masked] is wrong");
    expect(JSON.stringify(received)).not.toContain("hunter2");
  });
});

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
