import { CopilotKitProvider, useAgent, useCopilotKit } from "@copilotkit/react-core/v2";
import { BuiltInAgent, CopilotRuntime, createCopilotRuntimeHandler } from "@copilotkit/runtime/v2";
import { useImperativeHandle, useState } from "react";
import { usePageInChat } from "./recipes/copilotKit.tsx";
import { testRecipe } from "./scenarios.tsx";

const url = "/api/copilotkit";

function Chat({ ref }) {
  return (
    <CopilotKitProvider runtimeUrl={url} enableInspector={false}>
      <Thread ref={ref} />
    </CopilotKitProvider>
  );
}

function Thread({ ref }) {
  usePageInChat();
  const { copilotkit } = useCopilotKit();
  const { agent } = useAgent();
  const [runs, setRuns] = useState(0);
  useImperativeHandle(ref, () => ({
    async send(content) {
      setRuns((count) => count + 1);
      agent.addMessage({ id: crypto.randomUUID(), role: "user", content });
      await copilotkit.runAgent({ agent });
      setRuns((count) => count - 1);
    },
    stop: () => copilotkit.stopAgent({ agent }),
    newThread() {
      Object.assign(agent, { threadId: crypto.randomUUID() }).setMessages([]);
    },
    clear: () => agent.setMessages([]),
    isBusy: runs > 0 || copilotkit.runtimeConnectionStatus !== "connected",
    get messages() {
      return agent.messages;
    },
  }));
}

testRecipe({
  files: ["copilotKit.tsx"],
  url,
  Chat,
  pageRole: "system",
  leavesBy: ["send", "newThread", "clear"],
  route({ model }) {
    const agent = new BuiltInAgent({ model, maxSteps: 5, maxRetries: 0 });
    const runtime = new CopilotRuntime({ agents: { default: agent } });
    return createCopilotRuntimeHandler({ runtime, basePath: url });
  },
});
