// @vitest-environment jsdom
import { act, render, screen } from "@testing-library/react";
import { AgentProvider, useElementTool, useFormTool } from "surehand/react";
import { createTestAgent } from "surehand/testing";
import { expect, test, vi } from "vitest";

function setUp(declared = {}) {
  const agent = createTestAgent();
  const { executor } = agent;
  const rows = ["a", "b"].map((id) => ({ id, done: false }));
  executor.exposeRecords(() => rows, { type: "task", fields: ({ done }) => ({ done }) });
  const run = vi.fn(() => rows.forEach((row) => (row.done = true)));
  executor.register({ id: "finish", desc: "Finish.", run, ...declared });
  return { agent, executor, run, rows };
}

const checking = (check) => ({ expect: { desc: "It is done", check } });
const sets = { forRecords: "task", sets: () => ({ done: true }) };

test.each([
  ["no check", {}, {}, undefined],
  ["a check that is always true", checking(() => true), {}, undefined],
  [
    "a check that reads the record",
    checking(({ record }) => record("a").done),
    {},
    "EXPECTATION_FAILED",
  ],
  ["sets", sets, { record: "a" }, "EXPECTATION_FAILED"],
  ["creates", { creates: "task" }, {}, "EXPECTATION_FAILED"],
  ["many rows", { ...sets, many: true }, { records: ["a", "b"] }, "ROWS_FAILED"],
])(
  "an action with %s is judged without its run and its outcome",
  async (_, declared, args, code) => {
    const outcome = vi.fn(async () => {});
    const { agent, run } = setUp({ ...declared, outcome });
    const receipt = await agent.callWithoutRun("finish", args);
    expect(receipt.error?.code).toBe(code);
    expect(receipt.outcome).toBeUndefined();
    expect(receipt.warnings.join()).toContain("`run` was skipped");
    expect([run.mock.calls, outcome.mock.calls]).toEqual([[], []]);
  },
);

test("the steps of a flow are skipped", async () => {
  const { agent, executor, run } = setUp(sets);
  const steps = [{ action: "finish", args: { record: "a" } }];
  executor.register({ id: "flow", desc: "Flow.", steps });
  expect((await agent.callWithoutRun("flow")).error.code).toBe("STEP_FAILED");
  expect(run).not.toHaveBeenCalled();
});

test("a check that reads data is warned of, and exposed once it has some", async () => {
  const { agent } = setUp(checking(({ data }) => data.ok));
  const blind = await agent.callWithoutRun("finish");
  expect([blind.ok, blind.warnings.join()]).toEqual([
    false,
    expect.stringContaining("Pass `{ data }`"),
  ]);
  expect((await agent.callWithoutRun("finish", {}, { data: { ok: true } })).ok).toBe(true);
  await expect(agent.callWithoutRun("finish", {}, { ok: true })).rejects.toThrow("ok");
});

test("other calls run, also one that is made meanwhile, and no option of theirs skips the run", async () => {
  const { agent, executor, run } = setUp();
  const others = [];
  const stop = executor.subscribe(() => (stop(), others.push(executor.call("finish"))));
  await agent.callWithoutRun("finish");
  await agent.call("finish");
  expect([others.length, run.mock.calls.length]).toEqual([1, 2]);
  vi.spyOn(console, "error").mockImplementation(() => {});
  const refused = await agent.call("finish", {}, { standIn: {} });
  expect(refused).toMatchObject({ ok: false, ran: false });
});

test("no control is operated, and no form is filled or submitted", async () => {
  const heard = vi.fn((event) => event.preventDefault());
  function App() {
    const button = useElementTool({ id: "press", desc: "Press." });
    const form = useFormTool({ id: "send", desc: "Send." });
    return (
      <form ref={form} onSubmit={heard}>
        <input name="note" onChange={heard} />
        <button ref={button} onClick={heard}>
          Send
        </button>
      </form>
    );
  }
  const agent = createTestAgent({ act });
  render(
    <AgentProvider executor={agent.executor}>
      <App />
    </AgentProvider>,
  );
  expect((await agent.callWithoutRun("press")).ok).toBe(true);
  expect((await agent.callWithoutRun("send", { note: "Hello" })).ok).toBe(true);
  expect([heard.mock.calls, screen.getByRole("textbox").value]).toEqual([[], ""]);
});
