/** @jest-environment jest-fixed-jsdom */
import { fireEvent, render, screen } from "@testing-library/react";
import { createExecutor } from "surehand";
import { Assistant } from "surehand/assistant";
import { AgentProvider } from "surehand/react";

const streamOf = (...chunks) =>
  new Response(chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join(""));

test("the assistant runs a scripted model's call, and shows its reply", async () => {
  const executor = createExecutor();
  const run = jest.fn();
  executor.register({ id: "wave", desc: "Wave.", run });
  const fetch = jest
    .fn()
    .mockResolvedValueOnce(
      streamOf(
        { type: "start-step" },
        {
          type: "tool-input-available",
          toolCallId: "c1",
          toolName: "wave",
          input: {},
          dynamic: true,
        },
        { type: "finish", finishReason: "tool-calls" },
      ),
    )
    .mockResolvedValueOnce(
      streamOf(
        { type: "start-step" },
        { type: "text-start", id: "t" },
        { type: "text-delta", id: "t", delta: "I waved." },
        { type: "text-end", id: "t" },
        { type: "finish", finishReason: "stop" },
      ),
    );
  render(
    <AgentProvider executor={executor}>
      <Assistant api="/api/chat" fetch={fetch} defaultOpen />
    </AgentProvider>,
  );

  const message = await screen.findByLabelText("Message");
  fireEvent.change(message, { target: { value: "Wave" } });
  fireEvent.keyDown(message, { key: "Enter" });
  await screen.findAllByText("I waved.", {}, { timeout: 20_000 });
  expect(run).toHaveBeenCalledTimes(1);
});
