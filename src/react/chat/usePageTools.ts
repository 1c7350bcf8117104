import { useCallback, useMemo, useRef, useSyncExternalStore } from "react";
import { checkOptions, ignoreRequestsTo } from "../../core/host.js";
import { useCommitEffect } from "../../ui/useCommitEffect.js";
import { useExecutor } from "../context.js";
import { pageContext } from "./pageContext.js";
import type { PageTool } from "./pageTool.js";
import { createToolStore, NO_TOOLS } from "./toolStore.js";

/**
 * The options of `usePageTools`. An unknown option throws.
 *
 * @example
 * const options: PageToolsOptions = { chatUrls: ["/api/chat", "/api/threads"], pageLimit: 0 };
 */
export interface PageToolsOptions {
  /**
   * Where the chat sends its messages and saves its threads. A request to one of these, or to a path
   * below one, is never taken for the outcome of a call. So none of the app's saves may go there.
   */
  chatUrls: readonly string[];
  /** Characters of JSON in the model's overview of the page; 0 sends none. @default 6_000 */
  pageLimit?: number | undefined;
}

/**
 * What `usePageTools` returns.
 *
 * @example
 * const { tools, context }: PageTools = usePageTools({ chatUrls: ["/api/chat"] });
 */
export interface PageTools {
  /** The actions and `read_page`, without what the policy withholds. It is a new array when they change. */
  tools: PageTool[];
  /**
   * Those, and the tools that have been `removed` since the hook mounted. A library that looks a tool
   * up only when it is called needs them, or the call of one that has just gone gets no result.
   */
  allTools: PageTool[];
  /**
   * Text for the model: how to read receipts, an overview of the page, late results, and the
   * calls that were stopped during their run. Call it for each request. Its identity never changes.
   */
  context: () => string;
  /**
   * Cancels the live calls, and any later call of the tools that have been returned so far. It is for
   * a library that passes no signal. Unmounting does the same.
   */
  stop: () => void;
}

/**
 * The page's tools for another library's chat, such as assistant-ui, CopilotKit or TanStack AI.
 *
 * @example
 * const { tools, context } = usePageTools({ chatUrls: ["/api/chat"] });
 * const receipt = await tools[0].execute(args, { id: toolCallId, signal });
 */
export function usePageTools(options: PageToolsOptions): PageTools {
  checkOptions(options, ["chatUrls", "pageLimit"]);
  const addresses = JSON.stringify(checkedUrls(options?.chatUrls));
  const { pageLimit = 6_000 } = options;
  if (typeof pageLimit !== "number" || !(pageLimit >= 0))
    throw new TypeError("pageLimit must be a number of characters, or 0 for no overview.");

  useCommitEffect(() => {
    for (const address of JSON.parse(addresses) as string[]) ignoreRequestsTo(address, true);
  }, [addresses]);

  const executor = useExecutor();
  const store = useMemo(() => createToolStore(executor), [executor]);
  const lists = useSyncExternalStore(store.subscribe, store.read, () => NO_TOOLS);

  // TanStack AI keeps the connection of its first render, and this function with it.
  const latest = useRef({ executor, pageLimit });
  useCommitEffect(() => void (latest.current = { executor, pageLimit }));
  const context = useCallback(
    () => pageContext(latest.current.executor, latest.current.pageLimit),
    [],
  );
  return { ...lists, context, stop: store.stop };
}

function checkedUrls(chatUrls: unknown): string[] {
  // Any other path would name another address on each page of the app.
  const isUrl = (it: unknown): it is string =>
    typeof it === "string" && /^(https?:\/)?\//i.test(it);
  if (!Array.isArray(chatUrls) || !chatUrls.every(isUrl)) {
    throw new TypeError(
      'chatUrls must list where the chat sends its requests, as paths from the root or whole URLs, such as ["/api/chat"]. Otherwise one of them could be taken for the save of a call.',
    );
  }
  const tooWide = chatUrls.find(isAppsRoot);
  if (tooWide === undefined) return chatUrls;
  throw new TypeError(
    `"${tooWide}" in chatUrls would also hide the app's saves, so a refused one would pass for a success. Name the chat's own path, such as "/api/chat".`,
  );
}

function isAppsRoot(address: string): boolean {
  // A server that renders the page has no location.
  const own = globalThis.location?.origin ?? "http://localhost";
  const { origin, pathname } = new URL(address, own);
  return origin === own && /^(\/(api|v\d+))*\/*$/.test(pathname);
}
