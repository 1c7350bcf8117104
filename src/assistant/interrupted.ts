// What became of the calls that were open when their page went.
import { getToolName, isToolUIPart, type UIMessage } from "ai";
import type { FailureReceipt, Receipt, ReceiptAction } from "../../machines/receipt.js";
import { isObject } from "../core/host.js";
import type { ToolPart } from "./turn.js";

const UNKNOWN =
  "This call had started when the page was closed or lost touch with it, and its outcome is unknown: it may have taken effect, or still may. Read the page before you repeat it or report on it.";
const NOT_RUN = "The page was closed or reloaded before this call ran. Nothing was changed.";

/** The receipt of a call that has none. `started` is its action, if its `run` may have been called. */
export function receiptOfOpen(part: ToolPart, started: ReceiptAction | undefined): FailureReceipt {
  const error = started
    ? ({ code: "OUTCOME_UNKNOWN", message: UNKNOWN } as const)
    : ({ code: "CANCELLED", message: NOT_RUN } as const);
  return { ok: false, action: started ?? actionOf(part), error, ran: started !== undefined };
}

export function actionOf(part: ToolPart): ReceiptAction {
  const record = isObject(part.input) ? part.input.record : undefined;
  const hasRecord = typeof record === "string" || typeof record === "number";
  return { id: getToolName(part), ...(hasRecord && { record: String(record) }) };
}

/** Gives each open call the receipt that `answer` has for it, or else leaves the call out. */
export function withAnswers(
  messages: UIMessage[],
  answer: (part: ToolPart) => Receipt | undefined,
): UIMessage[] {
  return messages.map((message) => ({
    ...message,
    parts: message.parts.flatMap((part) => {
      if (!isToolUIPart(part) || part.state !== "input-available") return part;
      const output = answer(part);
      return output ? ({ ...part, state: "output-available", output } as ToolPart) : [];
    }),
  }));
}
