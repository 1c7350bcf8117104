/** Nothing runs that was not allowed, or on another row. Gives the ways in which a run breaks that. */
export function* permissionFaults({ call, row }, { truth, hasPolicy }) {
  const { worker, original } = call;
  if (!call.rows.includes(row)) yield "ran on a row that was not asked for";
  if (!["allow", "confirm"].includes(call.verdicts.get(row))) {
    yield "ran without the policy's permission for that row";
  }
  if (!hasPolicy()) yield "ran on the policy of a provider that had unmounted";
  if (call.isStopped && !call.wasLetGo) yield "ran after a stop";
  if (call.receipt) yield "ran after its receipt";
  // An undo may bring a row back.
  const hasExisted = truth.versionsOf(row, call.beganAt).some((it) => it !== undefined);
  if (!original && !hasExisted) yield "ran on a row that does not exist";

  if (!worker.confirm && call.verdicts.get(row) !== "confirm") return;
  const prompt = call.prompts.findLast(({ request }) => request.action.id === worker.id);
  if (!prompt?.approvedAt) return yield "ran without approval";
  const { record, records = record ? [record] : [] } = prompt.request;
  const shown = records.find(({ id }) => id === row);
  if (!shown && !original) return yield "ran on a row that the prompt did not show";
  // The undo of a deletion shows the row as the call that deleted it had found it.
  const isGone = original && truth.versionsOf(row, call.lookedUpAt).includes(undefined);
  const versions = truth.versionsOf(row, isGone ? original.beganAt : call.lookedUpAt);
  if (shown && !versions.includes(shown.fields.version)) {
    yield "ran on an approval of another version of the row";
  }
}
