import type { JsonObject } from "../../../machines/json.js";
import {
  asksAnyway,
  type Grounds,
  mayAskAgain,
  mayRemember,
  stricter,
  type Verdict,
} from "../../../machines/verdict.js";
import { askAccess, type Inquiry } from "../access/access.js";
import { READ_PAGE } from "../actions/checkDeclaration.js";
import { type AnyAction, type Args, kindOf } from "../actions/declaration.js";
import { askOne } from "../approval/policies.js";
import { unsavedOf } from "../approval/unsaved.js";
import { shownRecord } from "../changes/preview.js";
import { catchUpForUndo } from "../changes/snapshot.js";
import type { Policy, PolicyRequest } from "../executor.types.js";
import { sameJson } from "../json/compare.js";
import { copyJson } from "../json/copyJson.js";
import { messageOf } from "../json/text.js";
import { earlierTryOf } from "../outcome/repeats.js";
import { asksForTable, type Query } from "../query/query.js";
import { restrictRead } from "../query/read.js";
import { relationsOf } from "../query/related.js";
import { typesOf } from "../records/list.js";
import { fetcherOf, isUnfetched, loadCalledRows } from "../resources/calledRows.js";
import type { Runtime } from "../runtime.js";
import type { ValidCall } from "./call.js";

// A policy that does not read `record` is asked before any request is made, so a caller that it
// denies causes none. One that does is interrupted, and asked again once the row is there.
const NOT_FETCHED = new Error(
  "The record has not been fetched yet. The policy will be asked again.",
);

const UNANSWERED = { deny: "the policy did not answer in time" };

export function askPolicy(call: ValidCall, runtime: Runtime): void {
  const { found, args } = call.held;
  const answer = (verdict: Verdict): void => reportVerdict(call, runtime, verdict);
  if (call.actionId === READ_PAGE) askAboutRead(call, runtime, args.output, answer);
  else askPolicies(call, runtime, found.row, args.output, answer);
}

/** A related field is also a read of the related type, so the policies are asked about each read. */
export function askAboutRead(
  call: ValidCall,
  runtime: Runtime,
  query: Query,
  onVerdict: (verdict: Verdict) => void,
  action?: AnyAction,
): void {
  const reads = [query, ...relationsOf(runtime, query).links.map(({ read }) => read)];
  function ask(verdict: Verdict): void {
    const read = reads.shift();
    if (typeof verdict === "object") return onVerdict(verdict);
    if (!read) return query.type === undefined ? askAboutTypes(verdict) : onVerdict(verdict);
    const next = (given: Verdict): void => ask(stricter(verdict, given));
    askPolicies(call, runtime, undefined, read, next, action);
  }

  /** A read with no type covers them all. `read_page` leaves out those that are not allowed. */
  function askAboutTypes(verdict: "allow" | "confirm"): void {
    const inquiry = askAccess(runtime, call.caller, { query, page: verdict, signal: call.signal });
    if (!inquiry) return onVerdict(verdict);

    function conclude({ verdicts, access }: Inquiry): void {
      const all = typesOf(runtime).map((type) => verdicts.get(type) ?? UNANSWERED);
      const strictest = all.reduce(stricter, verdict);
      // A filter of rows cannot do without a type, and a count of no type at all would mislead.
      if (action) return onVerdict(strictest);
      restrictRead(query, access(call.facts().approved));
      if (!asksForTable(query) || all.includes("allow")) return onVerdict(verdict);
      onVerdict(all.includes("confirm") ? "confirm" : strictest);
    }

    if (!inquiry.answered) return conclude(inquiry);
    call.send({ type: "stage.pending" });
    void inquiry.answered.then(() => conclude(inquiry));
  }
  ask("allow");
}

/** Asks every policy about one row. */
export function askPolicies(
  call: ValidCall,
  runtime: Runtime,
  row: string | undefined,
  args: Args,
  onVerdict: (verdict: Verdict) => void,
  action: AnyAction = call.held.found.owner.declared,
): void {
  const { undoes } = call;
  const fetcher = fetcherOf(call);
  const { rows } = fetcher.held;
  const request: PolicyRequest = {
    action: { id: action.id, kind: kindOf(action), ...(row !== undefined && { record: row }) },
    args,
    ...(rows && { rowCount: rows.all.length }),
    caller: call.caller,
    ...(undoes !== undefined && { undoes }),
  };
  const asked = new Set<Policy>();
  let isAsking = false;
  let needsRow = false;
  let seen: JsonObject | undefined;
  let rounds = 0;

  function readFields(id: string): JsonObject | undefined {
    if (isUnfetched(fetcher, action, runtime, id)) {
      if (!isAsking) return undefined;
      needsRow = true;
      throw NOT_FETCHED;
    }
    return shownRecord(fetcher, runtime, id)?.fields;
  }
  if (row !== undefined)
    Object.defineProperty(request, "record", {
      enumerable: true,
      get: () => (seen = readFields(row)) && copyJson(seen),
    });

  function ask(verdict: "allow" | "confirm"): void {
    // Here and not later, since those updates may remove a provider or change the row.
    catchUpForUndo(call, runtime);
    // Listed afresh, since a provider may come or go while an async policy makes up its mind.
    const policy = runtime.policies.list().find((it) => !asked.has(it));
    if (!policy) return conclude(verdict);

    isAsking = true;
    const isPending = askOne(policy, request, runtime, (decision) => {
      isAsking = false;
      if (needsRow) return fetchAndAsk(verdict);
      asked.add(policy);
      const joined = stricter(verdict, decision);
      if (typeof joined === "object") onVerdict(joined);
      else ask(joined);
    });
    if (isPending) call.send({ type: "stage.pending" });
  }

  /** A row on the page may change while an async policy makes up its mind. */
  function conclude(verdict: "allow" | "confirm"): void {
    if (!seen || !call.facts().waited || sameJson(seen, readFields(row as string)))
      return onVerdict(verdict);
    if (!mayAskAgain(rounds++)) return onVerdict({ deny: "the record keeps changing" });
    asked.clear();
    ask("allow");
  }

  function fetchAndAsk(verdict: "allow" | "confirm"): void {
    needsRow = false;
    call.send({ type: "stage.pending" });
    const ending = new AbortController();
    void call.entry.receipt.then(() => ending.abort());
    loadCalledRows(fetcher, runtime, ending.signal).then(
      () => ending.signal.aborted || ask(verdict),
      (thrown: unknown) => call.send({ type: "fetch.failed", detail: messageOf(thrown) }),
    );
  }

  ask("allow");
}

/** The policies' verdict, with all else by which the chart decides whether to ask the person. */
export function reportVerdict(call: ValidCall, runtime: Runtime, verdict: Verdict): void {
  if (typeof verdict === "object")
    return call.send({ type: "policy.deny", detail: verdict.deny, appReason: verdict.appReason });
  const { remembered } = runtime;
  const action = call.held.found.owner.declared;
  const rule = confirmRuleOf(action);
  // A permission that was given to the assistant does not cover an outside agent.
  const permission = `${action.id} ${call.caller}`;
  const grounds: Grounds = {
    ...(rule && { rule }),
    ...(remembered.has(permission) && { isRemembered: true }),
    ...(unsavedOf(call, runtime).length > 0 && { hasUnsaved: true }),
    ...(earlierTryOf(call, runtime) !== undefined && { isRepeat: true }),
    ...(call.facts().isRow && { isParentApproved: Boolean(call.parent?.facts().approved) }),
  };
  // Only now, because an approval that turned out stale or denied must not be remembered.
  if (verdict === "allow" && mayRemember(grounds) && call.facts().remember)
    remembered.add(permission);
  if (rule === "once" && call.entry.priorApproval !== "undoAll") {
    const isUnasked = verdict === "allow" && !asksAnyway(grounds) && !call.facts().approved;
    call.entry.priorApproval = isUnasked ? "remembered" : undefined;
  }
  call.send({ type: `policy.${verdict}`, grounds });
}

function confirmRuleOf(action: AnyAction): NonNullable<AnyAction["confirm"]> {
  if (action.ask?.length) return "always";
  return action.confirm ?? (action.kind === "danger" && "always");
}
