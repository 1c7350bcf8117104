import { resourceOf } from "../actions/availability.js";
import { recordTypeOf } from "../actions/declaration.js";
import type { Report, ValidCall } from "../call/call.js";
import { findAction } from "../call/lookup.js";
import { askPolicies } from "../call/policy.js";
import type { CleanUp } from "../chart.js";
import { screenRows } from "../children/many.js";
import { messageOf } from "../json/text.js";
import type { Runtime } from "../runtime.js";
import { getRows } from "./getRows.js";
import { readAhead } from "./readAhead.js";
import { createServerRows, type ServerRows } from "./serverRows.js";

/** Fetches the called rows. An answer that comes after the state was left is dropped. */
export function fetchRows(call: ValidCall, runtime: Runtime): CleanUp {
  const { held, send } = call;
  const asking = new AbortController();
  const state = call.actor.getSnapshot();
  const asked = runtime.policies.list();

  /** The person is not asked about a row that is gone. Before a run, `snapshotPage` looks again. */
  function answer(): Report | undefined {
    const label = held.found.row && held.server?.get(held.found.row)?.label;
    if (label && call.entry.label === undefined) call.note({ label });
    if (!state.matches("confirm")) return { type: "fetch.done" };
    const again = findAction(call, runtime);
    if (again.type !== "lookup.found") return again;
    return !held.rows || screenRows(call) ? { type: "fetch.done" } : undefined;
  }

  /** Nothing may run on a permission that was withdrawn during the fetch. Rows ask for themselves. */
  function conclude(report: Report | undefined): void {
    if (!report || asking.signal.aborted) return;
    const willRun = report.type === "fetch.done" && state.matches("run");
    // A row has only just asked, but a provider may have gone even so.
    const isFresh = call.row && runtime.policies.list().every((it) => asked.includes(it));
    if (!willRun || held.rows || isFresh) return send(report);
    askPolicies(call, runtime, held.found.row, held.args.output, (verdict) => {
      const stands = verdict === "allow" || (verdict === "confirm" && call.facts().approved);
      if (!asking.signal.aborted) send(stands ? report : { type: "policy.changed" });
    });
  }

  held.server ??= call.row?.server ?? serverRowsOf(call, runtime);
  held.server
    .fetch(asking.signal)
    .then(() => (asking.signal.aborted ? undefined : answer()))
    .catch((thrown: unknown): Report => ({ type: "fetch.failed", detail: messageOf(thrown) }))
    .then(conclude, runtime.report);
  return () => asking.abort();
}

function serverRowsOf(call: ValidCall, runtime: Runtime): ServerRows {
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
