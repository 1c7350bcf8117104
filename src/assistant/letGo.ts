// The bounds of a conversation, past which its oldest turns are let go.
import type { UIMessage } from "ai";
import { isObject } from "../core/host.js";
import { splitTurns } from "./turn.js";

const MAX_TURNS = 200;
/** In characters of JSON. That is a fifth of what browsers allow in `localStorage`. */
const MAX_SIZE = 1_000_000;
// Several turns go at once, because each cut empties the provider's prompt cache.
const KEPT_SHARE = 0.85;

export const LET_GO = "data-let-go";

const sizes = new WeakMap<UIMessage, number>();

function sizeOf(message: UIMessage): number {
  if (!sizes.has(message)) sizes.set(message, JSON.stringify(message).length);
  return sizes.get(message) as number;
}

/** How many of the oldest turns must go before another begins. The latest always stays. */
export function excessOf(turns: readonly UIMessage[][]): number {
  const each = turns.map((turn) => turn.reduce((sum, message) => sum + sizeOf(message), 0));
  let size = each.reduce((sum, it) => sum + it, 0);
  if (turns.length < MAX_TURNS && size <= MAX_SIZE) return 0;
  let excess = 0;
  const isOver = (): boolean =>
    turns.length - excess > MAX_TURNS * KEPT_SHARE || size > MAX_SIZE * KEPT_SHARE;
  while (excess < turns.length - 1 && isOver()) size -= each[excess++] as number;
  return excess;
}

/** The messages that are still shown and sent, and the number of turns before them. */
export function keptOf(messages: UIMessage[]): { kept: UIMessage[]; letGo: number } {
  const start = messages.findLastIndex(({ parts }) => parts.at(0)?.type === LET_GO);
  const { data } = (messages[start]?.parts[0] ?? {}) as { data?: unknown };
  const letGo = isObject(data) && typeof data.turns === "number" ? data.turns : 0;
  return { kept: start > 0 ? messages.slice(start) : messages, letGo };
}

/** Notes on the first message how many turns before it were let go. */
export function withLetGo(messages: UIMessage[], turns: number): UIMessage[] {
  const [first] = messages;
  if (!first || keptOf([first]).letGo === turns) return messages;
  const parts = first.parts.filter(({ type }) => type !== LET_GO);
  if (turns > 0) parts.unshift({ type: LET_GO, data: { turns } });
  return messages.with(0, { ...first, parts });
}

/** For a conversation that the app may be saving itself. The turns that are let go stay in the list. */
export function withinBounds(messages: UIMessage[]): UIMessage[] {
  const { kept, letGo } = keptOf(messages);
  const turns = splitTurns(kept);
  const excess = excessOf(turns);
  if (excess === 0) return messages;
  const rest = turns.slice(excess).flat();
  return [...messages.slice(0, -rest.length), ...withLetGo(rest, letGo + excess)];
}
