import type { MouseEvent, ReactElement } from "react";
import type { AssistantLabels } from "../labels.js";
import type { AssistantChat } from "../useAssistant.js";
import { focusComposer } from "./focusComposer.js";

interface NewChatProps {
  chat: AssistantChat;
  labels: AssistantLabels;
}

export function NewChat({ chat, labels }: NewChatProps): ReactElement {
  function reset({ currentTarget }: MouseEvent): void {
    void chat.reset();
    focusComposer(currentTarget);
  }

  return (
    <button type="button" className="sh-link" onClick={reset}>
      {labels.newChat}
    </button>
  );
}
