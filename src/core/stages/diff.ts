import { kindOf } from "../actions/declaration.js";
import { soon } from "../attempt.js";
import type { Call, ValidCall } from "../calls/call.js";
import { capturePage, describeChanges, type PageChanges } from "../records/changes.js";

export function changesSinceRun({ page, before, secrets }: Call): PageChanges {
  const after = capturePage(page);
  return describeChanges(before ?? after, after, page.limits.changes, secrets);
}

export function diffPage(call: ValidCall): void {
  const { changed, values, warnings } = changesSinceRun(call);
  call.entry.values = values;

  // After the chart has published the state: a stop that it provokes still counts.
  soon(() => {
    const { expect, error } = call.actor.getSnapshot().context;
    const isWrite = kindOf(call.found.owner.declared) !== "read";
    if (isWrite && !error && expect === undefined && !changed.observed) {
      warnings.push(
        "The action has no `expect` and changed nothing that the page declares, so its effect is unconfirmed.",
      );
    }
    call.send({ type: "diff.done", changed, warnings: [...call.warnings, ...warnings] });
  });
}
