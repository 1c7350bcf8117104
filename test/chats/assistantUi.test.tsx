import { AssistantRuntimeProvider, useAui, useAuiState } from "@assistant-ui/react";
import { frontendTools, useChatRuntime } from "@assistant-ui/react-ai-sdk";
import {
  convertToModelMessages,
  lastAssistantMessageIsCompleteWithToolCalls,
  streamText,
} from "ai";
import { useImperativeHandle } from "react";
import { usePageInChat } from "./recipes/assistantUi.tsx";
import { testRecipe } from "./scenarios.tsx";

function Chat({ ref }) {
  const runtime = useChatRuntime({
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithToolCalls,
  });
  return (
    <AssistantRuntimeProvider runtime={runtime}>
      <Thread ref={ref} />
    </AssistantRuntimeProvider>
  );
}

function Thread({ ref }) {
  usePageInChat();
  const aui = useAui();
  const { isRunning, messages } = useAuiState(({ thread }) => thread);
  useImperativeHandle(ref, () => ({
    send: (text) => aui.thread.append(text),
    stop: () => aui.thread.cancelRun(),
    newThread: () => aui.threads.switchToNewThread(),
    isBusy: isRunning,
    messages,
  }));
}

testRecipe({
  files: ["assistantUi.tsx"],
  url: "/api/chat",
  Chat,
  pageRole: "user",
  route:
    ({ model }) =>
    async (request) => {
      const { messages, system, tools } = await request.json();
      return streamText({
        model,
        maxRetries: 0,
        messages: [{ role: "user", content: system }, ...(await convertToModelMessages(messages))],
        tools: frontendTools(tools),
      }).toUIMessageStreamResponse();
    },
});
