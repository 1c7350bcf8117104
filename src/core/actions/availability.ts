import type { JsonObject } from "../../../machines/json.js";
import type { Cause } from "../../../machines/refusal.js";
import { isThenable } from "../attempt.js";
import { messageOf } from "../json/text.js";
import type { Obstacles } from "../ports.js";
import type { Exposed } from "../records/exposed.js";
import type { Resource } from "../resources/resource.js";
import type { Runtime } from "../runtime.js";
import { type AnyAction, type AvailableContext, typeNameOf } from "./declaration.js";
import type { Owner } from "./owner.js";

export const REACHES_ITSELF = "The flow reaches itself through its steps";

/** The library's own reasons why an action is unavailable, as a model reads them. */
export const REASONS = {
  unfinished: "An earlier run has not finished, and its outcome is unknown",
  reachesItself: REACHES_ITSELF,
  noReason: "The app gives no reason",
  noRecord: "The page has no record for it",
  noneAvailable: (record: string, reason: string): string =>
    `No record is available. For example, record "${record}": ${reason}`,
  mistake: (problem: string): string => problem,
};

/** What it takes to find an action, and to tell whether it can be called. */
export type Directory = Exposed &
  Pick<Runtime, "registry" | "resources" | "locks" | "report"> & {
    /** The devtools list the actions in the person's language. */
    reasons?: typeof REASONS;
    obstacles?: Obstacles;
  };

/** The resource through which a `forRecords` action reaches rows that are not on the screen. */
export function resourceOf(
  page: Pick<Runtime, "resources">,
  { forRecords }: AnyAction,
): Resource | undefined {
  const type = typeNameOf(forRecords);
  return type === undefined ? undefined : page.resources.get(type);
}

/** Why the action, or this row of it, cannot be called now; `undefined` if it can. */
export function whyUnavailable(
  page: Directory,
  owner: Owner,
  row?: string,
  isTerse?: boolean,
  fields?: JsonObject,
): Cause | undefined {
  const action = owner.declared;
  const { reasons = REASONS } = page;
  if (page.locks.has(action.id, row)) return { detail: reasons.unfinished };
  if (action.steps && reaches(page, action, action.id, new Set()))
    return { detail: reasons.reachesItself };
  // A row on a server is judged once it has been fetched.
  if (!fields && row !== undefined && resourceOf(page, action)) return undefined;
  const answer = askAvailable(page, action, { record: row, ...(fields && { fields }) });
  const detail = answer?.detail ?? owner.element?.obstacle(isTerse, page.obstacles);
  return detail === undefined ? undefined : { ...answer, detail };
}

function askAvailable(
  page: Directory,
  action: AnyAction,
  row: AvailableContext,
): Cause | undefined {
  if (!action.available) return undefined;
  const { reasons = REASONS } = page;
  try {
    const answer = action.available(row);
    if (answer === true) return undefined;
    if (isThenable(answer)) {
      answer.then(undefined, page.report);
      throw new Error("it must answer synchronously");
    }
    const appReason = typeof answer === "string" && answer.trim() ? answer : undefined;
    return { detail: appReason ?? reasons.noReason, appReason };
  } catch (thrown) {
    const reason = `\`available\` threw: ${messageOf(thrown)}`;
    page.reportOnce(`Action "${action.id}": ${reason}`, thrown);
    return { detail: reasons.mistake(reason) };
  }
}

function reaches(page: Directory, from: AnyAction, goal: string, seen: Set<string>): boolean {
  return (from.steps ?? []).some(({ action: id }) => {
    if (id === goal) return true;
    if (seen.has(id)) return false;
    seen.add(id);
    const next = page.registry.get(id)?.values().next().value;
    return next !== undefined && reaches(page, next.declared, goal, seen);
  });
}
