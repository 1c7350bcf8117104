// A client that has kept the page's own `fetch` goes around the wrappers. Resource Timing shows its refusals.
import { objectsToValues } from "../../../machines/refusal.js";
import type { ValidCall } from "../call/call.js";
import { hasFailed, isSideTraffic, pollsOf, replaces, type Tried } from "./judgeRequests.js";
import { requestsAfter, type Sent, unseenFailures } from "./timings.js";

/** The refused requests that started while the call was at work, and that nothing has made good. */
export function unseenRefusals(call: ValidCall): Tried[] {
  const { requests, found } = call.held;
  const failures = requests ? unseenFailures(requests.from, requests.to ?? Infinity) : [];
  if (!requests || failures.length === 0) return [];
  const list = failures.flatMap((sent) => {
    const hadEnded = (sent.end as number) <= (requests.returnedAt ?? Infinity);
    const tried = { sent, tries: 1, isAwaited: hadEnded && Boolean(found.owner.declared.run) };
    const isOwn = sent.turn?.by !== "person" && !isSideTraffic(sent) && requests.isWanted(sent);
    // Values that the server objects to are almost always those of a save, and no client sends them again.
    const counts = objectsToValues(sent.status) || (mayBeSave(call, tried) && !isMadeGood(sent));
    return isOwn && counts ? tried : [];
  });
  const polls = pollsOf({ ...requests, list });
  return list.filter((it) => !polls.includes(it));
}

/** Its method is unknown, so it is taken for a read unless the call changes a record. */
function mayBeSave({ held, facts }: ValidCall, { sent, isAwaited }: Tried): boolean {
  const { sets, creates, deletes } = held.found.owner.declared;
  const { updated = [], added = [], removed = [], viewChanged } = facts().changed?.records ?? {};
  const writes = Boolean(sets ?? creates ?? updated[0] ?? (!viewChanged && added[0]));
  // A row that the server does not have is no news to a delete, or to a `run` that has looked for it.
  if (sent.status === 404 || sent.status === 410) return writes && !isAwaited;
  return writes || Boolean(deletes ?? (!viewChanged && removed[0]));
}

function isMadeGood(sent: Sent): boolean {
  return requestsAfter(sent).some((it) => it.isUnseen && replaces(it, sent) && !hasFailed(it));
}
