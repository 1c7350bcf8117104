import type { Sent } from "./dialects/dialect.ts";

/** JSON writes a lone surrogate as an escape, and a whole pair as itself. */
export function surrogateFault({ body }: Sent): string | undefined {
  const hasOne = /\\ud[89a-f]/.test(JSON.stringify(body));
  return hasOne ? "The request body is not valid JSON: no low surrogate in string." : undefined;
}

/** The first rule that the conversation breaks, of those that all providers share. */
export function conversationFault({ items }: Sent): string | undefined {
  const waiting = new Set<string>();
  const used = new Set<string>();
  let isAnswering = false;

  for (const item of items) {
    if (item.kind === "result") {
      if (!waiting.delete(item.id)) return `The result for ${item.id} answers no open call.`;
      isAnswering = waiting.size > 0;
      continue;
    }
    const isFromUser = item.kind === "text" && item.role === "user";
    if (waiting.size > 0 && (isAnswering || isFromUser)) break;
    if (item.kind === "text" && item.text.trim() === "") return "A text block is blank.";
    if (item.kind !== "call") continue;
    if (used.has(item.id)) return `Two calls have the id ${item.id}.`;
    if (typeof item.input !== "object" || item.input === null || Array.isArray(item.input))
      return `The input of ${item.id} is not an object.`;
    waiting.add(item.id);
    used.add(item.id);
  }
  if (waiting.size > 0) return `No result for ${[...waiting].join(", ")}.`;

  const isUserText = (item) => item?.kind === "text" && item.role === "user";
  if (!isUserText(items[0])) return "The conversation must start with the user.";
  const last = items.at(-1);
  if (!isUserText(last) && last.kind !== "result")
    return "The conversation must end with the user or with a result.";
  return undefined;
}
