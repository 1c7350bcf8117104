import "@mcp-b/webmcp-polyfill/iife";
import { act, fireEvent, render, screen, waitFor } from "@testing-library/react";
import { useState } from "react";
import { createExecutor } from "surehand";
import { Devtools } from "surehand/devtools";
import {
  AgentProvider,
  ConfirmPrompt,
  useAgentTool,
  useElementTool,
  useFormTool,
  useRecords,
  useResource,
} from "surehand/react";
import { createTestAgent } from "surehand/testing";
import { exposeToWebMCP } from "surehand/webmcp";
import * as z from "zod";

const ORDERS = [{ id: "o1", status: "paid" }];

function App() {
  const [task, setTask] = useState({ id: "t1", text: "Milk" });
  const rename = (text) => setTask({ id: "t1", text });
  useRecords([task], { type: "task", fields: ({ text }) => ({ text }) });
  useAgentTool({
    id: "rename",
    desc: "Rename a task.",
    forRecords: "task",
    params: z.object({ text: z.string() }),
    confirm: "always",
    run: ({ text }) => rename(text),
    expect: { desc: "Renamed", check: ({ args }) => task.text === args.text },
  });
  useResource({
    type: "order",
    get: async () => ORDERS,
    find: async () => ({ items: ORDERS, total: 1 }),
    fields: ({ status }) => ({ status }),
  });
  useAgentTool({
    id: "status",
    desc: "Give an order's status.",
    kind: "read",
    forRecords: "order",
    run: (_, { fields }) => fields.status,
  });
  const button = useElementTool({ id: "clear", desc: "Clear the task.", action: "click" });
  const form = useFormTool({ id: "edit", desc: "Edit the task." });
  function submit(event) {
    event.preventDefault();
    rename(new FormData(event.currentTarget).get("text"));
  }

  return (
    <>
      <h1>Task: {task.text}</h1>
      <button ref={button} onClick={() => rename("")}>
        Clear
      </button>
      <form ref={form} onSubmit={submit}>
        <input name="text" aria-label="New text" />
        <button>Save</button>
      </form>
    </>
  );
}

function show({ executor }, extra) {
  render(
    <AgentProvider executor={executor}>
      <App />
      {extra}
    </AgentProvider>,
  );
}

const heading = () => document.querySelector("h1").textContent;

test("the environment is the one that lacks these globals", () => {
  expect([typeof structuredClone, typeof MessageChannel]).toEqual(["undefined", "undefined"]);
});

describe.each(["real", "fake"])("with %s timers", (timers) => {
  const options = timers === "fake" ? { advanceTimers: jest.advanceTimersByTime } : {};
  if (timers === "fake") beforeEach(() => void jest.useFakeTimers());
  afterEach(() => void jest.useRealTimers());

  test("a call takes params, and a schema may turn them into a date", async () => {
    const executor = createExecutor();
    const params = z.object({ day: z.string().transform((text) => new Date(text)) });
    const run = ({ day }) => day.getUTCFullYear();
    executor.register({ id: "year", desc: "Give the year.", kind: "read", params, run });
    expect(await executor.call("year", { day: "2020-05-01" })).toMatchObject({ data: 2020 });
  });

  test("a test agent without React waits out promises, and times a hung run out", async () => {
    const agent = createTestAgent(options);
    async function run() {
      for (let link = 0; link < 1_000; link++) await Promise.resolve();
    }
    agent.executor.register({ id: "long", desc: "Work.", run });
    agent.executor.register({ id: "hang", desc: "Hang.", run: () => new Promise(() => {}) });
    expect(await agent.call("long")).toMatchObject({ ok: true });
    expect((await agent.call("hang")).error.code).toBe("EXECUTION_TIMEOUT");
  });

  test("a scripted edit is what runs", async () => {
    const agent = createTestAgent({ act, ...options });
    show(agent);
    agent.answer({ approve: { args: { text: "Tea" } } });
    const receipt = await agent.call("rename", { record: "t1", text: "Bread" });
    expect([receipt.expect, heading()]).toEqual(["Renamed", "Task: Tea"]);
  });

  test("the prompt takes an edit, beside the devtools", async () => {
    const agent = createTestAgent({ act, ...options });
    show(agent, [<ConfirmPrompt key="prompt" />, <Devtools key="devtools" defaultOpen />]);
    const call = await agent.start("rename", { record: "t1", text: "Bread" });
    fireEvent.change(await screen.findByDisplayValue("Bread"), { target: { value: "Tea" } });
    fireEvent.click(screen.getByText("Approve", { selector: "dialog button" }));
    expect([(await call.finish()).expect, heading()]).toEqual(["Renamed", "Task: Tea"]);
  });

  test("a resource is searched, and its row is acted on", async () => {
    const agent = createTestAgent({ act, ...options });
    show(agent);
    expect(JSON.stringify(await agent.call("read_page", { type: "order" }))).toContain('"paid"');
    expect(await agent.call("status", { record: "o1" })).toMatchObject({ ok: true, data: "paid" });
  });

  test("a form is filled in and submitted, and a button is clicked", async () => {
    const agent = createTestAgent({ act, ...options });
    show(agent);
    expect(await agent.call("edit", { text: "Tea" })).toMatchObject({ ok: true });
    expect(heading()).toBe("Task: Tea");
    expect(await agent.call("clear")).toMatchObject({ ok: true });
    expect(heading()).toBe("Task: ");
  });
});

test("a WebMCP tool that was called is withdrawn", async () => {
  const { modelContext } = document;
  const stop = exposeToWebMCP(createExecutor());
  const [tool] = await modelContext.getTools();
  expect(JSON.parse(await modelContext.executeTool(tool, "{}"))).toMatchObject({ ok: true });
  stop();
  await waitFor(async () => expect(await modelContext.getTools()).toEqual([]));
});
