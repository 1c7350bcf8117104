import { openaiCompatibleText } from "@tanstack/ai-openai/compatible";
import { useImperativeHandle, useReducer } from "react";
import { API_KEY } from "../support/provider.ts";
import { usePageChat } from "./recipes/tanStack.tsx";
import { withFreshIds } from "./recipes/tanStackIds.ts";
import { answer } from "./recipes/tanStackRoute.ts";
import { testRecipe } from "./scenarios.tsx";

function Chat({ ref }) {
  const [thread, newThread] = useReducer((last) => last + 1, 1);
  const { sendMessage, stop, isLoading, messages } = usePageChat(`thread-${thread}`);
  useImperativeHandle(ref, () => ({
    send: sendMessage,
    stop,
    newThread,
    isBusy: isLoading,
    messages,
  }));
}

testRecipe({
  files: ["tanStack.tsx", "tanStackRoute.ts"],
  url: "/api/chat",
  Chat,
  resendsCalls: true,
  route:
    ({ baseURL }, freshIds) =>
    (request) => {
      // The route runs in the test's process, where the client takes jsdom for a browser.
      const options = { baseURL, apiKey: API_KEY, maxRetries: 0, dangerouslyAllowBrowser: true };
      const adapter = openaiCompatibleText("scripted", options);
      return answer(request, freshIds ? withFreshIds(adapter) : adapter);
    },
});
