import { type MouseEvent, type ReactElement, useId } from "react";
import { clip } from "../../core/host.js";
import type { ConfirmRequest } from "../../core/index.js";
import { IconButton } from "../../ui/IconButton.js";
import type { ConfirmLabels } from "./labels.js";
import { PromptFrame } from "./PromptFrame.js";

interface HandoffDialogProps {
  request: ConfirmRequest;
  labels: ConfirmLabels;
}

/** Tells the person what to do in the app. It is small, and closes by itself when that is done. */
export function HandoffDialog({ request, labels }: HandoffDialogProps): ReactElement {
  const id = useId();
  const { handoff, summary, record, action } = request;
  const subject = summary ?? record?.label ?? action.record;

  return (
    <PromptFrame request={request} id={id}>
      <div className="sh-prompt-handoff">
        <div className="sh-prompt-head">
          <h2 id={`${id}-title`}>{labels.handoffTitle}</h2>
          <IconButton icon="move" label={labels.move} onClick={move} />
        </div>
        <p id={`${id}-summary`} className="sh-prompt-summary" role="alert">
          {handoff}
        </p>
        {subject !== undefined && <p>{clip(subject, 200)}</p>}
        <div className="sh-prompt-foot">
          <p className="sh-muted">{labels.handoffHint}</p>
          <button type="button" className="sh-button" onClick={() => request.decline()}>
            {labels.cancel}
          </button>
        </div>
      </div>
    </PromptFrame>
  );
}

// `showPrompt` sets this attribute too, so React does not own it.
function move({ currentTarget }: MouseEvent): void {
  currentTarget.closest("dialog")?.toggleAttribute("data-moved");
}
