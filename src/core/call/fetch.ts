import { features } from "../features.js";
import { messageOf } from "../json/text.js";
import { loaded } from "../part.js";
import type { CalledRowsNeeds } from "../resources/calledRows.js";
import type { Report, ValidCall } from "./call.js";
import { findAction, type LookupNeeds } from "./lookup.js";
import type { CleanUp } from "./runner.js";

/** Fetches the called rows. An answer that comes after the state was left is dropped. */
export function fetchRows(call: ValidCall, runtime: LookupNeeds & CalledRowsNeeds): CleanUp {
  const { held, send } = call;
  const asking = new AbortController();
  const isForPrompt = call.actor.getSnapshot().matches("confirm");

  /** The person is not asked about a row that is gone. Before a run, `snapshotPage` looks again. */
  function answer(): Report | undefined {
    if (!isForPrompt) return { type: "fetch.done" };
    const again = findAction(call, runtime);
    if (again.type !== "lookup.found") return again;
    return !held.rows || loaded(features.many).screenRows(call)
      ? { type: "fetch.done" }
      : undefined;
  }

  held.server ??= call.row?.server ?? loaded(features.resources).calledRows(call, runtime);
  held.server
    .fetch(asking.signal)
    .then(() => (asking.signal.aborted ? undefined : answer()))
    .catch((thrown: unknown): Report => ({ type: "fetch.failed", detail: messageOf(thrown) }))
    .then((report) => report && !asking.signal.aborted && send(report), runtime.report);
  return () => asking.abort();
}
