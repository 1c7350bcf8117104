// A write whose outcome stayed unknown may have arrived, so only the person may have it sent again.
import { LOST } from "../../../machines/refusal.js";
import type { Args } from "../actions/declaration.js";
import { rowArgs } from "../args/splitRows.js";
import type { Call, ValidCall } from "../call/call.js";
import type { Runtime } from "../runtime.js";
import { isUnknown } from "./late.js";
import { isOpen, keyOfArgs, leftOpen } from "./pending.js";
import { answersSoFar, hasAwaited } from "./requests.js";

type Needs = Pick<Runtime, "unknownWrites" | "journals">;

const MAX_KEPT = 10_000;

/** Called when a call ends. A flow and a `many` call leave the repeats to their steps and rows. */
export function noteEnd(call: Call, isOk: boolean, { unknownWrites }: Needs): void {
  const { isWrite, isFlow, isMany, ran, error, isOutcomePending, isAnswered } = call.facts();
  const isLeftOpen =
    wasCaughtLost(call as ValidCall) ||
    (!isOk &&
      (isUnknown({ ran, error: error ?? { code: "CANCELLED" } }) ||
        (isOutcomePending && !isAnswered)));
  if (isLeftOpen) leftOpen.add(call.entry);
  if (!isWrite || isFlow || isMany || !(isLeftOpen || (isOk && unknownWrites.size > 0))) return;
  const { found, args } = (call as ValidCall).held;
  const key = keyOf(call as ValidCall, found.row, args.output);
  unknownWrites.delete(key);
  if (isLeftOpen) unknownWrites.set(key, call.entry);
  if (unknownWrites.size > MAX_KEPT)
    unknownWrites.delete(unknownWrites.keys().next().value as string);
}

/** `run` may catch a lost reply and go on, but it knows no more than we do. */
function wasCaughtLost(call: ValidCall): boolean {
  if (!call.held.requests?.list.length || !hasAwaited(call)) return false;
  const { aside, isAccepted } = answersSoFar(call);
  return aside?.status === LOST && !isAccepted;
}

/** The `callId` of the same call, or of one of its rows, that may have taken effect already. */
export function earlierTryOf(
  call: ValidCall,
  { unknownWrites, journals }: Needs,
): string | undefined {
  const recorded = journals.get(call.callId)?.earlierTry;
  if (recorded !== undefined || unknownWrites.size === 0) return recorded;
  const { found, args, rows } = call.held;
  const keys = rows
    ? Array.from(rows.open, (id) => keyOf(call, id, rowArgs(args.output, id)))
    : [keyOf(call, found.row, args.output)];
  return keys.flatMap((key) => unknownWrites.get(key) ?? []).find(isOpen)?.info.callId;
}

function keyOf({ actionId, undoes, held }: ValidCall, row: string | undefined, args: Args): string {
  return JSON.stringify([actionId, row, undoes ?? keyOfArgs(held.found.owner.declared.ask, args)]);
}
