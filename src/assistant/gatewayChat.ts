import {
  type ChatInit,
  DefaultChatTransport,
  type HttpChatTransportInitOptions,
  type UIMessage,
} from "ai";
import type { TurnFailure } from "../../machines/turn.types.js";
import { clip, type Host } from "../core/host.js";
import { reportAssistantError } from "../react/assistantErrors.js";
import type { ChatLink } from "./ChatLink.js";
import { failureOfPart, failureOfStatus } from "./failure.js";
import { messagesToSend } from "./shorten.js";
import { withoutTurnsElsewhere } from "./storage/restore.js";
import { withProgress } from "./withProgress.js";

type Wiring =
  | "transport"
  | "onToolCall"
  | "onFinish"
  | "sendAutomaticallyWhen"
  | "onData"
  | "onError";

interface Endpoint extends Pick<
  HttpChatTransportInitOptions<UIMessage>,
  "headers" | "credentials"
> {
  api: string;
  fetch: typeof fetch;
}

/** The options of an AI SDK chat that talks to the gateway and tells `link` what happens. It needs no React. */
export function gatewayChat(
  link: ChatLink,
  host: Host,
  { api, headers, credentials, fetch: send }: Endpoint,
): Pick<ChatInit<UIMessage>, Wiring> {
  const { body, onToolCall, onFinish, sendAutomaticallyWhen } = link;
  const diagnose = (failure: TurnFailure | undefined): void =>
    failure && link.send({ type: "request.diagnosed", failure });

  const transport = new DefaultChatTransport({
    api,
    headers,
    credentials,
    body,
    prepareSendMessagesRequest: ({ body: extra, id, messages, trigger, messageId }) => ({
      body: {
        ...extra,
        id,
        messages: withoutTurnsElsewhere(messagesToSend(messages)),
        trigger,
        messageId,
      },
    }),
    async fetch(...request) {
      const response = await Promise.resolve(send(...request)).catch((thrown: unknown) => {
        if (!request[1]?.signal?.aborted) diagnose("offline");
        throw thrown;
      });
      if (!response.ok) diagnose(failureOfStatus(response.status));
      if (response.status === 413) link.send({ type: "request.overflowed" });
      return withProgress(response, () => link.send({ type: "reply.progressed" }));
    },
  });

  return {
    transport,
    onToolCall,
    onFinish,
    sendAutomaticallyWhen,
    onData({ type, data }) {
      if (type === "data-failure") diagnose(failureOfPart(data));
      if (type === "data-overflow") link.send({ type: "request.overflowed" });
    },
    onError(cause) {
      const { hasOverflowed, failure } = link.turn.context;
      // That request is shortened and sent again, or the panel says that it cannot be.
      if (hasOverflowed) return;
      const message = `The assistant's request to ${api} failed (${failure ?? "unknown"}): ${clip(cause.message, 500)}`;
      reportAssistantError(host, new Error(message, { cause }));
    },
  };
}
