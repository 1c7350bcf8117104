// Keeps what a caller may not read out of the late results and undos that an overview lists.
import type { JsonObject } from "../../../machines/json.js";
import { isObject } from "../json/compare.js";
import type { Runtime } from "../runtime.js";
import type { Access, Subject } from "./access.js";
import { WITHHELD } from "./tools.js";

type Calls = Pick<Runtime, "history">;

/** A call that has left the history, or ended before there was a policy, may have been about anything. */
export function withholdNews(page: Calls, news: JsonObject, access?: Access): JsonObject {
  const isHidden = access && (subjectsOfCall(page, news.callId)?.some(access.hides) ?? true);
  if (!isHidden && !access?.mentions(news)) return news;
  const { record: _record, message, rows, ...rest } = news;
  const { list: _list, ...counts } = (isObject(rows) ? rows : {}) as JsonObject;
  return {
    ...rest,
    ...(message !== undefined && { message: WITHHELD }),
    ...(rows !== undefined && { rows: counts }),
  };
}

export function subjectsOfCall({ history }: Calls, callId: unknown): Subject[] | undefined {
  const entries = history.entries().filter(({ info }) => info.callId === callId);
  const isKnown = entries.length > 0 && entries.every(({ subjects }) => subjects);
  return isKnown ? entries.flatMap(({ subjects = [] }) => subjects) : undefined;
}
