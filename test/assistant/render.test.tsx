import { renderToString } from "react-dom/server";
import { createExecutor } from "surehand";
import { useChatTools } from "surehand/assistant";
import { AgentProvider } from "surehand/react";
import { expect, test, vi } from "vitest";

function Chat() {
  useChatTools();
  return "chat";
}

test("rendering a chat tells the app's inspector nothing", () => {
  const inspect = vi.fn();
  const app = (
    <AgentProvider executor={createExecutor({ inspect })}>
      <Chat />
    </AgentProvider>
  );
  expect(renderToString(app)).toContain("chat");
  expect(inspect).not.toHaveBeenCalled();
});
