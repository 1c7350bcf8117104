import type { ReactElement } from "react";
import { Layer } from "../ui/Layer.js";
import { useConfirmation } from "../useConfirmation.js";
import { type ConfirmLabels, confirmLabels } from "./labels.js";
import { PromptDialog } from "./PromptDialog.js";
import css from "./prompt.css?inline";

export interface ConfirmPromptProps {
  /** Such as `confirmLabels.zh`. Missing ones are English. */
  labels?: Partial<ConfirmLabels> | undefined;
}

/** Asks the person to approve a call, and lets them edit its arguments. Render it once. */
export function ConfirmPrompt({ labels }: ConfirmPromptProps): ReactElement | null {
  const request = useConfirmation();
  if (!request) return null;
  const given = Object.entries(labels ?? {}).filter(([, text]) => text !== undefined);
  return (
    // Two callers may use one `callId`; a draft must never pass from one call to the next.
    <Layer key={`${request.caller} ${request.callId}`} css={css} purpose="prompt">
      <PromptDialog
        request={request}
        labels={{ ...confirmLabels.en, ...Object.fromEntries(given) }}
      />
    </Layer>
  );
}
