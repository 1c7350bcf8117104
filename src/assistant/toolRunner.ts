import { getToolName, isToolUIPart, type UIMessage } from "ai";
import {
  type AnyAction,
  hostOf,
  isObject,
  MASK,
  READ_PAGE,
  type RunStart,
  sameJson,
} from "../core/host.js";
import type { CallInfo, Executor, Receipt } from "../core/index.js";
import type { CallNotes } from "./callNotes.js";
import { type Doubt, doubtsOf, earlierTryIn, withoutSettled } from "./doubts.js";
import { actionOf, receiptOfOpen } from "./interrupted.js";
import { withTextIds } from "./namedRows.js";
import { resultOf } from "./summary/result.js";
import type { Toolbox } from "./tools/Toolbox.js";
import { partsOfTurn, receiptOf, type ToolPart, toolPartsOf } from "./turn.js";

export interface ToolCall {
  toolCallId: string;
  toolName: string;
  input: unknown;
}

/** Runs a model's tool calls through the executor, each at most once. */
export interface ToolRunner {
  /** Whether the tool is the page's, as opposed to another of the chat's. */
  owns: (toolName: string) => boolean;
  noteSent: (toolNames: string[]) => void;
  /** `mayWrite` is asked just before a write's `run`. */
  run: (
    toolCall: ToolCall,
    signal: AbortSignal,
    mayWrite: (start: RunStart) => boolean,
  ) => Promise<Receipt>;
  /** In a retry of the last turn of `earlier`, a call that ran there is answered and does not run again. */
  startTurn: (earlier: readonly UIMessage[], isRetry: boolean) => void;
  /** Whether this chat has passed the call to the executor since the page was loaded. */
  hasRun: (toolCallId: string) => boolean;
  /** From now on the call is like one from before a reload. */
  forget: (toolCallId: string) => void;
  /** The declaration behind a tool, even if it has unmounted since it was sent. */
  declarationOf: (toolName: string) => AnyAction | undefined;
  callOf: (toolCallId: string, calls: readonly CallInfo[]) => CallInfo | undefined;
  /** Declines the open prompt, if it is about one of this chat's calls. */
  declineOpenPrompt: (reason: string) => void;
}

const REPEATED =
  "This call had already run before the request was retried, so it did not run again. This is its receipt from then. Send the call once more only if it should run a second time.";

// Models reuse their ids from one reply to the next, so the executor gets ids of our own. They differ
// from one page load to the next, or a stored receipt's `undo` would name another call.
const PAGE_LOAD = Math.random().toString(36).slice(2, 7);
let calls = 0;

export function createToolRunner(
  executor: Executor,
  notes: CallNotes,
  toolbox: Toolbox,
): ToolRunner {
  const sent = new Map<string, AnyAction | undefined>([[READ_PAGE, undefined]]);
  const callIds = new Map<string, string | undefined>();
  let alreadyRan: ToolPart[] = [];
  let doubts: Doubt[] = [];

  function declarationOf(id: string): AnyAction | undefined {
    if (id === toolbox.searchName) return toolbox.declaration;
    const [owner] = hostOf(executor).ownersOf(id);
    return owner?.declared ?? sent.get(id);
  }

  function hadEffect(part: ToolPart): boolean {
    const receipt = answerOf(part);
    if (!receipt || "repeated" in receipt) return false;
    const name = getToolName(part);
    const isRead = name === READ_PAGE || declarationOf(name)?.kind === "read";
    return (receipt.ok || receipt.ran) && !isRead;
  }

  const hasRun = (toolCallId: string): boolean => callIds.get(toolCallId) !== undefined;

  return {
    // Until the search has been offered, a tool with its name is another of the chat's.
    owns: (name) => sent.has(name) || (name !== toolbox.searchName && !!declarationOf(name)),
    noteSent: (names) => names.forEach((name) => sent.set(name, declarationOf(name))),
    declarationOf,
    async run({ toolCallId, toolName, input }, signal, mayWrite) {
      if (toolName === toolbox.searchName) return toolbox.search(input);
      const first = alreadyRan.find((it) => isSameCall(it, toolName, input));
      if (first) {
        alreadyRan = alreadyRan.filter((it) => it !== first);
        callIds.set(toolCallId, callIds.get(first.toolCallId));
        return { ...(answerOf(first) as Receipt), repeated: REPEATED };
      }
      const callId = `chat-${PAGE_LOAD}-${++calls}`;
      callIds.set(toolCallId, callId);
      notes.expect(toolCallId, callId);
      const { journals } = hostOf(executor).page;
      const earlierTry = earlierTryIn(doubts, toolName, input, declarationOf);
      journals.set(callId, { earlierTry, noteStart: mayWrite });
      const receipt = await executor.call(toolName, input, { callId, signal, caller: "assistant" });
      journals.delete(callId);
      if (receipt.ok) doubts = withoutSettled(doubts, toolName, input, declarationOf);
      return receipt;
    },
    startTurn(earlier, isRetry) {
      alreadyRan = isRetry ? partsOfTurn(earlier).filter(isToolUIPart).filter(hadEffect) : [];
      const known = notes.on(earlier);
      doubts = [];
      for (const part of toolPartsOf(earlier).filter(hadEffect)) {
        const note = known.get(part.toolCallId);
        if (note?.late?.ok ?? receiptOf(part)?.ok)
          doubts = withoutSettled(doubts, getToolName(part), part.input, declarationOf);
        else if (!hasRun(part.toolCallId))
          doubts.push(...doubtsOf(resultOf(part, note), declarationOf));
      }
    },
    hasRun,
    forget(toolCallId) {
      callIds.delete(toolCallId);
      notes.forget(toolCallId);
    },
    callOf(toolCallId, known) {
      const callId = callIds.get(toolCallId);
      return known.find((call) => call.callId === callId && call.caller === "assistant");
    },
    declineOpenPrompt(detail) {
      const ours = new Set(callIds.values());
      for (const { callId, caller, actor } of executor.calls()) {
        const declined = { type: "confirm.declined", detail } as const;
        // A flow's step has its flow's id, a slash and its number.
        const isOurs = caller === "assistant" && ours.has(callId.split("/")[0] as string);
        if (isOurs && actor.getSnapshot().can(declined)) actor.send(declined);
      }
    },
  };
}

/** A call in the app's own `messages` may have no result, and then it may have run. */
function answerOf(part: ToolPart): Receipt | undefined {
  return part.state === "input-available" ? receiptOfOpen(part, actionOf(part)) : receiptOf(part);
}

/** By name and arguments, because a model gives a call that it sends again a new id. */
function isSameCall(part: ToolPart, name: string, input: unknown): boolean {
  if (getToolName(part) !== name) return false;
  if (!isObject(part.input) || !isObject(input)) return sameJson(part.input, input);
  // A stored call no longer has its secrets.
  const masked = Object.entries(part.input).filter(([, value]) => value === MASK);
  return sameJson(
    withTextIds(part.input),
    withTextIds({ ...input, ...Object.fromEntries(masked) }),
  );
}
