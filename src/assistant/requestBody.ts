import { type Host, readPage } from "../core/host.js";
import type { ActionInfo, JsonObject, Tool } from "../core/index.js";
import type { Choice } from "./tools/Toolbox.js";

// The names let one search find any tool. They cost tokens too, so there is an end to them.
const MAX_NAMED = 1_000;

export interface RequestBody {
  tools: Tool[];
  page: JsonObject;
  /** The person's, such as "Europe/Paris". The gateway tells the model the date there. */
  timeZone: string;
}

export interface BodyLimits {
  maxTools: number;
  pageLimit: number;
}

/** The tools and the view of the page for one request. */
export function requestBody(
  host: Host,
  { tools, loaded, omitted }: Choice,
  pageLimit: number,
  news: JsonObject,
): RequestBody {
  const unnamed = omitted.length - MAX_NAMED;
  const omittedTools = [
    ...omitted.slice(0, MAX_NAMED),
    ...(unnamed > 0 ? [`and ${unnamed} more`] : []),
  ];
  const view = {
    ...(pageLimit > 0 ? readPage(host.page, {}, pageLimit) : availabilityOf(loaded)),
    ...news,
    ...(omitted.length > 0 && { omittedTools }),
  };
  return { tools, page: view, timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone };
}

/** Stable descriptions do not say that a tool is unavailable, so this is sent even with no overview. */
function availabilityOf(actions: ActionInfo[]): JsonObject {
  const unavailable = actions.flatMap(({ id, reason }) =>
    reason === undefined ? [] : [{ action: id, reason }],
  );
  return unavailable.length > 0 ? { unavailable } : {};
}
