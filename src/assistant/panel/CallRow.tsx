import { getToolName } from "ai";
import { type ReactElement, useState } from "react";
import type { CallInfo } from "../../core/index.js";
import { useExecutor } from "../../react/context.js";
import { openDiagnostics } from "../../react/diagnosticsLink.js";
import type { AssistantLabels } from "../labels.js";
import { receiptOf, type ToolPart } from "../turn.js";
import { explanationOf, statusOf, titleOf } from "./describeCall.js";

interface CallRowProps {
  part: ToolPart;
  call: CallInfo | undefined;
  isLive: boolean;
  /** The name by which the person knows a record. */
  nameOf: (toolName: string, recordId: string) => string;
  labels: AssistantLabels;
}

/** One tool call: its stage while it lives, then how it ended. Never its arguments. */
export function CallRow({ part, call, isLive, nameOf, labels }: CallRowProps): ReactElement {
  const executor = useExecutor();
  const [showsReceipt, setShowsReceipt] = useState(false);
  const receipt = call?.receipt ?? receiptOf(part);
  const facts = { part, call, receipt, isLive };
  const name = getToolName(part);
  const { description, record } = receipt?.action ?? call?.actor.getSnapshot().context.action ?? {};

  function diagnose(): void {
    // With no devtools on the page, the receipt is the next best thing.
    if (!call || !openDiagnostics(executor, call)) setShowsReceipt(!showsReceipt);
  }

  const [tone, status] = statusOf(facts, labels);
  const explanation = explanationOf(facts, labels);
  return (
    <div className="sh-call" role="group" aria-label={name}>
      <strong>{titleOf(name, description, labels)}</strong>
      <span className="sh-badge" data-tone={tone}>
        {status}
      </span>
      {record !== undefined && <p>{nameOf(name, record)}</p>}
      {explanation && <p className="sh-muted">{explanation}</p>}
      {(call ?? receipt) && (
        <div className="sh-call-links">
          <button type="button" className="sh-link" onClick={diagnose}>
            {labels.diagnostics}
          </button>
        </div>
      )}
      {showsReceipt && <pre>{JSON.stringify(receipt ?? call?.timeline, null, 2)}</pre>}
    </div>
  );
}
