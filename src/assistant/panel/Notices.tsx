import type { MouseEvent, ReactElement } from "react";
import type { AssistantLabels } from "../labels.js";
import { isStopped } from "../turn.js";
import type { AssistantChat } from "../useAssistant.js";
import { focusComposer } from "./focusComposer.js";

interface NoticesProps {
  chat: AssistantChat;
  labels: AssistantLabels;
  /** A live call shows its own stage. */
  isCalling: boolean;
}

/** What the panel itself has to say, under the last message. */
export function Notices({ chat, labels, isCalling }: NoticesProps): ReactElement {
  const { busy, error, failure, notice, shortened, storageFault, loopLimit } = chat;
  const retry = buttonFor(labels.retry, chat.retry);
  // A retry would be cut off at the same place.
  const goOn = buttonFor(labels.continue, () => chat.send(labels.continue));
  const [text, wayForward] = notice
    ? {
        refused: [labels.refused, retry],
        empty: [labels.emptyReply, retry],
        length: [labels.lengthLimit, goOn],
        tooLong: [labels.tooLong],
      }[notice]
    : [];

  const request = chat.messages.findLast(({ role }) => role === "user");
  // After a crash, a request whose words might have held a secret has none left to send.
  const isCutShort = isStopped(request) && request?.parts.some(({ type }) => type === "text");

  return (
    <>
      {isCutShort && !(busy || chat.busyElsewhere || error || notice) && <p>{retry}</p>}
      {shortened && !notice && <p className="sh-muted">{labels.shortened}</p>}
      {busy && !isCalling && <p className="sh-muted">{labels.working}</p>}
      {chat.busyElsewhere && !busy && <p className="sh-muted">{labels.busyElsewhere}</p>}
      {loopLimit && (
        <p className="sh-notice" data-tone="wait">
          {(loopLimit.reason === "steps" ? labels.stepsLimit : labels.repeatsLimit)(
            loopLimit.limit,
          )}
        </p>
      )}
      {notice && (
        <div className="sh-notice" data-tone="wait">
          <p>{text}</p>
          {wayForward}
        </div>
      )}
      {error && !notice && (
        <div className="sh-notice" data-tone="bad" role="alert">
          <p>
            {labels.error} {labels.failures[failure ?? "unknown"]}
          </p>
          {retry}
        </div>
      )}
      {storageFault && (
        <p className="sh-notice" data-tone="wait">
          {storageFault === "unreadable" ? labels.storageUnreadable : labels.storageFailed}
        </p>
      )}
    </>
  );
}

function buttonFor(label: string, act: () => Promise<void>): ReactElement {
  function press({ currentTarget }: MouseEvent): void {
    // The button is about to go.
    focusComposer(currentTarget);
    void act();
  }
  return (
    <button type="button" className="sh-button" onClick={press}>
      {label}
    </button>
  );
}
