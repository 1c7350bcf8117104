import { getToolName } from "ai";
import { type ReactElement, useState } from "react";
import type { CallInfo, Receipt } from "../../core/index.js";
import { useExecutor } from "../../react/context.js";
import { openDiagnostics } from "../../react/diagnosticsLink.js";
import type { AssistantLabels } from "../labels.js";
import { receiptOf, type ToolPart } from "../turn.js";

interface CallRowProps {
  part: ToolPart;
  /** Missing before the call starts, and once it has left the history. */
  call: CallInfo | undefined;
  isLive: boolean;
  labels: AssistantLabels;
}

/** One tool call: its stage while it lives, then what its receipt says. Never its arguments. */
export function CallRow({ part, call, isLive, labels }: CallRowProps): ReactElement {
  const executor = useExecutor();
  const [showsReceipt, setShowsReceipt] = useState(false);
  const receipt = call?.receipt ?? receiptOf(part);
  const name = getToolName(part);
  const { record } = receipt?.action ?? call?.actor.getSnapshot().context.action ?? {};

  function status(): [tone: string, text: string] {
    if (receipt?.ok)
      return receipt.warnings ? ["wait", labels.unconfirmed] : ["good", labels.stages.succeeded];
    if (receipt) return ["bad", labels.errors[receipt.error.code]];
    if (part.state === "output-error") return ["bad", labels.stages.failed];
    if (part.state === "output-available") return ["good", labels.stages.succeeded];
    const stage = call?.timeline.at(-1)?.state ?? (isLive ? "queued" : undefined);
    return ["wait", stage ? labels.stages[stage] : labels.unanswered];
  }

  function diagnose(): void {
    // With no devtools on the page, the receipt is the next best thing.
    if (!call || !openDiagnostics(executor, call)) setShowsReceipt(!showsReceipt);
  }

  const [tone, text] = status();
  const outcome = receipt ? outcomeOf(receipt, labels) : part.errorText;
  return (
    <div className="sh-call" role="group" aria-label={name}>
      <code>
        {name}
        {record !== undefined && <span className="sh-muted"> {record}</span>}
      </code>
      <span className="sh-badge" data-tone={tone}>
        {text}
      </span>
      {outcome && <p className="sh-muted">{outcome}</p>}
      {(call ?? receipt) && (
        <button type="button" className="sh-link" onClick={diagnose}>
          {labels.diagnostics}
        </button>
      )}
      {showsReceipt && <pre>{JSON.stringify(receipt ?? call?.timeline, null, 2)}</pre>}
    </div>
  );
}

function outcomeOf(receipt: Receipt, labels: AssistantLabels): string {
  const records = receipt.changed?.records;
  const count = (list: "added" | "removed" | "updated"): number =>
    records ? records[list].length + (records.omitted?.[list] ?? 0) : 0;
  // The message is worded for the model; the badge already tells the person of their own "no".
  const wasThePerson =
    !receipt.ok && /^(CANCELLED|CONFIRMATION_)/.test(receipt.error.code) && !receipt.ran;
  return [
    receipt.ok ? receipt.expect : !wasThePerson && receipt.error.message,
    labels.changes(count("added"), count("removed"), count("updated")),
    ...(receipt.warnings ?? []),
  ]
    .filter(Boolean)
    .join(" · ");
}
