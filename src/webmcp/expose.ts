import {
  type Access,
  type Host,
  hostOf,
  refuseExtraOptions,
  UNDO_CALL,
  messageOf,
} from "../core/host.js";
import type { Executor } from "../core/index.js";
import { followTools } from "../followTools.js";
import { findModelContext, type ModelContext, type ToolListing } from "./modelContext.js";
import { offerTool } from "./offer.js";

interface Offer {
  /** The listing as JSON text. WebMCP has no update, so a change takes a new registration. */
  listed: string;
  withdraw: () => void;
}

/**
 * Offers the page's actions and `read_page` to agents outside the page, through the browser's
 * WebMCP, and keeps them current. Where there is no WebMCP it does nothing.
 *
 * A tool whose description, schema, kind or availability changes is registered again, after any
 * call of it has ended. If the browser refuses a tool, that is reported to `onError` and the others
 * are still offered. If availability depends on state outside React, call `executor.notify()` when
 * it changes.
 *
 * @returns a function that withdraws the tools. Calls under way still get their receipts.
 * @example
 * useEffect(() => exposeToWebMCP(executor), [executor]);
 */
export function exposeToWebMCP(executor: Executor, ...extra: never[]): () => void {
  refuseExtraOptions("exposeToWebMCP", extra);
  const host = hostOf(executor);
  const context = findModelContext();
  return context ? expose(executor, host, context) : () => {};
}

function expose(executor: Executor, host: Host, context: ModelContext): () => void {
  const offers = new Map<string, Offer>();
  let stopped = false;

  function offer(listing: ToolListing): Offer {
    const { name } = listing;
    const withdraw = offerTool(
      context,
      listing,
      // After a stop, a tool that stays for an earlier call's sake runs nothing new.
      (input, { signal } = {}) =>
        executor.call(name, input, {
          caller: "webmcp",
          signal: stopped ? AbortSignal.abort() : signal,
        }),
      (cause) => host.reportOnce(`WebMCP refused the tool "${name}": ${messageOf(cause)}`, cause),
    );
    return { listed: JSON.stringify(listing), withdraw };
  }

  function offerOnly(listings: ToolListing[]): void {
    const wanted = new Set(listings.map((listing) => JSON.stringify(listing)));
    for (const [name, { listed, withdraw }] of offers) {
      if (wanted.has(listed)) continue;
      offers.delete(name);
      withdraw();
    }
    for (const listing of listings) {
      if (!offers.has(listing.name)) offers.set(listing.name, offer(listing));
    }
  }

  const list = (access?: Access): ToolListing[] => listAnnotatedTools(host, access);
  // The tools wait for an async policy, or each would be registered twice.
  const following = followTools(executor, "webmcp", list, offerOnly);
  return () => {
    stopped = true;
    following.stop();
    offerOnly([]);
  };
}

function listAnnotatedTools(host: Host, access?: Access): ToolListing[] {
  const actions = host.actions();
  const kinds = new Map(actions.map(({ id, kind }) => [id, kind]));
  // An undo has the kind of the action that it reverses, so `undo_call` gets the strictest of those.
  const undoKind = actions.some(({ undo, kind }) => undo && kind === "danger") ? "danger" : "write";
  return host.tools(actions, false, access).map((tool) => {
    const kind = kinds.get(tool.name) ?? (tool.name === UNDO_CALL ? undoKind : "read");
    return {
      ...tool,
      annotations: {
        readOnlyHint: kind === "read",
        consequentialHint: kind === "danger",
        // Any receipt may quote a record, and records hold what users wrote.
        untrustedContentHint: true,
      },
    };
  });
}
