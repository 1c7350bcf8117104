import { soon } from "../attempt.js";
import { capturePage, comparePages, describeChanges, type PageDiff } from "../records/changes.js";
import type { Exposed } from "../records/exposed.js";
import { onlyTouched, withServerRows, withStep } from "../records/narrow.js";
import type { Runtime } from "../runtime.js";
import { keepForUndo } from "../undo/undoable.js";
import { admitValues } from "./admitChanges.js";
import type { Call, CallChanges, ValidCall } from "./call.js";
import { noteTouched, updated } from "./sinceOutcome.js";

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
  return describe(compare(call as ValidCall, runtime), call, runtime);
}

export function diffPage(call: ValidCall, runtime: DiffNeeds & Pick<Runtime, "secrets">): void {
  const { held, entry } = call;
  const { isOutcomePending, isCheckDue, expect, error, onSuccess } = call.facts();
  const diff = compare(call, runtime);
  // The server may confirm a request and yet ignore it, and the app then reloads the old values.
  if (diff.isTakenBack && expect !== undefined && !isCheckDue && !held.rows) {
    return call.send({ type: "expect.doubted" });
  }
  const changes = describe(diff, call, runtime);
  entry.values = admitValues(changes.values, runtime.secrets);
  if (onSuccess?.undo !== undefined) keepForUndo(call, diff, runtime);
  if (!held.after) {
    if (isOutcomePending && (held.rows ?? !error)) startWaiting(call, diff);
    noteTouched(call, diff, runtime);
  }
  if (!isOutcomePending && !call.row) passOnToFlow(call);
  if (held.found.owner.presence === "crashed") {
    const detail = "The component that declares the action crashed during the call.";
    call.send({ type: "warning", detail });
  }
  // After the chart has published the state: a stop that it provokes still counts.
  soon(() => call.send({ type: "diff.done", ...changes }));
}

function startWaiting({ held }: Call, { after }: PageDiff): void {
  held.after = after;
  // What the page says from here on may be about a later call.
  held.notices?.stop();
  held.notices = undefined;
}

/** A flow's own snapshots show only the page. */
function passOnToFlow({ flow, held }: Call): void {
  if (!flow) return;
  const own = held.server?.diff();
  (flow.held.stepChanges ??= []).push(...(held.stepChanges ?? []), ...(own ? [own] : []));
}

function compare(call: ValidCall, runtime: DiffNeeds): PageDiff & { isTakenBack?: boolean } {
  const diff = compareOnPage(call, runtime);
  const { server } = call.held;
  const fromServer = server?.diff();
  return server && fromServer ? withServerRows(diff, fromServer, server.covers) : diff;
}

/** Other calls run while one waits for its outcome. Their changes are not this call's. */
function compareOnPage(call: ValidCall, runtime: DiffNeeds): PageDiff {
  const { before, after } = call.held;
  if (after && !call.facts().error) return updated(call, runtime);
  const now = capturePage(runtime);
  const diff = comparePages(before ?? now, now);
  return after ? onlyTouched(diff, comparePages(diff.before, after)) : diff;
}

function describe(own: PageDiff, { held, facts }: Call, { limits }: DiffNeeds): CallChanges {
  const { ran, isOutcomePending } = facts();
  const changes = describeChanges((held.stepChanges ?? []).reduce(withStep, own), limits.changes);
  if (held.server && !held.server.diff() && ran && !isOutcomePending) changes.warnings.push(UNREAD);
  return { ...changes, notices: held.notices?.read() ?? [] };
}
