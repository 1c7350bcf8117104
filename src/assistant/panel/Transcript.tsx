import { isToolUIPart, type UIMessage } from "ai";
import { Fragment, type ReactElement, type UIEvent, useEffect, useRef } from "react";
import { useHost } from "../../react/context.js";
import { useCalls } from "../../react/useCalls.js";
import type { AssistantLabels } from "../labels.js";
import { keptOf } from "../letGo.js";
import { WITHHELD } from "../storage/withoutSecrets.js";
import { isRead, isRepeat } from "../summary/result.js";
import { isStopped, receiptOf, type ToolPart } from "../turn.js";
import type { AssistantChat } from "../useAssistant.js";
import { CallRow } from "./CallRow.js";
import { titleOfRow } from "./describeCall.js";
import { Markdown } from "./markdown/Markdown.js";
import { Notices } from "./Notices.js";
import { Reads } from "./Reads.js";
import { isWorthShowing, Summary } from "./Summary.js";

interface TranscriptProps {
  chat: AssistantChat;
  labels: AssistantLabels;
}

export function Transcript({ chat, labels }: TranscriptProps): ReactElement {
  const calls = useCalls();
  const notes = chat.notes();
  const host = useHost();
  const visible = keptOf(chat.messages).kept.filter(isVisible);
  const scroller = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);
  const sent = visible.findLast(({ role }) => role === "user")?.id;

  // The view follows the reply, unless the person has scrolled back to read.
  useEffect(() => void (isFollowing.current = true), [sent]);
  useEffect(() => {
    if (isFollowing.current && scroller.current)
      scroller.current.scrollTop = scroller.current.scrollHeight;
  });
  function noteScroll({ currentTarget: { scrollTop, scrollHeight, clientHeight } }: UIEvent): void {
    isFollowing.current = scrollHeight - scrollTop - clientHeight < 80;
  }

  function rowOf(part: ToolPart, isLive: boolean, key: number): ReactElement {
    return (
      <CallRow
        key={key}
        part={part}
        call={chat.callOf(part.toolCallId, calls)}
        isLive={isLive}
        note={notes.get(part.toolCallId)}
        labels={labels}
      />
    );
  }

  function readsOf(reads: ToolPart[], isLive: boolean): ReactElement {
    const brief = reads.map((part) => {
      const receipt = receiptOf(part);
      const title = titleOfRow(part, notes.get(part.toolCallId), receipt?.action, host, labels);
      return {
        title,
        ok: receipt?.ok ?? (isLive && part.state !== "output-error" ? undefined : false),
      };
    });
    return (
      <Reads key="reads" reads={brief} labels={labels}>
        {reads.map((part, index) => rowOf(part, isLive, index))}
      </Reads>
    );
  }

  /** A turn is summed up under its last message, once it has ended. */
  function summaryUnder({ id, role }: UIMessage, next: UIMessage | undefined): ReactElement | null {
    const hasEnded =
      role !== "user" && (next ? next.role === "user" : !chat.busy && !chat.busyElsewhere);
    const summary = hasEnded && chat.summaryOf(id);
    if (!summary || !isWorthShowing(summary)) return null;
    return <Summary messageId={id} summary={summary} chat={chat} labels={labels} />;
  }

  function partsOf({ role, parts }: UIMessage, isLive: boolean): (ReactElement | null)[] {
    const reads = parts.filter(isToolUIPart).filter((it) => isRead(it, notes.get(it.toolCallId)));
    return parts.map((part, index) => {
      if (part.type === "text") {
        if (role !== "assistant")
          return (
            <p key={index} className="sh-text">
              {part.text === WITHHELD.text ? <i>{labels.withheld}</i> : part.text}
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
      if (!isToolUIPart(part) || isRepeat(part)) return null;
      if (!reads.includes(part)) return rowOf(part, isLive, index);
      return part === reads[0] ? readsOf(reads, isLive) : null;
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
      {chat.letGo > 0 && <p className="sh-muted">{labels.letGo(chat.letGo)}</p>}
      {visible.map((message, index) => (
        <Fragment key={message.id}>
          <div className="sh-message" data-role={message.role}>
            <span className="sh-visually-hidden">
              {message.role === "user" ? labels.you : labels.title}:{" "}
            </span>
            {partsOf(message, chat.busy && message === chat.messages.at(-1))}
            {summaryUnder(message, visible[index + 1])}
          </div>
          {endsStoppedTurn(visible, index) && <p className="sh-muted">{labels.stopped}</p>}
        </Fragment>
      ))}
      <Notices chat={chat} labels={labels} isCalling={calls.some(({ receipt }) => !receipt)} />
    </div>
  );
}

function endsStoppedTurn(messages: UIMessage[], index: number): boolean {
  if (messages[index + 1]?.role === "assistant") return false;
  while (index > 0 && messages[index]?.role !== "user") index--;
  return isStopped(messages[index]);
}

/** A reply may hold only thinking, or only the gateway's notes. */
function isVisible({ parts }: UIMessage): boolean {
  return parts.some((part) => part.type === "text" || isToolUIPart(part));
}
