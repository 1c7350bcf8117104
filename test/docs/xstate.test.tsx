// @vitest-environment jsdom
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { act, render } from "@testing-library/react";
import { useActorRef, useSelector } from "@xstate/react";
import { Fragment, StrictMode } from "react";
import { AgentProvider, useAgentState, useAgentTool } from "surehand/react";
import { createTestAgent } from "surehand/testing";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { createActor, createMachine, fromPromise } from "xstate";
import { failure } from "../support/crm.ts";
import { samplesIn } from "./samples.ts";
import { typeCheck } from "./typeCheck.ts";

const folder = mkdtempSync(join(import.meta.dirname, "extracted-"));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllGlobals());
for (const { file, code } of samplesIn(readFileSync("docs/xstate.md", "utf8")))
  writeFileSync(join(folder, file), code);
const { checkout } = await import(join(folder, "checkout.ts"));
const { CheckoutTools } = await import(join(folder, "CheckoutTools.tsx"));
const { accepts, sendAndWait } = await import(join(folder, "events.ts"));

const input = { items: [{ id: "tea", quantity: 1 }] };
const unavailable = (reason) => ({ ...failure("ACTION_UNAVAILABLE", reason), ran: false });
const accept = () => new Response();
const decline = () => new Response("The card has expired", { status: 402 });
const lose = () => Promise.reject(new TypeError("Failed to fetch"));

const MISTAKES = `import { createActor } from "xstate";
import { checkout } from "./checkout";
import { send, sendAndWait } from "./events";
const actor = createActor(checkout, { input: { items: [] } });
// @ts-expect-error
send(actor, { type: "pya" });
// @ts-expect-error
send(actor, { type: "setQuantity", id: "tea" });
// @ts-expect-error
void sendAndWait(actor, { type: "pay" }, { isDone: (it) => it.matches("piad"), errorOf() {} });
const { state } = await sendAndWait(actor, { type: "pay" }, { isDone() {}, errorOf() {} });
// @ts-expect-error
void (state === "piad");`;

test("the samples have sound types, which refuse a wrong event or state", () => {
  writeFileSync(join(folder, "mistakes.ts"), MISTAKES);
  expect(typeCheck(folder)).toEqual({ status: 0, stdout: "" });
});

describe.each([
  ["without StrictMode", Fragment],
  ["in StrictMode", StrictMode],
])("the checkout %s", (_, Mode) => {
  /** The server takes `ms` for each of its answers. Without `actor`, React owns the machine. */
  function open({ answers = [accept], ms = 5_000, actor } = {}) {
    const agent = createTestAgent({ act });
    const fetch = vi.fn(() => agent.sleep(ms).then(answers.shift()));
    vi.stubGlobal("fetch", fetch);
    function Owned() {
      return <CheckoutTools actor={useActorRef(checkout, { input })} />;
    }
    const app = (key) => (
      <Mode>
        <AgentProvider executor={agent.executor}>
          {actor ? <CheckoutTools actor={actor} /> : <Owned key={key} />}
        </AgentProvider>
      </Mode>
    );
    const { rerender } = render(app("first"));
    return {
      agent,
      fetch,
      remount: () => rerender(app("second")),
      pay: () => (agent.answer("approve"), agent.call("pay")),
      beginToPay: () => (agent.answer("approve"), agent.start("pay")),
      setQuantity: (quantity) => agent.call("set_quantity", { record: "tea", quantity }),
    };
  }

  test("shows its state and its items, and an event changes an item", async () => {
    const { agent, setQuantity } = open();
    expect(await setQuantity(3)).toMatchObject({
      ok: true,
      changed: { records: { updated: [{ id: "tea", values: { quantity: [1, 3] } }] } },
    });
    expect(agent.executor.describe()).toMatchObject({
      state: { checkout: { cart: "editing" } },
      records: [{ id: "tea", fields: { quantity: 3 } }],
    });
  });

  test("gives the description of a transition whose guard refuses", async () => {
    expect(await open().setQuantity(11)).toMatchObject(
      failure("EXECUTION_FAILED", "Nobody may buy more than 10 of an item"),
    );
  });

  test("names a guard that refuses, before the person is asked", async () => {
    const { agent, setQuantity } = open();
    await setQuantity(0);
    expect(await agent.call("pay")).toMatchObject(
      unavailable('The guard "hasItems" refuses "pay"'),
    );
  });

  test("fails an event that the state ignores, although the item has that value", async () => {
    const actor = createActor(checkout, { input }).start();
    const { setQuantity } = open({ actor });
    act(() => actor.send({ type: "pay" }));
    expect(await setQuantity(1)).toMatchObject(
      failure("EXECUTION_FAILED", 'ignores "setQuantity" in the state "paying"'),
    );
  });

  test("succeeds once the machine is paid, and does not pay again", async () => {
    const { agent, pay, fetch } = open();
    expect(await pay()).toEqual({
      ok: true,
      action: { id: "pay", description: "Pay for the cart." },
      expect: "The cart is paid",
      data: { state: "paid" },
      changed: expect.objectContaining({
        state: [{ key: "checkout", from: { cart: "editing" }, to: "paid" }],
      }),
    });
    expect(await agent.call("pay")).toMatchObject(unavailable('"done"'));
    expect(fetch).toHaveBeenCalledOnce();
  });

  test("fails as soon as the machine has its error, and a second try is judged anew", async () => {
    const { agent, pay, beginToPay } = open({ answers: [decline, accept] });
    await beginToPay();
    await agent.advance(5_500);
    expect(agent.executor.calls()[0].receipt).toMatchObject(
      failure("EXECUTION_FAILED", "The card has expired"),
    );
    expect((await pay()).ok).toBe(true);
  });

  test("calls a lost reply unknown, although the machine is in its error state", async () => {
    expect(await open({ answers: [lose] }).pay()).toMatchObject(failure("OUTCOME_UNKNOWN", ""));
  });

  test.each([
    [accept, { ok: true }],
    [decline, { ok: false, message: expect.stringContaining("The card has expired") }],
  ])("calls a slow payment unknown, and reports its end later (%#)", async (answer, late) => {
    const { agent, pay } = open({ answers: [answer], ms: 40_000 });
    expect(await pay()).toMatchObject(failure("EXECUTION_TIMEOUT", "unknown"));
    await agent.advance(11_000);
    expect(agent.executor.calls()[0].late).toMatchObject(late);
  });

  test("calls a payment unknown if its actor is stopped, and sends nothing more", async () => {
    const actor = createActor(checkout, { input }).start();
    const { beginToPay, setQuantity } = open({ actor });
    const call = await beginToPay();
    await call.until("run");
    actor.stop();
    expect(await call.finish()).toMatchObject(failure("OUTCOME_UNKNOWN", ""));
    expect(await setQuantity(1)).toMatchObject(failure("EXECUTION_FAILED", '"stopped"'));
  });

  test("calls a payment unknown if React unmounts its actor, and is free again later", async () => {
    const { agent, beginToPay, remount, pay } = open({ answers: [accept, accept] });
    const timers = vi.spyOn(globalThis, "setTimeout");
    const call = await beginToPay();
    await call.until("run");
    remount();
    expect(await call.finish()).toMatchObject(failure("EXECUTION_TIMEOUT", "unknown"));
    expect(await agent.call("pay")).toMatchObject(unavailable("not finished"));

    const [giveUp] = timers.mock.calls.find(([, ms]) => ms === 300_000);
    giveUp();
    await agent.advance(3_000);
    expect(agent.executor.calls()[0].late).toBeUndefined();
    expect((await pay()).ok).toBe(true);
  });

  test("has checks that notice when nothing was sent", async () => {
    const { agent } = open();
    agent.answer("approve");
    const receipts = [
      await agent.callWithoutRun("set_quantity", { record: "tea", quantity: 2 }),
      await agent.callWithoutRun("pay"),
    ];
    expect(receipts).toMatchObject(Array(2).fill(failure("EXPECTATION_FAILED", "")));
  });
});

describe("the recipe, on an editor that saves", () => {
  function open({ initial = "idle", saved = {}, saving = {}, save, ms = 5_000 } = {}) {
    const agent = createTestAgent({ act });
    const src = fromPromise(save ?? (() => agent.sleep(ms)));
    const states = {
      idle: { on: { save: "saving" } },
      saving: { invoke: { src, onDone: "saved", onError: "failed" }, ...saving },
      saved,
      failed: {},
    };
    const actor = createActor(createMachine({ initial, states })).start();
    function Tools() {
      useAgentState(
        "editor",
        useSelector(actor, (it) => it.value),
      );
      useAgentTool({
        id: "save",
        desc: "Save.",
        available: () => accepts(actor, { type: "save" }),
        run: () =>
          sendAndWait(
            actor,
            { type: "save" },
            {
              isDone: (it) => it.matches("saved"),
              errorOf: (it) => it.matches("failed") && "It was not saved",
            },
          ),
        expect: { desc: "It is saved", check: ({ data }) => data.state === "saved" },
      });
      return null;
    }
    render(
      <AgentProvider executor={agent.executor}>
        <Tools />
      </AgentProvider>,
    );
    return { agent, actor };
  }

  test("does not take an earlier save for that of the call", async () => {
    const save = () => Promise.reject(new Error("Full"));
    const { agent } = open({ initial: "saved", saved: { on: { save: "saving" } }, save });
    expect(await agent.call("save")).toMatchObject(failure("EXECUTION_FAILED", "not saved"));
  });

  test("succeeds when it saves again", async () => {
    const { agent } = open({ initial: "saved", saved: { on: { save: "saving" } } });
    expect(await agent.call("save")).toMatchObject({ ok: true, data: { state: "saved" } });
  });

  test("fails if a catch-all takes the event in the promised state", async () => {
    const { agent } = open({ initial: "saved", saved: { on: { "*": { actions() {} } } } });
    expect(await agent.call("save")).toMatchObject(failure("EXECUTION_FAILED", "started nothing"));
  });

  test("is unknown if its actor is stopped, also where no request shows the work", async () => {
    const { agent, actor } = open();
    const call = await agent.start("save");
    actor.stop();
    expect(await call.finish()).toMatchObject(failure("OUTCOME_UNKNOWN", "did not finish"));
  });

  test("fails if a guard falls back to the error state", async () => {
    const save = [{ guard: () => false, target: "saving" }, { target: "failed" }];
    const { agent } = open({ initial: "saved", saved: { on: { save } } });
    expect(await agent.call("save")).toMatchObject(failure("EXECUTION_FAILED", "not saved"));
  });

  test("stays a success when the machine goes back to idle", async () => {
    const { agent, actor } = open({ saved: { on: { rest: "idle" } } });
    expect((await agent.call("save")).ok).toBe(true);
    await agent.advance(2_000);
    act(() => actor.send({ type: "rest" }));
    await agent.advance(9_000);
    expect(agent.executor.calls()[0].late).toBeUndefined();
  });

  test("is unknown if the machine leaves for a state that says nothing of the save", async () => {
    const { agent, actor } = open({ saving: { on: { cancel: "idle" } } });
    const call = await agent.start("save");
    act(() => actor.send({ type: "cancel" }));
    expect(await call.finish()).toMatchObject(failure("EXECUTION_TIMEOUT", "unknown"));
  });

  test.each([
    ["leaves open", () => fetch("/api/save", { method: "POST" })],
    ["aborts", ({ signal }) => fetch("/api/save", { method: "POST", signal })],
  ])("is unknown if the machine gives up, and %s its request", async (_, save) => {
    vi.stubGlobal(
      "fetch",
      (_, { signal }) =>
        new Promise((_, reject) => signal?.addEventListener("abort", () => reject(signal.reason))),
    );
    const { agent, actor } = open({ saving: { on: { giveUp: "failed" } }, save });
    void agent.sleep(60_000);
    const call = await agent.start("save");
    act(() => actor.send({ type: "giveUp" }));
    expect(await call.finish()).toMatchObject(failure("OUTCOME_UNKNOWN", "not saved"));
  });
});

test("an error that the machine does not handle is the call's failure", async () => {
  const agent = createTestAgent();
  const src = fromPromise(() => Promise.reject(new Error("The disk is full")));
  const states = { idle: { on: { save: "saving" } }, saving: { invoke: { src } } };
  const actor = createActor(createMachine({ initial: "idle", states })).start();
  const run = () => sendAndWait(actor, { type: "save" }, { isDone() {}, errorOf() {} });
  agent.executor.register({ id: "save", desc: "Save.", run });
  expect(await agent.call("save")).toMatchObject(failure("EXECUTION_FAILED", "disk is full"));
});

test("one inspector is told of the app's actor and of the call", async () => {
  const received = [];
  vi.stubGlobal("open", () => ({ postMessage: (message) => received.push(message) }));
  vi.stubGlobal("requestIdleCallback", queueMicrotask);
  const { App, executor } = await import(join(folder, "App.tsx"));
  window.dispatchEvent(new MessageEvent("message", { data: { type: "@statelyai.connected" } }));
  render(<App {...input} />);
  const receipt = await act(() => executor.call("set_quantity", { record: "tea", quantity: 2 }));
  expect(receipt.ok).toBe(true);

  const eventsOf = (name) => {
    const { sessionId } = received.find((it) => it.name === name);
    const own = received.filter((it) => it.type === "@xstate.event" && it.sessionId === sessionId);
    return own.map(({ event }) => event.type);
  };
  expect(eventsOf("checkout")).toEqual(["xstate.init", "setQuantity"]);
  expect(eventsOf("set_quantity (call-1)")).toContain("expect.met");
});
