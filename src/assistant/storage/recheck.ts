// Checks a call again whose page went before its outcome was known.
import { getToolName } from "ai";
import { type RecheckEffect, recheckMachine } from "../../../machines/recheck.js";
import {
  type AnyAction,
  createChart,
  type Effects,
  findRecord,
  getRows,
  type Host,
  recordTypeOf,
  type RunStart,
  sameJson,
  secretParamsOf,
} from "../../core/host.js";
import type { JsonObject, LateResult } from "../../core/index.js";
import { storedNotes } from "../callNotes.js";
import { rowsNamedBy } from "../namedRows.js";
import { isRepeat, resultOf } from "../summary/result.js";
import type { TurnChange } from "../summary/types.js";
import { toolPartsOf } from "../turn.js";
import type { StartedCall, StoredTurn } from "./format.js";

const CONFIRMED: LateResult = {
  ok: true,
  message: "The call was checked again, and its record is as the call promised.",
};

/** A later check shows something only if it is about a row, and did not hold before the run. */
export function proofOf({ declared, facts, args, values }: RunStart): StartedCall["proof"] {
  const isAboutRow = facts.action.record !== undefined && !declared.creates;
  if (!isAboutRow || facts.baseline !== "unmet" || secretParamsOf(declared).length > 0) return;
  if (!declared.expect) return { values };
  // Arguments that JSON changes, such as dates, would mislead the check.
  return sameJson(facts.args, args) ? { values, args: facts.args } : undefined;
}

/** Calls `onConfirmed` if the call is seen to have taken effect. Returns a way to stop looking. */
export function recheck(
  call: StartedCall,
  host: Host,
  onConfirmed: (late: LateResult) => void,
): () => void {
  const effects: Effects<RecheckEffect> = {
    look() {
      const looking = new AbortController();
      const answer = (isMet: boolean): void => {
        if (looking.signal.aborted) return;
        chart.send(isMet ? { type: "look.confirmed" } : { type: "look.unconfirmed", hasFetched });
      };
      const declared = declarationOf(call, host);
      const hasFetched = host.page.resources.has((declared && recordTypeOf(declared)) as string);
      // A row that cannot be read, and a check that throws, show nothing.
      if (declared) isMet(call, declared, host, looking.signal).then(answer, () => answer(false));
      else answer(false);
      return () => looking.abort();
    },
    stopLooking: ["look"],
  };
  const chart = createChart(recheckMachine, effects, host, {
    name: `${call.action.id} checked again (${call.callId})`,
  });
  const stopHearing = host.onChange(() => chart.send({ type: "page.changed" }));
  chart.start([], {
    onEnd({ value }) {
      stopHearing();
      if (value === "confirmed") onConfirmed(CONFIRMED);
    },
  });
  return () => chart.send({ type: "cancel" });
}

/** Whether a later call may have made the same change, so that the row says nothing about this one. */
export function hasRival(call: StartedCall, turnId: string, turns: StoredTurn[]): boolean {
  const { id: name, record } = call.action;
  const fields = Object.keys(call.proof?.values ?? {});
  const isSameChange = (it: TurnChange): boolean =>
    it.id === record && (fields.length === 0 || it.fields.some((field) => fields.includes(field)));
  return turns.slice(turns.findIndex(({ id }) => id === turnId)).some((turn) => {
    const parts = toolPartsOf(turn.messages);
    const own = parts.findIndex((it) => turn.id === turnId && it.toolCallId === call.toolCallId);
    const notes = storedNotes(turn.messages);
    return parts.slice(own + 1).some((part) => {
      const { receipt, problem, made, tried } = resultOf(part, notes.get(part.toolCallId));
      const hasRun = receipt ?? turn.started.some((it) => it.toolCallId === part.toolCallId);
      if (!hasRun || isRepeat(part) || (problem && problem.status !== "unknown")) return false;
      if (getToolName(part) === name && rowsNamedBy(part.input).includes(record ?? "")) return true;
      return [...made.changes, ...tried.changes].some(isSameChange);
    });
  });
}

function declarationOf({ action }: StartedCall, host: Host): AnyAction | undefined {
  const owners = host.page.registry.get(action.id);
  return (owners?.get(action.record) ?? owners?.get(undefined))?.declared;
}

async function isMet(
  { action, proof }: StartedCall,
  declared: AnyAction,
  host: Host,
  signal: AbortSignal,
): Promise<boolean> {
  const id = action.record as string;
  const type = recordTypeOf(declared);
  const resource = host.page.resources.get(type as string);
  const fields = resource
    ? (await getRows(resource, [id], signal)).get(id)?.row.fields
    : findRecord(host.page, id, type)?.fields;
  // A page may not have loaded the row yet, and may show a change ahead of its `outcome`.
  if (!resource && (!fields || declared.outcome)) return false;

  const { args, values } = proof ?? {};
  if (declared.deletes && fields) return false;
  if (declared.sets && !(fields && values && holds(fields, values))) return false;
  if (!declared.expect) return Boolean(declared.deletes ?? declared.sets);

  // A check that reads only the page's state may hold just because the page has started anew.
  let hasReadRow = false;
  const answer: unknown = await declared.expect.check({
    args: args as JsonObject,
    get data(): never {
      throw new Error("What `run` returned went with its page.");
    },
    record(wanted) {
      if (String(wanted) !== id) throw new Error("Only the called row is read again.");
      hasReadRow = true;
      return fields;
    },
  });
  return answer === true && (hasReadRow || Boolean(declared.deletes ?? declared.sets));
}

function holds(fields: JsonObject, values: JsonObject): boolean {
  return Object.entries(values).every(([name, value]) => sameJson(fields[name] ?? null, value));
}
