// Some failures show only as a rollback, after the call has ended as a success.
import {
  hasExpired,
  isLookDue,
  type TakeBackEffect,
  takeBackMachine,
} from "../../../machines/takeBack.js";
import type { Call, ValidCall } from "../call/call.js";
import { capturePage } from "../changes/snapshot.js";
import { type Chart, createChart, type Effects } from "../chart.js";
import type { Clock } from "../executor.types.js";
import { comparePages, type PageDiff } from "../records/changes.js";
import { diffRecords } from "../records/diff.js";
import { keysOf } from "../records/narrow.js";
import type { Runtime } from "../runtime.js";
import { watchGestures } from "./gestures.js";
import { isWatched, judge, type Recent, type Sight } from "./judgeRecent.js";
import { isAnyCallActing } from "./requests.js";
import { fatesOf } from "./reverted.js";

interface Recents {
  /** In the order in which they ran. */
  readonly calls: Map<Call, Recent>;
  /** How many of them have snapshots of the whole page, as the rows of a `many` call have not. */
  whole: number;
  isDirty?: boolean;
  /** The page at the last look, or at the end of a later call. */
  page?: Sight["page"] | undefined;
  chart?: Chart<typeof takeBackMachine, TakeBackEffect, [Runtime]> | undefined;
}

const byExecutor = new WeakMap<Runtime, Recents>();

function recentsOf(runtime: Runtime): Recents {
  if (!byExecutor.has(runtime)) byExecutor.set(runtime, { calls: new Map(), whole: 0 });
  return byExecutor.get(runtime) as Recents;
}

const effects: Effects<TakeBackEffect, [Runtime]> = {
  listen(runtime) {
    const recents = recentsOf(runtime);
    const stops = [
      runtime.changes.on(() => (recents.isDirty = true)),
      watchGestures((isOperation, isTrusted) => {
        // A test stands in for the person with events that are as untrusted as an element tool's.
        if (!isTrusted && isAnyCallActing()) return;
        for (const recent of recents.calls.values()) recent.isTouched = true;
        recents.chart?.send({ type: isOperation ? "person.operated" : "person.touched" });
      }),
    ];
    return () => stops.forEach((stop) => stop());
  },
  look,
};

export function noteRun(call: ValidCall, runtime: Runtime): void {
  const recents = recentsOf(runtime);
  // With nothing to watch yet, a read can neither be taken back nor reverse anything.
  if (!call.facts().isWrite && recents.calls.size === 0) return;
  recents.calls.set(call, { call });
  if (!call.row) recents.whole++;
  for (const oldest of recents.calls.keys()) {
    if (recents.whole <= Math.max(runtime.limits.history, 1)) break;
    forget(oldest, recents);
  }
}

export function noteChange(call: ValidCall, diff: PageDiff, runtime: Runtime): void {
  const { clock, timeouts } = runtime;
  const recents = recentsOf(runtime);
  const recent = recents.calls.get(call);
  if (!recent) return;
  recent.diff = diff;
  if (!call.row) recents.page = diff.after;
  recents.isDirty = true;
  if (recents.chart?.isLive()) return;
  // Its polls would only flood an inspector, which is told of each late result.
  const surroundings = {
    clock: inBackground(clock),
    inspection: undefined,
    report: runtime.report,
  };
  recents.chart = createChart(takeBackMachine, effects, surroundings, {
    name: "take back",
    input: { timeouts },
  });
  recents.chart.start([runtime]);
}

/** An answer that comes after the call's end may be an error inside a 200 too, so the ten seconds begin again. */
export function noteLateAnswer(call: ValidCall, runtime: Runtime): void {
  const { before, after } = call.held;
  if (!call.entry.info.receipt || !before || !after || runtime.status.isDisposed) return;
  const { calls } = recentsOf(runtime);
  const diff = comparePages(before, after);
  // Whatever has put the old state back since, the late result will speak of it.
  if (fatesOf(diff, capturePage(runtime)).some(({ isBack }) => isBack)) return;
  if (!calls.has(call)) noteRun(call, runtime);
  calls.set(call, { call, answeredAt: runtime.now() });
  noteChange(call, diff, runtime);
}

export function stopWatchingCalls(runtime: Runtime): void {
  const recents = recentsOf(runtime);
  for (const call of recents.calls.keys()) forget(call, recents);
  recents.page = undefined;
  recents.chart?.send({ type: "calls.expired" });
}

function forget(call: Call, recents: Recents): void {
  recents.calls.delete(call);
  if (!call.row) recents.whole--;
}

/** Its timers keep no Node process alive. */
function inBackground(clock: Clock): Clock {
  return {
    setTimeout(work, milliseconds) {
      const timer = clock.setTimeout(work, milliseconds);
      (timer as { unref?: () => void } | undefined)?.unref?.();
      return timer;
    },
    clearTimeout: (timer) => clock.clearTimeout(timer),
  };
}

function look(runtime: Runtime): void {
  const recents = recentsOf(runtime);
  const state = (recents.chart as NonNullable<Recents["chart"]>).actor.getSnapshot();
  const { polls } = state.context;
  // The rows of a call are watched once it has ended, or each poll would read the page while they run.
  const entryOf = ({ call }: Recent): Call["entry"] => ((call.row && call.parent) || call).entry;
  const ageOf = (recent: Recent): number =>
    runtime.now() - (recent.answeredAt ?? entryOf(recent).since);
  const isOver = (recent: Recent): boolean =>
    Boolean(entryOf(recent).info.receipt) &&
    hasExpired(ageOf(recent), polls - (recent.endedAt ??= polls));
  const all = [...recents.calls.values()];
  const over = new Set(all.filter(isOver));
  if (over.size === all.length || runtime.status.isDisposed) return stopWatchingCalls(runtime);
  // Only from the front, because a later call may explain what has become of an earlier one.
  while (over.has(all[0] as Recent)) forget((all.shift() as Recent).call, recents);
  // A call may wait for its answer for hours. Its next comparison starts the watch again.
  const isWaiting = (it: Recent): boolean => !it.call.row && hasExpired(ageOf(it), 0);
  if (all.every((it) => over.has(it) || isWaiting(it)))
    return recents.chart?.send({ type: "calls.expired" });
  if (!recents.isDirty && !isLookDue(polls)) return;

  const watched = all.filter((it) => entryOf(it).info.receipt && isWatched(it) && !over.has(it));
  const page = watched.length > 0 && capturePage(runtime);
  const isPersonActive = !state.matches({ watching: { person: "away" } });
  const last = recents.page;
  const moved =
    isPersonActive && page && last ? diffRecords(last.records, page.records).flatMap(keysOf) : [];
  recents.page = page || undefined;
  for (const recent of watched) {
    const { call } = recent;
    // The rows of one call do not reverse each other.
    const isOther = (it: Recent): boolean => !call.row || it.call.parent !== call.parent;
    const earlier = (): Recent[] => all.slice(0, all.indexOf(recent)).filter(isOther);
    const later = (): Recent[] => all.slice(all.indexOf(recent) + 1).filter(isOther);
    judge(recent, { page: page as Sight["page"], earlier, later, isPersonActive, moved }, runtime);
  }
  recents.isDirty = watched.some((it) => it.needsLook);
}
