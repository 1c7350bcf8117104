import { isToolUIPart, type UIMessage } from "ai";
import { type ReactElement, type UIEvent, useEffect, useRef } from "react";
import { useCalls } from "../../react/useCalls.js";
import type { AssistantLabels } from "../labels.js";
import type { AssistantChat } from "../useAssistant.js";
import { CallRow } from "./CallRow.js";
import { Markdown } from "./markdown/Markdown.js";
import { Notices } from "./Notices.js";

interface TranscriptProps {
  chat: AssistantChat;
  labels: AssistantLabels;
}

export function Transcript({ chat, labels }: TranscriptProps): ReactElement {
  const calls = useCalls();
  const notes = chat.notes();
  const scroller = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);
  const sent = chat.messages.filter(({ role }) => role === "user").length;

  // The view follows the reply, unless the person has scrolled back to read.
  useEffect(() => void (isFollowing.current = true), [sent]);
  useEffect(() => {
    if (isFollowing.current && scroller.current)
      scroller.current.scrollTop = scroller.current.scrollHeight;
  });
  function noteScroll({ currentTarget: { scrollTop, scrollHeight, clientHeight } }: UIEvent): void {
    isFollowing.current = scrollHeight - scrollTop - clientHeight < 80;
  }

  function partsOf({ role, parts }: UIMessage, isLive: boolean): (ReactElement | null)[] {
    return parts.map((part, index) => {
      if (part.type === "text") {
        if (role !== "assistant")
          return (
            <p key={index} className="sh-text">
              {part.text}
            </p>
          );
        return (
          <Markdown
            key={index}
            text={part.text}
            isStreaming={isLive && part.state === "streaming"}
          />
        );
      }
      if (!isToolUIPart(part)) return null;
      return (
        <CallRow
          key={index}
          part={part}
          call={chat.callOf(part.toolCallId, calls)}
          isLive={isLive}
          note={notes.get(part.toolCallId)}
          labels={labels}
        />
      );
    });
  }

  return (
    <div
      ref={scroller}
      className="sh-transcript"
      role="log"
      aria-live="polite"
      aria-label={labels.conversation}
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls by keyboard
      tabIndex={0}
      onScroll={noteScroll}
    >
      {chat.messages.length === 0 && <p className="sh-muted sh-empty">{labels.empty}</p>}
      {chat.messages.filter(isVisible).map((message) => (
        <div key={message.id} className="sh-message" data-role={message.role}>
          <span className="sh-visually-hidden">
            {message.role === "user" ? labels.you : labels.title}:{" "}
          </span>
          {partsOf(message, chat.busy && message === chat.messages.at(-1))}
        </div>
      ))}
      <Notices chat={chat} labels={labels} isCalling={calls.some(({ receipt }) => !receipt)} />
    </div>
  );
}

/** A reply may hold only thinking, or only the gateway's notes. */
function isVisible({ parts }: UIMessage): boolean {
  return parts.some((part) => part.type === "text" || isToolUIPart(part));
}
