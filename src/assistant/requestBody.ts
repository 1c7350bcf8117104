import {
  type Access,
  type Host,
  readPage,
  withholdInTool,
  withholdNews,
  withholdReason,
} from "../core/host.js";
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

/**
 * The tools and the view of the page for one request, without what the policy withholds.
 *
 * While an async policy makes up its mind, the body can also be awaited, as a transport does. Code
 * that reads it at once gets only what has been allowed so far.
 */
export function requestBody(
  host: Host,
  choice: Choice,
  pageLimit: number,
  news: JsonObject,
): RequestBody {
  const inquiry = host.askAccess("assistant");
  const body = (): RequestBody => bodyWith(host, choice, pageLimit, news, inquiry?.access());
  return inquiry?.answered ? awaitable(body(), inquiry.answered.then(body)) : body();
}

/** Unlike a promise's, this `then` survives `{ ...body(), tenant }`, and keeps what the copy has changed. */
function awaitable(early: RequestBody, late: Promise<RequestBody>): RequestBody {
  const thenable = {
    ...early,
    // oxlint-disable-next-line unicorn/no-thenable
    then(
      this: RequestBody & { then?: unknown },
      resolve: (body: object) => void,
      reject: (thrown: unknown) => void,
    ): void {
      const { then: _then, ...copy } = this;
      const isUnchanged = ([key]: [string, unknown]): boolean =>
        copy[key as keyof RequestBody] === early[key as keyof RequestBody];
      late
        .then((whole) => Object.fromEntries(Object.entries(whole).filter(isUnchanged)))
        .then((answered) => resolve({ ...copy, ...answered }), reject);
    },
  };
  return thenable;
}

function bodyWith(
  { page }: Host,
  { tools, loaded, omitted }: Choice,
  pageLimit: number,
  news: JsonObject,
  access: Access | undefined,
): RequestBody {
  // The model named these records itself, so it may hear their ids again.
  const told = Object.entries(news as Record<string, JsonObject[]>).map(([section, entries]) => [
    section,
    entries.map((it) => ({
      ...withholdNews(page, it, access),
      ...(it.record && { record: it.record }),
    })),
  ]);
  const unnamed = omitted.length - MAX_NAMED;
  const omittedTools = [
    ...omitted.slice(0, MAX_NAMED),
    ...(unnamed > 0 ? [`and ${unnamed} more`] : []),
  ];
  const view = {
    ...(pageLimit > 0
      ? readPage(page, {}, pageLimit, access)
      : availabilityOf(loaded.map((it) => withholdReason(page, it, access)))),
    ...(Object.fromEntries(told) as JsonObject),
    ...(omitted.length > 0 && { omittedTools }),
  };
  return {
    tools: tools.map((tool) => withholdInTool(page, tool, access)),
    page: view,
    timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
}

/** Stable descriptions do not say that a tool is unavailable, so this is sent even with no overview. */
function availabilityOf(actions: ActionInfo[]): JsonObject {
  const unavailable = actions.flatMap(({ id, reason }) =>
    reason === undefined ? [] : [{ action: id, reason }],
  );
  return unavailable.length > 0 ? { unavailable } : {};
}
