// What a call changed: its snapshots, and the comparison of them.
import { awaitsOutcome } from "../../../machines/call.setup.js";
import type { CallChanges, ValidCall } from "../call/call.js";
import { noteTouched, updated } from "../outcome/sinceOutcome.js";
import { capturePage, comparePages, describeChanges, type PageDiff } from "../records/changes.js";
import { onlyTouched, withStep } from "../records/narrow.js";
import {
  fetchedChanges,
  markCalledRows,
  whyUnread,
  withCalledRows,
} from "../resources/calledRows.js";
import type { Runtime } from "../runtime.js";

type Comparison = PageDiff & { isTakenBack?: boolean };

export function snapshotBefore(call: ValidCall, runtime: Runtime): void {
  const { held, actor } = call;
  held.before = capturePage(runtime);
  markCalledRows(call);
  const [port] = runtime.notices ?? [];
  held.notices = port?.watch();
  if (held.notices) actor.subscribe({ complete: held.notices.stop });
}

export function changesSinceRun(call: ValidCall, runtime: Runtime): CallChanges {
  return describe(compare(call, runtime), call, runtime);
}

export function compare(call: ValidCall, runtime: Runtime): Comparison {
  return withCalledRows(call, compareOnPage(call, runtime));
}

/** Other calls run while one waits for its outcome. Their changes are not this call's. */
function compareOnPage(call: ValidCall, runtime: Runtime): Comparison {
  const { before, after } = call.held;
  if (after && !call.facts().error) return updated(call, runtime);
  const now = capturePage(runtime);
  const diff = comparePages(before ?? now, now);
  return after ? onlyTouched(diff, comparePages(diff.before, after)) : diff;
}

export function describe(own: PageDiff, call: ValidCall, { limits }: Runtime): CallChanges {
  const { stepChanges = [], notices } = call.held;
  const changes = describeChanges(stepChanges.reduce(withStep, own), limits.changes);
  const unread = whyUnread(call);
  if (unread) changes.warnings.push(unread);
  return { ...changes, notices: notices?.read() ?? [] };
}

/** Keeps what later comparisons need: this call's own, those of other calls, and that of its flow. */
export function keepComparison(call: ValidCall, diff: PageDiff, runtime: Runtime): void {
  const { held } = call;
  if (!held.after) {
    if (awaitsOutcome(call.facts())) startWaiting(call, diff);
    noteTouched(call, diff, runtime);
  }
  if (!call.facts().isOutcomePending) passOnToFlow(call);
}

function startWaiting({ held }: ValidCall, { after }: PageDiff): void {
  held.after = after;
  // What the page says from here on may be about a later call.
  held.notices?.stop();
  held.notices = undefined;
}

/** A flow's own snapshots show only the page. */
function passOnToFlow(call: ValidCall): void {
  if (!call.parent || call.row) return;
  const own = fetchedChanges(call);
  (call.parent.held.stepChanges ??= []).push(
    ...(call.held.stepChanges ?? []),
    ...(own ? [own] : []),
  );
}
