import {
  type DynamicToolUIPart,
  type FinishReason,
  getToolName,
  isToolUIPart,
  type ToolUIPart,
  type UIMessage,
} from "ai";
import type { TurnNotice } from "../../machines/turn.types.js";
import { isObject } from "../core/host.js";
import type { Receipt } from "../core/index.js";

export type ToolPart = ToolUIPart | DynamicToolUIPart;

/** All that the model has said since the person last did. */
export function partsOfTurn(messages: readonly UIMessage[]): UIMessage["parts"] {
  return messages
    .slice(messages.findLastIndex(({ role }) => role === "user") + 1)
    .flatMap(({ parts }) => parts);
}

/** Each of the person's messages, with all that follows it. No two turns get the same id. */
export function splitTurns(messages: readonly UIMessage[]): UIMessage[][] {
  const turns = new Map<string, UIMessage[]>();
  let turn: UIMessage[] | undefined;
  for (const message of messages) {
    if (turn && (message.role !== "user" || turns.has(message.id))) turn.push(message);
    else turns.set(message.id, (turn = [message]));
  }
  return [...turns.values()];
}

export function idOfTurn([first]: readonly UIMessage[]): string {
  return first?.id ?? "";
}

export function toolPartsOf(messages: readonly UIMessage[]): ToolPart[] {
  return messages.flatMap(({ parts }) => parts.filter(isToolUIPart));
}

export function stepsOfTurn(messages: readonly UIMessage[]): number {
  return partsOfTurn(messages).filter(({ type }) => type === "step-start").length;
}

/** The most times that one call has failed in this turn, with the same arguments each time. */
export function repeatsOfTurn(messages: readonly UIMessage[]): number {
  const failures = new Map<string, number>();
  for (const part of partsOfTurn(messages).filter(isToolUIPart)) {
    if (part.state !== "output-error" && receiptOf(part)?.ok !== false) continue;
    const key = JSON.stringify([getToolName(part), part.input]);
    failures.set(key, (failures.get(key) ?? 0) + 1);
  }
  return Math.max(0, ...failures.values());
}

/** What the person must be told about a reply, if it neither answers them nor makes a call. */
export function noticeOf(
  messages: readonly UIMessage[],
  finishReason: FinishReason | undefined,
): TurnNotice | undefined {
  if (finishReason === "content-filter") return "refused";
  const turn = partsOfTurn(messages);
  const reply = turn.slice(turn.findLastIndex(({ type }) => type === "step-start") + 1);
  if (reply.some((part) => isToolUIPart(part) && part.state !== "input-streaming"))
    return undefined;
  // A proxy can end the response early and cleanly, which the SDK takes for a finished reply.
  if (finishReason === undefined) return "cutOff";
  if (finishReason === "length") return "length";
  return reply.some((part) => part.type === "text" && part.text.trim()) ? undefined : "empty";
}

/** Notes on the person's latest message whether they stopped it. The gateway tells the model. */
export function withStop(messages: UIMessage[], wasStopped: boolean): UIMessage[] {
  const index = messages.findLastIndex(({ role }) => role === "user");
  const request = messages[index];
  if (!request) return messages;
  const parts = request.parts.filter(({ type }) => type !== "data-stopped");
  if (wasStopped) parts.push({ type: "data-stopped", data: {} });
  return parts.length === request.parts.length
    ? messages
    : messages.with(index, { ...request, parts });
}

export function isStopped(request: UIMessage | undefined): boolean {
  return request?.parts.some(({ type }) => type === "data-stopped") ?? false;
}

/** Whether the person's latest message is this text, and nothing has been said or done about it. */
export function isAwaitingReply(messages: readonly UIMessage[], text: string): boolean {
  const request = messages.findLast(({ role }) => role === "user");
  const isSame = request?.parts.some((part) => part.type === "text" && part.text === text) ?? false;
  return (
    isSame && !partsOfTurn(messages).some((part) => part.type === "text" || isToolUIPart(part))
  );
}

/** The part's output, if it is one of our receipts and not another tool's result. */
export function receiptOf({ output }: ToolPart): Receipt | undefined {
  const isReceipt =
    isObject(output) && isObject(output.action) && (output.ok === true || isObject(output.error));
  return isReceipt ? (output as unknown as Receipt) : undefined;
}
