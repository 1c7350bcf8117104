import { messageOf } from "../json/text.js";
import { screenRows } from "../many/screen.js";
import { calledRows, type CalledRowsNeeds } from "../resources/calledRows.js";
import type { Runtime } from "../runtime.js";
import { askPolicies } from "./askPolicies.js";
import type { Report, ValidCall } from "./call.js";
import { findAction, type LookupNeeds } from "./lookup.js";
import type { CleanUp } from "./runner.js";

type FetchNeeds = LookupNeeds & CalledRowsNeeds & Pick<Runtime, "policies" | "secrets">;

/** Fetches the called rows. An answer that comes after the state was left is dropped. */
export function fetchRows(call: ValidCall, runtime: FetchNeeds): CleanUp {
  const { held, send } = call;
  const asking = new AbortController();
  const state = call.actor.getSnapshot();
  const asked = runtime.policies.list();

  /** The person is not asked about a row that is gone. Before a run, `snapshotPage` looks again. */
  function answer(): Report | undefined {
    const label = held.found.row && held.server?.get(held.found.row)?.label;
    if (label) call.entry.label ??= runtime.secrets.quote(label);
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

  held.server ??= call.row?.server ?? calledRows(call, runtime);
  held.server
    .fetch(asking.signal)
    .then(() => (asking.signal.aborted ? undefined : answer()))
    .catch((thrown: unknown): Report => ({ type: "fetch.failed", detail: messageOf(thrown) }))
    .then(conclude, runtime.report);
  return () => asking.abort();
}
