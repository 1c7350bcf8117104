import type { ReactElement } from "react";
import type { ConfirmRequest } from "../../core/index.js";
import { WordingContext } from "../../ui/form/wording.js";
import { Layer } from "../../ui/Layer.js";
import { withLabels } from "../../ui/withLabels.js";
import { useOpenRequest } from "../useConfirmation.js";
import { useKnownProps } from "../useKnownProps.js";
import { ApprovedCalls } from "./ApprovedCalls.js";
import { HandoffDialog } from "./HandoffDialog.js";
import { type ConfirmLabels, confirmLabels } from "./labels.js";
import { PromptDialog } from "./PromptDialog.js";
import css from "./prompt.css?inline";

/**
 * The props of `<ConfirmPrompt>`.
 *
 * @example
 * const props: ConfirmPromptProps = { labels: confirmLabels.zh };
 */
export interface ConfirmPromptProps {
  /** Such as `confirmLabels.zh`. Missing ones are English. */
  labels?: Partial<ConfirmLabels> | undefined;
}

/**
 * Asks the person to approve a call, and lets them edit its arguments. Render it once.
 *
 * @example
 * <AgentProvider executor={executor}><App /><ConfirmPrompt /></AgentProvider>;
 */
export function ConfirmPrompt(props: ConfirmPromptProps): ReactElement {
  // It asks all the same, since a prompt can only make a call safer.
  useKnownProps("ConfirmPrompt", props, ["labels"]);
  return promptFor(useOpenRequest(false), props.labels);
}

/** The same prompt, which asks only on a page that has no other. */
export function FallbackPrompt({ labels }: ConfirmPromptProps): ReactElement {
  return promptFor(useOpenRequest(true), labels);
}

function promptFor(
  request: ConfirmRequest | undefined,
  given: ConfirmPromptProps["labels"],
): ReactElement {
  const Dialog = request?.handoff === undefined ? PromptDialog : HandoffDialog;
  const labels = withLabels(confirmLabels.en, given);
  return (
    <>
      {request && (
        // Two callers may use one `callId`; a draft must never pass from one call to the next.
        <Layer key={`${request.caller} ${request.callId}`} css={css} purpose="prompt">
          <WordingContext.Provider value={labels}>
            <Dialog request={request} labels={labels} />
          </WordingContext.Provider>
        </Layer>
      )}
      <ApprovedCalls request={request} labels={labels} />
    </>
  );
}
