// @vitest-environment jsdom
import { once } from "node:events";
import { createServer } from "node:http";
import { act, render } from "@testing-library/react";
import { useState } from "react";
import { AgentProvider, useAgentTool, useRecords } from "surehand/react";
import { createTestAgent } from "surehand/testing";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { never } from "../support/executor.ts";

afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

/** An app that shows the change at once, and takes it back if `save` resolves to false. */
function withApp(save, options = {}) {
  function Tasks() {
    const [done, setDone] = useState(false);
    useAgentTool({
      id: "finish",
      desc: "Finish a task.",
      forRecords: useRecords([{ id: "t1", done }], { type: "task", fields: (task) => task }),
      sets: () => ({ done: true }),
      run() {
        setDone(true);
        void save().then(setDone);
      },
    });
    return null;
  }
  const step = vi.fn(act);
  const agent = createTestAgent({ act: step, ...options });
  render(
    <AgentProvider executor={agent.executor}>
      <Tasks />
    </AgentProvider>,
  );
  return {
    agent,
    step,
    finish: () => agent.call("finish", { record: "t1" }),
    late: () => agent.executor.calls()[0].late,
  };
}

const patch = async (origin = "") => (await fetch(`${origin}/tasks/t1`, { method: "PATCH" })).ok;
const endingOf = ({ error, outcome }) => error?.code ?? outcome;

const ANSWERS = [
  [200, "confirmed"],
  [403, "OUTCOME_FAILED"],
];

test.each(ANSWERS)("a mock that answers %i at once gives %s", async (status, ending) => {
  vi.stubGlobal("fetch", async () => new Response(null, { status }));
  expect(endingOf(await withApp(patch).finish())).toBe(ending);
});

test.each(ANSWERS)("a real server that answers %i gives %s", async (status, ending) => {
  const server = createServer((_, response) => response.writeHead(status).end());
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  // Node loads its HTTP client at the first request.
  await fetch(origin);
  expect(endingOf(await withApp(() => patch(origin)).finish())).toBe(ending);
});

test("a request that is never answered is unknown, with every timer of the runner faked", async () => {
  vi.useFakeTimers();
  vi.stubGlobal("fetch", never);
  expect(endingOf(await withApp(patch).finish())).toBe("OUTCOME_UNKNOWN");
});

test.each([
  [200, true],
  [403, false],
])("an answer of %i after the deadline is a late result", async (status, ok) => {
  const { agent, finish, late } = withApp(patch);
  vi.stubGlobal("fetch", () => agent.sleep(40_000).then(() => new Response(null, { status })));
  expect(endingOf(await finish())).toBe("OUTCOME_UNKNOWN");
  await agent.advance(12_000);
  expect(late()).toMatchObject({ ok });
});

test.each([
  [9_000, { ok: false, message: expect.stringContaining("taken back") }],
  [11_000, undefined],
])("a rollback after %i ms is judged on the agent's clock", async (delay, expected) => {
  const { agent, finish, late } = withApp(() => agent.sleep(delay).then(() => false));
  expect((await finish()).ok).toBe(true);
  await agent.advance(15_000);
  expect(late()).toEqual(expected);
});

test("the watch for a rollback does not poll through a long wait", async () => {
  const hour = 3_600_000;
  const { agent, step, finish } = withApp(patch, { timeouts: { outcome: hour } });
  vi.stubGlobal("fetch", () => agent.sleep(hour - 1_000).then(() => new Response()));
  expect(endingOf(await finish())).toBe("confirmed");
  await agent.advance(hour);
  // Two watches of ten seconds, with a step for each poll and for the time before it.
  expect(step.mock.calls.length).toBeLessThan(500);
});

test("a page that is behind the server has not taken a change back", async () => {
  const agent = createTestAgent();
  const { executor } = agent;
  const stored = { id: "t1", done: false };
  const fields = ({ done }) => ({ done });
  executor.exposeRecords(() => [{ id: "t1", done: false }], { type: "task", fields });
  executor.exposeResource({ type: "task", fields, get: async () => [{ ...stored }] });
  executor.register({
    id: "finish",
    desc: "Finish a task.",
    forRecords: "task",
    run: () => void (stored.done = true),
  });
  expect((await agent.call("finish", { record: "t1" })).changed.observed).toBe(true);
  await agent.advance(11_000);
  expect(executor.calls()[0].late).toBeUndefined();
});
