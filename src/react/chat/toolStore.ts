// The page's tools as a store for React, and the cancelling of their calls.
import { type Access, checkOptions, hostOf, sameJson } from "../../core/host.js";
import type { Executor, Receipt, Tool } from "../../core/index.js";
import { type Following, followTools } from "../../followTools.js";
import { type PageTool, type PageToolCall, standardSchemaOf } from "./pageTool.js";
import { CALLER, callOnce } from "./unanswered.js";

export interface ToolLists {
  tools: PageTool[];
  allTools: PageTool[];
}

export interface ToolStore {
  /** For one listener. */
  subscribe: (listener: () => void) => () => void;
  read: () => ToolLists;
  stop: () => void;
}

export const NO_TOOLS: ToolLists = { tools: [], allTools: [] };

export function createToolStore(executor: Executor): ToolStore {
  const host = hostOf(executor);
  /** The last listing of each tool that the page has had. */
  const known = new Map<string, Tool>();
  let listed: Tool[] = [];
  let lists = NO_TOOLS;
  let stopper = new AbortController();
  let following: Following | undefined;
  let listener: (() => void) | undefined;

  async function execute(
    name: string,
    args: unknown,
    call: PageToolCall | undefined,
    stopped: AbortSignal,
  ): Promise<Receipt> {
    // Safari has `AbortSignal.any` only since 17.4.
    const either = new AbortController();
    const abort = (): void => either.abort();
    const signals = [stopped, call?.signal];
    for (const signal of signals) {
      if (signal?.aborted) abort();
      signal?.addEventListener("abort", abort);
    }
    const joined = { id: call?.id, signal: either.signal };
    // The library's next request follows the receipt at once, and needs the tools that the call left.
    const receipt = await callOnce(executor, name, args, joined, () => following?.offered());
    for (const signal of signals) signal?.removeEventListener("abort", abort);
    return receipt;
  }

  function publish(): void {
    const { signal } = stopper;
    const current = new Set(listed.map(({ name }) => name));
    const allTools = [...known.values()]
      // By name, so that the order of mounting does not spoil a provider's prompt cache.
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .map((tool): PageTool => ({
        ...tool,
        standardSchema: standardSchemaOf(tool.inputSchema),
        removed: !current.has(tool.name),
        execute(args, call) {
          // A library's own options would be passed over, and its Stop with them.
          checkOptions(call, ["id", "signal"]);
          return execute(tool.name, args, call, signal);
        },
      }));
    lists = { allTools, tools: allTools.filter(({ removed }) => !removed) };
    listener?.();
  }

  function offer(tools: Tool[]): void {
    if (sameJson(tools, listed)) return;
    listed = tools;
    for (const tool of tools) known.set(tool.name, tool);
    publish();
  }

  function stop(): void {
    stopper.abort();
    stopper = new AbortController();
    publish();
  }

  return {
    subscribe(onChange) {
      listener = onChange;
      const list = (access?: Access): Tool[] => host.tools(host.actions(), true, access);
      following = followTools(executor, CALLER, list, offer, offer);
      // The tools that were rendered before an earlier unsubscribe can no longer be called.
      onChange();
      return () => {
        following?.stop();
        listener = undefined;
        // With the chat gone, nobody could see a call or stop it.
        stop();
      };
    },
    read: () => lists,
    stop,
  };
}
