import { useChat } from "@ai-sdk/react";
import { DefaultChatTransport, type HttpChatTransportInitOptions, type UIMessage } from "ai";
import { useState } from "react";
import { type ChatTools, type ChatToolsOptions, useChatTools } from "./useChatTools.js";

export interface AssistantOptions
  extends
    ChatToolsOptions,
    Pick<HttpChatTransportInitOptions<UIMessage>, "headers" | "credentials" | "fetch"> {
  /** The URL of the gateway. */
  api: string;
  /** An earlier conversation to start from. Nothing in it runs again. */
  messages?: UIMessage[] | undefined;
}

export interface AssistantChat extends Pick<ChatTools, "omittedTools" | "loopLimit" | "callOf"> {
  messages: UIMessage[];
  /** Whether the model is replying, or one of its calls is under way. */
  busy: boolean;
  error: Error | undefined;
  /** While busy, it first declines the open prompt and stops the rest. */
  send: (text: string) => Promise<void>;
  stop: () => Promise<void>;
  /** Carries on after an error. No call that already ran runs again. */
  retry: () => Promise<void>;
}

/** The conversation behind `<Assistant>`, for a panel of your own. */
export function useAssistant(options: AssistantOptions): AssistantChat {
  const { api, headers, credentials, fetch, messages } = options;
  const {
    body,
    onToolCall,
    sendAutomaticallyWhen,
    connect,
    running,
    omittedTools,
    loopLimit,
    callOf,
  } = useChatTools(options);
  const [cutOff, setCutOff] = useState<Error>();

  const chat = connect(
    useChat({
      messages,
      transport: new DefaultChatTransport({ api, headers, credentials, fetch, body }),
      onToolCall,
      sendAutomaticallyWhen,
      // A proxy can end the response early and cleanly, which the SDK takes for a finished reply.
      onFinish({ isAbort, isError, finishReason }) {
        const isCut = !isAbort && !isError && finishReason === undefined;
        setCutOff(isCut ? new Error("The reply was cut off.") : undefined);
      },
    }),
  );

  const busy = running || chat.status === "submitted" || chat.status === "streaming";
  return {
    messages: chat.messages,
    busy,
    error: chat.error ?? (busy ? undefined : cutOff),
    omittedTools,
    loopLimit,
    callOf,
    send: (text) => chat.sendMessage({ text }),
    stop: chat.stop,
    // Not `regenerate`, which would erase the calls that ran.
    retry: () => chat.sendMessage(),
  };
}
