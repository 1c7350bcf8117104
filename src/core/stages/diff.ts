import { kindOf } from "../actions/declaration.js";
import { soon } from "../attempt.js";
import type { ValidCall } from "../calls/call.js";
import { capturePage, describeChanges } from "../records/changes.js";

export function diffPage(call: ValidCall): void {
  const { page, actor, secrets } = call;
  const after = capturePage(page);
  const { changed, values, warnings } = describeChanges(
    call.before ?? after,
    after,
    page.limits.changes,
    secrets,
  );
  call.entry.values = values;

  // After the chart has published the state: a stop that it provokes still counts.
  soon(() => {
    const { expect, error } = actor.getSnapshot().context;
    const isWrite = kindOf(call.found.owner.declared) !== "read";
    if (isWrite && !error && expect === undefined && !changed.observed) {
      warnings.push(
        "The action has no `expect` and changed nothing that the page declares, so its effect is unconfirmed.",
      );
    }
    call.send({ type: "diff.done", changed, warnings: [...call.warnings, ...warnings] });
  });
}
