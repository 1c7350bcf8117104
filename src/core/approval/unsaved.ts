import type { Directory } from "../actions/availability.js";
import type { Call, ValidCall } from "../call/call.js";
import type { UnsavedValue } from "../executor.types.js";
import type { Lineage } from "../ports.js";
import { calledRecord } from "../resources/calledRows.js";
import type { Runtime } from "../runtime.js";

export type UnsavedNeeds = Directory & Pick<Runtime, "unsavedOf">;

export function lineageOf(call: Call | undefined): Lineage {
  if (!call) return [];
  const agreed = call.held.approval?.unsaved() ?? [];
  return [{ entry: call.entry, agreed }, ...lineageOf(call.parent)];
}

/** The unsaved values that the call would send or may lose, unless the person agreed for its parent. */
export function unsavedOf(call: ValidCall, page: UnsavedNeeds): UnsavedValue[] {
  const { held } = call;
  const { owner, row } = held.found;
  return (
    page.unsavedOf?.({
      ...owner,
      args: held.args.output,
      rows: held.rows?.open ?? (row === undefined ? [] : [row]),
      fieldsOf: (id) => calledRecord(page, held, id)?.fields,
      parents: lineageOf(call.parent),
    }) ?? []
  );
}
