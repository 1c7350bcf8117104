import { act, render, screen } from "@testing-library/react";
// @vitest-environment jsdom
// The techniques of docs/testing.md, in full.
import { useState } from "react";
import { callMachine } from "surehand/machines";
import { AgentProvider, useAgentTool } from "surehand/react";
import { callAt, createTestAgent, standInEffects, type TestAgent } from "surehand/testing";
import { afterEach, expect, test, vi } from "vitest";
import { createActor } from "xstate";

type Api = { publish: () => Promise<string>; remove: () => void };

function Note({ api }: { api: Api }) {
  const [status, setStatus] = useState("draft");
  useAgentTool({
    id: "publish_note",
    desc: "Publish the note.",
    run: async () => setStatus(await api.publish()),
    expect: { desc: "The note is public", check: () => status === "public" || `It is ${status}` },
  });
  useAgentTool({ id: "delete_note", desc: "Delete the note.", kind: "danger", run: api.remove });
  return <p>{status}</p>;
}

test("a note that is held for review is not reported as published", async () => {
  const agent = createTestAgent({ act });
  render(
    <AgentProvider executor={agent.executor}>
      <Note api={{ publish: async () => "in review", remove() {} }} />
    </AgentProvider>,
  );

  const receipt = await agent.call("publish_note");
  expect(receipt).toMatchObject({ ok: false, ran: true, error: { code: "EXPECTATION_FAILED" } });
});

test("a declined delete never runs", async () => {
  const agent = createTestAgent({ act });
  const remove = vi.fn();
  render(
    <AgentProvider executor={agent.executor}>
      <Note api={{ publish: vi.fn(), remove }} />
    </AgentProvider>,
  );

  agent.answer("decline");
  const receipt = await agent.call("delete_note");
  expect(receipt).toMatchObject({ error: { code: "CONFIRMATION_DECLINED" } });
  expect(remove).not.toHaveBeenCalled();
});

test("an approval does not cover a total that changed meanwhile", async () => {
  const agent = createTestAgent();
  let total = 40;
  agent.executor.register({
    id: "refund",
    desc: "Refund the order.",
    kind: "danger",
    summary: () => `Refund $${total}`,
    run() {},
  });

  const call = await agent.start("refund");
  await call.until("confirm");
  total = 400;
  agent.answer("approve");

  expect(await call.finish()).toMatchObject({ error: { code: "APPROVAL_STALE" } });
  expect(call.states().join(" ")).toBe("queued lookup validate policy confirm lookup failed");
});

function show(agent: TestAgent, publish: Api["publish"]) {
  render(
    <AgentProvider executor={agent.executor}>
      <Note api={{ publish, remove() {} }} />
    </AgentProvider>,
  );
}

const publishAfter = (ms: number) => () =>
  new Promise<string>((resolve) => setTimeout(resolve, ms, "public"));

afterEach(() => void vi.useRealTimers());

test("a server that takes 40 seconds is too slow", async () => {
  const agent = createTestAgent({ act });
  show(agent, () => agent.sleep(40_000).then(() => "public"));
  expect(await agent.call("publish_note")).toMatchObject({ error: { code: "EXECUTION_TIMEOUT" } });
});

test("a fake timer of 5 seconds is waited for", async () => {
  vi.useFakeTimers();
  const agent = createTestAgent({ act, advanceTimers: vi.advanceTimersByTime });
  show(agent, publishAfter(5_000));
  expect((await agent.call("publish_note")).ok).toBe(true);
});

test("real work ends while the simulated clock stands still", async () => {
  const agent = createTestAgent({ act });
  show(agent, publishAfter(5));
  const call = await agent.start("publish_note");
  await screen.findByText("public");
  expect((await call.finish()).ok).toBe(true);
});

test("an expectation has two seconds", () => {
  const { actor, clock } = callAt("awaitExpect");
  clock.increment(2_000);
  expect(actor.getSnapshot().output).toMatchObject({ error: { code: "EXPECTATION_FAILED" } });
});

test("a denied call does not reach my effect", () => {
  const run = vi.fn();
  const machine = callMachine.provide({ actions: { ...standInEffects("PERMISSION_DENIED"), run } });
  const actor = createActor(machine, { input: { callId: "1", actionId: "save" } }).start();
  expect(actor.getSnapshot().value).toBe("failed");
  expect(run).not.toHaveBeenCalled();
});
