// @vitest-environment jsdom
import { render, screen } from "@testing-library/react";
import { createExecutor } from "surehand";
import { Assistant } from "surehand/assistant";
import { Devtools } from "surehand/devtools";
import { toToolSet } from "surehand/gateway";
import { AgentProvider, ConfirmPrompt, useAgentState } from "surehand/react";
import { exposeToWebMCP } from "surehand/webmcp";
import { expect, test } from "vitest";
import { setUp } from "../support/executor.ts";

const action = { id: "save", desc: "Save.", run() {} };

test.each([
  ["register", (executor) => executor.register(action, { confirm: "always" })],
  ["exposeState", (executor) => executor.exposeState("pin", () => 1, { sensitive: true })],
  ["exposeToWebMCP", (executor) => exposeToWebMCP(executor, { only: ["save"] })],
  ["toToolSet", () => toToolSet([], { needsApproval: true })],
])("%s refuses options, since it has none", (name, use) => {
  expect(() => use(createExecutor())).toThrow(`${name} takes no options`);
});

test("a list of actions can be registered with forEach", () => {
  const executor = createExecutor();
  [action].forEach(executor.register);
  expect(executor.tools()[0].name).toBe("save");
});

test.each([
  ["requireApproval", 'Write `confirm: "always"`'],
  ["description", 'Did you mean "desc"?'],
  ["inputSchema", 'Did you mean "params"?'],
  ["execute", 'Did you mean "run"?'],
])("another library's %s is answered with our key", (key, advice) => {
  expect(() => createExecutor().register({ ...action, [key]: true })).toThrow(advice);
});

test("an inspector's own inspect is refused as the inspector", () => {
  expect(() => createExecutor({ inspector: { next() {} } })).toThrow("Pass the inspector itself");
});

test("a wrong prop or option is reported, exposes nothing, and leaves the app standing", () => {
  const { executor, errors } = setUp();
  function App() {
    useAgentState("pin", "1234", { sensitive: true });
    return "The app";
  }
  render(
    <AgentProvider executor={executor}>
      <App />
      <Devtools readOnly />
      <ConfirmPrompt strict />
      <Assistant api="/chat" className="wide" />
    </AgentProvider>,
  );
  expect(errors).toEqual(
    ['"sensitive"', '"readOnly"', '"strict"', '"className"'].map((key) =>
      expect.stringContaining(key),
    ),
  );
  expect([
    executor.describe().state,
    screen.queryByRole("button"),
    document.body.textContent,
  ]).toEqual([{}, null, "The app"]);
});
