import { renderToString } from "react-dom/server";
import { createExecutor } from "surehand";
import { AgentProvider } from "surehand/react";
import { expect, test, vi } from "vitest";
import { Counter } from "./Counter.tsx";
import { inBothModes } from "./harness.tsx";
import { SERVER_HTML, ServerApp } from "./ServerApp.tsx";

function forbidden() {
  throw new Error("A prerender may use no random number");
}

inBothModes((_, Mode) => {
  test("the app renders on a server, with no window and no random numbers", () => {
    expect(typeof window).toBe("undefined");
    vi.spyOn(Math, "random").mockImplementation(forbidden);
    vi.spyOn(crypto, "randomUUID").mockImplementation(forbidden);
    vi.spyOn(crypto, "getRandomValues").mockImplementation(forbidden);
    let executor;

    const html = renderToString(
      <Mode>
        <ServerApp create={() => (executor = createExecutor())} />
      </Mode>,
    );

    expect(html).toBe(SERVER_HTML);
    expect(executor.describe()).toEqual({ actions: [], records: [], state: {}, scopes: [] });
  });
});

test("a hook outside a provider names the remedy", () => {
  expect(() => renderToString(<Counter />)).toThrow("Wrap the app in <AgentProvider");
});

test("a provider with no executor names the remedy", () => {
  expect(() => renderToString(<AgentProvider />)).toThrow("createExecutor()");
});
