import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
  type SyntheticEvent,
  useRef,
} from "react";
import { isComposing } from "../../ui/isComposing.js";
import type { AssistantLabels } from "../labels.js";
import type { AssistantChat } from "../useAssistant.js";
import { useFocusReturn } from "./useFocusReturn.js";

interface ComposerProps {
  chat: AssistantChat;
  labels: AssistantLabels;
  suggestions: readonly string[];
  draft: string;
  onDraftChange: (draft: string) => void;
}

export function Composer({
  chat,
  labels,
  suggestions,
  draft,
  onDraftChange,
}: ComposerProps): ReactElement {
  const field = useRef<HTMLTextAreaElement>(null);
  useFocusReturn(field, chat.busy);

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    if (!draft.trim()) return;
    void chat.send(draft.trim());
    onDraftChange("");
  }

  function submitOnEnter(event: KeyboardEvent): void {
    if (event.key === "Enter" && !event.shiftKey && !isComposing(event)) submit(event);
  }

  function suggest(text: string, { detail: clicks }: MouseEvent): void {
    if (clicks < 2) void chat.send(text);
  }

  function stop(): void {
    void chat.stop();
    // The button is about to go.
    field.current?.focus();
  }

  return (
    <form className="sh-composer" onSubmit={submit}>
      {suggestions.length > 0 && (
        <div className="sh-suggestions" role="group" aria-label={labels.suggestions}>
          {suggestions.map((text) => (
            <button
              key={text}
              type="button"
              onClick={(event) => suggest(text, event)}
              onKeyUp={reveal}
            >
              {text}
            </button>
          ))}
        </div>
      )}
      <div className="sh-composer-row">
        <textarea
          ref={field}
          className="sh-input"
          rows={1}
          aria-label={labels.message}
          placeholder={labels.placeholder}
          data-autofocus
          value={draft}
          onChange={(event) => onDraftChange(event.target.value)}
          onKeyDown={submitOnEnter}
        />
        {chat.busy && (
          <button type="button" className="sh-button" onClick={stop}>
            {labels.stop}
          </button>
        )}
        <button type="submit" className="sh-button" data-tone="accent">
          {labels.send}
        </button>
      </div>
    </form>
  );
}

/** Tab does not scroll to a button of which a part already shows. */
function reveal({ currentTarget }: KeyboardEvent): void {
  currentTarget.scrollIntoView?.({ block: "nearest", inline: "nearest" });
}
