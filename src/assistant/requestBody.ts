import { type Host, readPage } from "../core/host.js";
import type { ActionInfo, JsonObject, Tool } from "../core/index.js";

// Their names are in the prompt too, so there is an end to them.
const MAX_NAMED = 200;
// The most that OpenAI takes, and so the most that the gateway does.
const MAX_TOOLS = 128;

export interface RequestBody {
  tools: Tool[];
  page: JsonObject;
}

export interface BodyLimits {
  maxTools: number;
  pageLimit: number;
}

/** The tools and the view of the page for one request, and the tools that did not fit. */
export function requestBody(
  host: Host,
  { maxTools, pageLimit }: BodyLimits,
  news: JsonObject,
): { body: RequestBody; omitted: string[] } {
  // By name, so that the order of mounting does not spoil a provider's prompt cache.
  const actions = host.actions().sort((a, b) => (a.id < b.id ? -1 : 1));
  // Places are kept for `read_page` and `undo_call`.
  const builtIn = actions.some(({ undo }) => undo) ? 2 : 1;
  const room = Math.max(0, Math.min(maxTools, MAX_TOOLS) - builtIn);
  let offered = actions;
  let omitted: string[] = [];
  if (actions.length > room) {
    const active = host.scopes().find((scope) => scope.active)?.id;
    const isActive = ({ scope }: ActionInfo): boolean => active !== undefined && scope === active;
    const rank = (action: ActionInfo): number => (isActive(action) ? 0 : action.available ? 1 : 2);
    const left = new Set(actions.toSorted((a, b) => rank(a) - rank(b)).slice(room));
    omitted = [...left].map(({ id }) => id);
    // Availability decides which tools are sent, but not their order, for the cache's sake again.
    offered = actions.filter((it) => !left.has(it)).sort((a, b) => +isActive(b) - +isActive(a));
  }

  const unnamed = omitted.length - MAX_NAMED;
  const omittedTools = [
    ...omitted.slice(0, MAX_NAMED),
    ...(unnamed > 0 ? [`and ${unnamed} more`] : []),
  ];
  const view = {
    ...(pageLimit > 0 ? readPage(host.page, {}, pageLimit) : availabilityOf(offered)),
    ...news,
    ...(omitted.length > 0 && { omittedTools }),
  };
  return { body: { tools: host.tools(offered, true), page: view }, omitted };
}

/** Stable descriptions do not say that a tool is unavailable, so this is sent even with no overview. */
function availabilityOf(actions: ActionInfo[]): JsonObject {
  const unavailable = actions.flatMap(({ id, reason }) =>
    reason === undefined ? [] : [{ action: id, reason }],
  );
  return unavailable.length > 0 ? { unavailable } : {};
}
