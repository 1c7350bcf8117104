import { act, renderHook, waitFor } from "@testing-library/react";
import { StrictMode } from "react";
import { createExecutor } from "surehand";
import { useAssistant } from "surehand/assistant";
import { createGateway } from "surehand/gateway";
import { AgentProvider } from "surehand/react";
import { expect, vi } from "vitest";
import { SimulatedClock } from "xstate";
import { mockProvider } from "./mockProvider.ts";
import { declareTasks } from "./tasks.ts";

export const until = (condition) => waitFor(condition, { timeout: 20_000, interval: 5 });

/** `useAssistant` on a task list, through the real gateway and adapter to a scripted model. */
export function startChat(
  dialect,
  script,
  { window, gateway: limits, executor: settings, ...options } = {},
) {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const provider = mockProvider(dialect, script, { window });
  const gateway = createGateway({
    model: provider.model,
    authorize: () => true,
    maxRetries: 0,
    ...limits,
  });
  const errors = [];
  const clock = new SimulatedClock();
  const executor = createExecutor({
    clock,
    onError: ({ message }) => errors.push(message),
    ...settings,
  });
  const fetch = (url, init) => gateway(new Request(new URL(url, "http://127.0.0.1"), init));

  const hook = renderHook((props) => useAssistant({ api: "/chat", fetch, ...options, ...props }), {
    wrapper: ({ children }) => (
      <StrictMode>
        <AgentProvider executor={executor}>{children}</AgentProvider>
      </StrictMode>
    ),
  });
  const chat = () => hook.result.current;
  const idle = () => until(() => expect(chat().busy).toBe(false));
  const start = (work) => act(() => void work());

  return {
    ...declareTasks(executor),
    ...hook,
    executor,
    provider,
    clock,
    errors,
    chat,
    idle,
    start,
    async say(text) {
      start(() => chat().send(text));
      await idle();
    },
    async retry() {
      start(() => chat().retry());
      await idle();
    },
    /** The text of each message on the screen. */
    texts: () =>
      chat().messages.flatMap(({ parts }) =>
        parts.flatMap((it) => (it.type === "text" ? it.text : [])),
      ),
    /** The items of this kind in the provider's latest request. */
    sent: (kind) => provider.requests.at(-1).items.filter((item) => item.kind === kind),
  };
}

/** Each request starts with all of the one before it, byte for byte. */
export function expectOnlyGrowth(requests) {
  const bytes = ({ system, tools, messages }) =>
    JSON.stringify([system, tools, ...messages]).slice(0, -1);
  for (const [index, request] of requests.slice(1).entries()) {
    const previous = bytes(requests[index]);
    expect(bytes(request).slice(0, previous.length)).toBe(previous);
  }
}
