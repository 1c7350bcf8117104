import { clip, READ_PAGE } from "../../core/host.js";
import type { CallInfo, FailureReceipt, Receipt } from "../../core/index.js";
import type { AssistantLabels } from "../labels.js";
import type { ToolPart } from "../turn.js";

// A receipt's messages and warnings are advice for the model. These functions word it for the person.

export type Tone = "good" | "bad" | "wait";

/** What a row knows of its call. */
export interface CallFacts {
  part: ToolPart;
  /** Missing before the call starts, and once it has left the history. */
  call: CallInfo | undefined;
  receipt: Receipt | undefined;
  isLive: boolean;
}

/** The first sentence of the action's description. The rest tells the model how to use it. */
export function titleOf(
  name: string,
  description: string | undefined,
  labels: AssistantLabels,
): string {
  if (name === READ_PAGE) return labels.readPage;
  const [first] = new Intl.Segmenter("en", { granularity: "sentence" }).segment(description ?? "");
  return clip(first?.segment.trim().replace(/[.。]$/, "") || name.replaceAll("_", " "), 120);
}

export function statusOf(
  { part, call, receipt, isLive }: CallFacts,
  labels: AssistantLabels,
): [Tone, string] {
  if (receipt?.ok) {
    return receipt.warnings ? ["wait", labels.unconfirmed] : ["good", labels.stages.succeeded];
  }
  if (receipt) return ["bad", labels.errors[receipt.error.code] ?? labels.stages.failed];
  if (part.state === "output-error") return ["bad", labels.stages.failed];
  if (part.state === "output-available") return ["good", labels.stages.succeeded];
  const stage = call?.timeline.at(-1)?.state ?? (isLive ? "queued" : undefined);
  return ["wait", stage ? labels.stages[stage] : labels.unanswered];
}

export function explanationOf({ part, receipt }: CallFacts, labels: AssistantLabels): string {
  if (!receipt) return part.state === "output-error" ? labels.malformedCall : "";
  const records = receipt.changed?.records;
  const count = (list: "added" | "removed" | "updated"): number =>
    records ? records[list].length + (records.omitted?.[list] ?? 0) : 0;
  return [
    ...(receipt.ok
      ? [receipt.expect, receipt.warnings && labels.checkResult]
      : whyNot(receipt, labels)),
    labels.changes(count("added"), count("removed"), count("updated")),
  ]
    .filter(Boolean)
    .join(" · ");
}

function whyNot({ error, ran }: FailureReceipt, labels: AssistantLabels): string[] {
  if (error.code === "CANCELLED" && ran) return [labels.cancelledLate];
  // A field's error is the app's own text, written for the person.
  return [labels.explanations[error.code], ...Object.values(error.fields ?? {})];
}
