import { resourceOf } from "../actions/availability.js";
import { recordTypeOf } from "../actions/declaration.js";
import type { ServerRows, ValidCall } from "../call/call.js";
import type { Runtime } from "../runtime.js";
import { getRows } from "./getRows.js";
import { readAhead, type ReadAheadNeeds } from "./readAhead.js";
import { createServerRows } from "./serverRows.js";

export type CalledRowsNeeds = ReadAheadNeeds & Pick<Runtime, "resources">;

export function calledRows(call: ValidCall, runtime: CalledRowsNeeds): ServerRows {
  const { found, rows } = call.held;
  const { declared } = found.owner;
  let resource = resourceOf(runtime, declared);
  const ids = rows ? [...rows.open] : [found.row as string];

  return createServerRows(recordTypeOf(declared) as string, ids, async (wanted, signal) => {
    // A call that has run still needs its rows when the page that exposed them has gone.
    resource = resourceOf(runtime, declared) ?? resource;
    if (!resource) throw new Error("the page no longer exposes their resource");
    const { ran, approved, hasOutcome } = call.facts();
    const isFirstLook = call.actor.getSnapshot().matches("run") && !ran && !approved;
    if (isFirstLook && hasOutcome && !rows) return readAhead(call, runtime, resource, signal);
    return getRows(resource, wanted, signal);
  });
}
