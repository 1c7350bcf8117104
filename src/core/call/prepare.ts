import { messageOf } from "../json/text.js";
import { screenRows } from "../many/screen.js";
import type { Runtime } from "../runtime.js";
import { baselineOf } from "./baseline.js";
import type { ValidCall } from "./call.js";
import { snapshotBefore } from "./diff.js";
import { findAction, type LookupNeeds } from "./lookup.js";
import type { CleanUp } from "./runner.js";

/** Takes the "before" of the call. From here to its end, the call is told if the app crashes. */
export function snapshotPage(
  call: ValidCall,
  runtime: LookupNeeds & Pick<Runtime, "crashes" | "notices">,
): CleanUp | void {
  const { send } = call;
  const { waited, isMany } = call.facts();
  // What `lookup` saw is out of date after an async schema or policy, or after a fetch.
  const again = waited ? findAction(call, runtime) : undefined;
  if (again && again.type !== "lookup.found") return send(again);
  if (isMany && !screenRows(call)) return undefined;
  snapshotBefore(call, runtime);
  send({ type: "run.ready", baseline: isMany ? undefined : baselineOf(call, runtime) });
  return runtime.crashes.on((thrown) => send({ type: "ui.crashed", detail: messageOf(thrown) }));
}
