import { getToolName, isToolUIPart, type UIMessage } from "ai";
import { type AnyAction, hostOf, READ_PAGE, sameJson } from "../core/host.js";
import type { CallInfo, Executor, Receipt } from "../core/index.js";
import type { CallNotes } from "./callNotes.js";
import type { Toolbox } from "./tools/Toolbox.js";
import { partsOfTurn, receiptOf, type ToolPart } from "./turn.js";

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
  run: (toolCall: ToolCall, signal: AbortSignal) => Promise<Receipt>;
  /** Starts a turn. When it retries `earlier`, a call that ran there is answered and does not run again. */
  startTurn: (earlier?: readonly UIMessage[]) => void;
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

  function declarationOf(id: string): AnyAction | undefined {
    if (id === toolbox.searchName) return toolbox.declaration;
    const [owner] = hostOf(executor).ownersOf(id);
    return owner?.declared ?? sent.get(id);
  }

  function hadEffect(part: ToolPart): boolean {
    const receipt = receiptOf(part);
    if (!receipt || "repeated" in receipt) return false;
    const name = getToolName(part);
    const isRead = name === READ_PAGE || declarationOf(name)?.kind === "read";
    return (receipt.ok || receipt.ran) && !isRead;
  }

  return {
    owns: (name) => sent.has(name) || declarationOf(name) !== undefined,
    noteSent: (names) => names.forEach((name) => sent.set(name, declarationOf(name))),
    declarationOf,
    async run({ toolCallId, toolName, input }, signal) {
      if (toolName === toolbox.searchName) return toolbox.search(input);
      // By name and arguments, because a model gives a call that it sends again a new id.
      const first = alreadyRan.find(
        (it) => getToolName(it) === toolName && sameJson(it.input, input),
      );
      if (first) {
        alreadyRan = alreadyRan.filter((it) => it !== first);
        callIds.set(toolCallId, callIds.get(first.toolCallId));
        return { ...(first.output as Receipt), repeated: REPEATED };
      }
      const callId = `chat-${PAGE_LOAD}-${++calls}`;
      callIds.set(toolCallId, callId);
      notes.expect(toolCallId, callId);
      return executor.call(toolName, input, { callId, signal, caller: "assistant" });
    },
    startTurn(earlier = []) {
      alreadyRan = partsOfTurn(earlier).filter(isToolUIPart).filter(hadEffect);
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
