// @vitest-environment jsdom
import { useChat } from "@ai-sdk/react";
import { act, render, waitFor } from "@testing-library/react";
import { DefaultChatTransport } from "ai";
import { StrictMode } from "react";
import { useAssistant, useChatTools } from "surehand/assistant";
import { createGateway } from "surehand/gateway";
import { AgentProvider } from "surehand/react";
import { createTestAgent } from "surehand/testing";
import { describe, expect, test } from "vitest";
import { startProvider } from "../support/provider.ts";

const api = "http://127.0.0.1/chat";

function useOwnChat({ fetch }) {
  const { body, onToolCall, sendAutomaticallyWhen, connect } = useChatTools();
  const transport = new DefaultChatTransport({ api, body, fetch });
  const chat = connect(useChat({ transport, onToolCall, sendAutomaticallyWhen }));
  return { messages: chat.messages, send: (text) => chat.sendMessage({ text }) };
}

describe.each([
  ["useAssistant", useAssistant],
  ["useChatTools", useOwnChat],
])("finishTurn with %s", (_, useAnyChat) => {
  async function start(script) {
    const agent = createTestAgent({ act, timeouts: { expect: 60 } });
    agent.executor.register({ id: "clear", desc: "Clear.", kind: "danger", run() {} });
    agent.executor.register({ id: "hang", desc: "Never end.", run: () => new Promise(() => {}) });
    agent.executor.register({
      id: "fail",
      desc: "Change nothing.",
      run() {},
      expect: { desc: "It has changed", check: () => false },
    });
    const { model } = await startProvider(script);
    const gateway = createGateway({ model, authorize: () => true });
    const seen = {};
    function Chat() {
      Object.assign(seen, useAnyChat({ api, fetch: (...it) => gateway(new Request(...it)) }));
      return null;
    }
    render(
      <StrictMode>
        <AgentProvider executor={agent.executor}>
          <Chat />
        </AgentProvider>
      </StrictMode>,
    );
    act(() => void seen.send("Go"));
    return { agent, seen };
  }

  test("answers prompts, passes a call's deadline and waits for the last reply", async () => {
    const calls = (...names) => ({ calls: names.map((name) => ({ name })) });
    const { agent, seen } = await start([calls("clear", "hang"), calls("clear"), "All done."]);
    agent.answer("approve", "decline");
    await agent.finishTurn();
    expect(agent.executor.calls().map(({ receipt }) => receipt.error?.code)).toEqual([
      undefined,
      "EXECUTION_TIMEOUT",
      "CONFIRMATION_DECLINED",
    ]);
    expect(seen.messages.at(-1).parts.at(-1).text).toBe("All done.");
  });

  test("is not needed by a test that waits for the reply itself", async () => {
    const { agent, seen } = await start([
      { calls: [{ name: "clear" }, { name: "fail" }] },
      "Done.",
    ]);
    agent.answer("approve");
    const hasReply = () => expect(seen.messages.at(-1).parts.at(-1).text).toBe("Done.");
    await waitFor(hasReply, { timeout: 10_000 });
    expect(agent.executor.calls().map(({ receipt }) => receipt.error?.code)).toEqual([
      undefined,
      "EXPECTATION_FAILED",
    ]);
  });

  test("leaves a call alone that the test has taken in hand", async () => {
    const { agent } = await start([{ calls: [{ name: "fail" }] }, "Done."]);
    await act(
      () => new Promise((resolve) => agent.executor.subscribe((it) => it.call && resolve())),
    );
    await agent.lastCall().until("awaitExpect");
    await act(() => new Promise((resolve) => setTimeout(resolve, 150)));
    expect(agent.lastCall().states().at(-1)).toBe("awaitExpect");
    await agent.finishTurn();
  });

  test("rejects at a prompt with no answer, and can go on once there is one", async () => {
    const { agent, seen } = await start([{ calls: [{ name: "clear" }] }, "Cleared."]);
    await expect(agent.finishTurn()).rejects.toThrow("no answer is scripted");
    agent.answer("approve");
    await agent.finishTurn();
    expect(seen.messages.at(-1).parts.at(-1).text).toBe("Cleared.");
  });
});

test("finishTurn rejects if no message was sent", async () => {
  await expect(createTestAgent().finishTurn()).rejects.toThrow("No chat has sent a message");
});
