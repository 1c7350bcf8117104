// The calls whose receipts a chat has not had: those that are live, and those that it stopped.
// A library sends only such a call again. Models reuse their ids, so an id alone shows no repeat.
import { fingerprintOf, hostOf } from "../../core/host.js";
import type { Executor, Receipt } from "../../core/index.js";
import { earlierTryOf, noteAnswered, noteBegun } from "./begunWrites.js";
import type { PageToolCall } from "./pageTool.js";

export const CALLER = "assistant";

interface StoppedCall {
  callId: string;
  receipt: Receipt;
}

interface Unanswered {
  live: Map<string, Promise<Receipt>>;
  /** Only those that had run. */
  stopped: Map<string, StoppedCall>;
}

// By executor, since a library that restores its thread does so in a newly mounted component.
const byExecutor = new WeakMap<Executor, Unanswered>();

function unansweredOf(executor: Executor): Unanswered {
  const known = byExecutor.get(executor) ?? { live: new Map(), stopped: new Map() };
  byExecutor.set(executor, known);
  return known;
}

/** Most libraries drop the receipt of a call that was stopped, so the model has to be told of these. */
export function stoppedCalls(executor: Executor): StoppedCall[] {
  return [...unansweredOf(executor).stopped.values()];
}

/** Starts a call, unless it repeats an unanswered one. The receipt waits for `beforeAnswer`. */
export function callOnce(
  executor: Executor,
  name: string,
  args: unknown,
  { id, signal }: PageToolCall & { signal: AbortSignal },
  beforeAnswer: () => unknown,
): Promise<Receipt> {
  const { live, stopped } = unansweredOf(executor);
  // Random, or the `undo` in a stored receipt would name another call after a reload.
  const callId = `chat-${Math.random().toString(36).slice(2, 10)}`;
  const key = id ? JSON.stringify([id, name, argsKey(args) ?? callId]) : callId;
  const storedKey = id && `${name} ${id}`;

  async function start(): Promise<Receipt> {
    const { journals } = hostOf(executor).page;
    if (storedKey) {
      const noteStart = (): boolean => (noteBegun(storedKey, callId), true);
      journals.set(callId, { earlierTry: earlierTryOf(storedKey), noteStart });
    }
    const receipt = await executor.call(name, args, { callId, signal, caller: CALLER });
    journals.delete(callId);
    return receipt;
  }

  async function answer(): Promise<Receipt> {
    const earlier = stopped.get(key);
    const receipt = await (earlier?.receipt ?? start());
    await beforeAnswer();
    live.delete(key);
    if (signal.aborted && (receipt.ok || receipt.ran))
      stopped.set(key, earlier ?? { callId, receipt });
    else stopped.delete(key);
    if (storedKey && !signal.aborted) noteAnswered(storedKey);
    return receipt;
  }

  const receipt = live.get(key) ?? answer();
  live.set(key, receipt);
  return receipt;
}

function argsKey(args: unknown): string | undefined {
  try {
    return fingerprintOf(args ?? {});
  } catch {
    // They are no JSON, and the call's receipt says so.
    return undefined;
  }
}
