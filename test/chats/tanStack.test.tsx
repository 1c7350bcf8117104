import {
  chat,
  chatParamsFromRequest,
  mergeAgentTools,
  toServerSentEventsResponse,
} from "@tanstack/ai";
import { openaiCompatibleText } from "@tanstack/ai-openai/compatible";
import { useImperativeHandle, useReducer } from "react";
import { API_KEY } from "../support/provider.ts";
import { usePageChat } from "./recipes/tanStack.tsx";
import { withPage } from "./recipes/withPage.ts";
import { testRecipe } from "./scenarios.tsx";

function Chat({ ref }) {
  const [thread, newThread] = useReducer((last) => last + 1, 1);
  const { sendMessage, stop, clear, reload, isLoading, messages } = usePageChat(`thread-${thread}`);
  useImperativeHandle(ref, () => ({
    send: sendMessage,
    stop,
    newThread,
    clear,
    reload,
    isBusy: isLoading,
    messages,
  }));
}

testRecipe({
  files: ["tanStack.tsx", "withPage.ts"],
  url: "/api/chat",
  Chat,
  pageRole: "user",
  leavesBy: ["reload", "newThread", "clear"],
  resendsCalls: true,
  route:
    ({ baseURL }) =>
    async (request) => {
      // The route runs in the test's process, where the client takes jsdom for a browser.
      const options = { baseURL, apiKey: API_KEY, maxRetries: 0, dangerouslyAllowBrowser: true };
      const adapter = openaiCompatibleText("scripted", options);
      const { messages, threadId, runId, tools, forwardedProps } =
        await chatParamsFromRequest(request);
      const page = {
        tools: mergeAgentTools([], tools),
        middleware: [withPage(String(forwardedProps.page))],
      };
      return toServerSentEventsResponse(chat({ adapter, messages, threadId, runId, ...page }));
    },
});
