// @vitest-environment jsdom
import { act, render } from "@testing-library/react";
import { useState } from "react";
import { AgentProvider } from "surehand/react";
import { expect, test } from "vitest";
import { setUp } from "../support/executor.ts";
import { denying, ORDER, payroll, SALARY } from "../support/payroll.ts";
import { exposeToPolyfill } from "./polyfill.ts";

const locked = { available: () => "It is 91234" };

test("an outside agent's listings and results have nothing of a type that it may not read", async () => {
  const { executor } = setUp({
    policy: async (request) => (request.caller === "webmcp" ? denying("salary")(request) : "allow"),
  });
  payroll(executor, locked);
  const agent = exposeToPolyfill(executor);
  await expect.poll(() => agent.tool("raise"), { interval: 1 }).toBeDefined();

  const seen = JSON.stringify([
    (await agent.tool("raise")).description,
    await agent.call("read_page"),
    await agent.call("raise", { record: "pay-1", amount: 5 }),
    await agent.call("close_year"),
  ]);
  expect(seen).not.toMatch(SALARY);
  expect(seen).toMatch(ORDER);
  expect(seen).toContain("Unavailable now: the details are withheld");
});

test("the listings follow a provider's policy as it changes", async () => {
  const { executor } = setUp();
  payroll(executor, locked);
  const agent = exposeToPolyfill(executor);
  const listed = () =>
    expect.poll(async () => (await agent.tool("raise"))?.description, { interval: 1 });
  const { rerender } = render(<AgentProvider executor={executor} policy={denying()} />);
  await listed().toContain("withheld");

  rerender(<AgentProvider executor={executor} policy={() => "allow"} />);
  await listed().toMatch(SALARY);
});

test("a policy that sets state is not asked without end", async () => {
  const { executor } = setUp();
  payroll(executor, locked);
  exposeToPolyfill(executor);
  let asked = 0;
  function App() {
    const [, setCount] = useState(0);
    function policy() {
      setCount(++asked);
      return "allow";
    }
    return <AgentProvider executor={executor} policy={asked < 1_000 ? policy : undefined} />;
  }
  await act(async () => void render(<App />));
  for (let before = -1; before < asked;) {
    before = asked;
    await act(async () => {});
  }
  expect(asked).toBeGreaterThan(0);
  expect(asked).toBeLessThan(100);
});
