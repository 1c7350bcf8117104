import { stillStands } from "../../../machines/verdict.js";
import { unsavedOf } from "../approval/unsaved.js";
import type { Report, ValidCall } from "../call/call.js";
import { lookAgain } from "../call/lookup.js";
import { askPolicies } from "../call/policy.js";
import type { CleanUp } from "../chart.js";
import { screenRows } from "../children/many.js";
import { messageOf } from "../json/text.js";
import type { Runtime } from "../runtime.js";
import { fetchCalledRows, fetcherOf, fetchOtherRows } from "./calledRows.js";

/** Fetches the called rows. An answer that comes after the state was left is dropped. */
export function fetchRows(call: ValidCall, runtime: Runtime): CleanUp {
  const { held, send } = call;
  const asking = new AbortController();
  const state = call.actor.getSnapshot();

  /** The person is not asked about a row that is gone. Before a run, `snapshotPage` looks again. */
  function answer(): Report | undefined {
    const label = held.found.row && held.server?.get(held.found.row)?.label;
    if (label && call.entry.label === undefined) call.note({ label });
    if (!state.matches("confirm")) return { type: "fetch.done" };
    const refusal = lookAgain(call, runtime);
    if (refusal) return refusal;
    return !held.rows || screenRows(call, runtime) ? { type: "fetch.done" } : undefined;
  }

  /** Nothing may run on a permission that was withdrawn during the fetch. Rows ask for themselves. */
  function conclude(report: Report | undefined): void {
    if (!report || asking.signal.aborted) return;
    const willRun = report.type === "fetch.done" && state.matches("run");
    if (!willRun || held.rows) return send(report);
    askPolicies(call, runtime, held.found.row, held.args.output, (verdict) => {
      // Only the fetched row may show that it is the one in a form with unsaved values.
      const isUnsaved = !call.facts().approved && unsavedOf(call, runtime).length > 0;
      const stands = stillStands(verdict, fetcherOf(call).facts().approved, isUnsaved);
      if (!asking.signal.aborted) send(stands ? report : { type: "policy.changed" });
    });
  }

  const { fetches, isFetched } = call.facts();
  // A check may ask for other rows, and the called ones are then fresh already.
  const called = fetches && !isFetched && fetchCalledRows(call, runtime, asking.signal);
  Promise.all([called, fetchOtherRows(call, asking.signal)])
    .then(() => (asking.signal.aborted ? undefined : answer()))
    .catch((thrown: unknown): Report => ({ type: "fetch.failed", detail: messageOf(thrown) }))
    .then(conclude, runtime.report);
  return () => asking.abort();
}
