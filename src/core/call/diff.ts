import { soon } from "../attempt.js";
import { features } from "../features.js";
import { loaded } from "../part.js";
import { capturePage, comparePages, describeChanges, type PageDiff } from "../records/changes.js";
import type { Exposed } from "../records/exposed.js";
import { onlyTouched, withServerRows } from "../records/narrow.js";
import type { Runtime } from "../runtime.js";
import { admitValues } from "./admitChanges.js";
import type { Call, CallChanges, ValidCall } from "./call.js";

type DiffNeeds = Exposed & Pick<Runtime, "registry" | "limits">;

const UNREAD =
  "The called records could not be read from the server again, so `changed` shows only the page.";

export function snapshotBefore(
  { held, actor }: Call,
  runtime: Exposed & Pick<Runtime, "registry" | "notices">,
): void {
  held.before = capturePage(runtime);
  held.server?.mark();
  const [port] = runtime.notices ?? [];
  held.notices = port?.watch();
  if (held.notices) actor.subscribe({ complete: held.notices.stop });
}

export function changesSinceRun(call: Call, runtime: DiffNeeds): CallChanges {
  return describe(compare(call, runtime), call, runtime);
}

export function diffPage(call: ValidCall, runtime: DiffNeeds & Pick<Runtime, "secrets">): void {
  const { held, entry } = call;
  const { isOutcomePending, onSuccess } = call.facts();
  const diff = compare(call, runtime);
  const changes = describe(diff, call, runtime);
  entry.values = admitValues(changes.values, runtime.secrets);
  if (onSuccess?.undo !== undefined) loaded(features.undo).keepForUndo(call, diff, runtime);
  if (isOutcomePending) {
    held.after = diff.after;
    // What the page says from here on may be about a later call.
    held.notices?.stop();
    held.notices = undefined;
  }
  if (held.found.owner.presence === "crashed") {
    const detail = "The component that declares the action crashed during the call.";
    call.send({ type: "warning", detail });
  }
  // After the chart has published the state: a stop that it provokes still counts.
  soon(() => call.send({ type: "diff.done", ...changes }));
}

/** Other calls run while one waits for its outcome. Their changes are not this call's. */
function compare({ held, facts }: Call, runtime: DiffNeeds): PageDiff {
  const { before, server } = held;
  const after = held.after ?? capturePage(runtime);
  const own = comparePages(before ?? after, after);
  const isRolledBack = held.after && facts().error;
  const diff = isRolledBack
    ? onlyTouched(comparePages(own.before, capturePage(runtime)), own)
    : own;
  const fromServer = server?.diff();
  return server && fromServer ? withServerRows(diff, fromServer, server.covers) : diff;
}

function describe(diff: PageDiff, { held, facts }: Call, { limits }: DiffNeeds): CallChanges {
  const changes = describeChanges(diff, limits.changes);
  if (held.server && !held.server.diff() && facts().ran && !facts().isOutcomePending)
    changes.warnings.push(UNREAD);
  return { ...changes, notices: held.notices?.read() ?? [] };
}
