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
import { watchPerson } from "./gestures.js";
import { isWatched, judge, judgeUnseen, type Sight } from "./judgeRecent.js";
import { forgetMoves, noteMoves, type Recent, recentsOf } from "./recent.js";
import { fatesOf } from "./reverted.js";

interface Watch {
  /** How many of the recent calls have snapshots of the whole page, as the rows of a `many` call have not. */
  whole: number;
  isDirty?: boolean;
  /** The page at the last look, or at the end of a later call. */
  page?: Sight["page"] | undefined;
  chart?: Chart<typeof takeBackMachine, TakeBackEffect, [Runtime]> | undefined;
}

const watches = new WeakMap<Runtime, Watch>();

function watchOf(runtime: Runtime): Watch {
  if (!watches.has(runtime)) watches.set(runtime, { whole: 0 });
  return watches.get(runtime) as Watch;
}

const effects: Effects<TakeBackEffect, [Runtime]> = {
  listen(runtime) {
    const watch = watchOf(runtime);
    const stops = [
      runtime.changes.on(() => (watch.isDirty = true)),
      watchPerson((isOperation) => {
        for (const recent of recentsOf(runtime).calls.values()) recent.isTouched = true;
        watch.chart?.send({ type: isOperation ? "person.operated" : "person.touched" });
      }),
    ];
    return () => stops.forEach((stop) => stop());
  },
  look,
};

export function noteRun(call: ValidCall, runtime: Runtime): void {
  const [{ calls }, watch] = [recentsOf(runtime), watchOf(runtime)];
  // With nothing to watch yet, a read can neither be taken back nor reverse anything.
  if (!call.facts().isWrite && calls.size === 0) return;
  calls.set(call, { call, order: ++recentsOf(runtime).runs, moves: new Map() });
  if (!call.row) watch.whole++;
  for (const oldest of calls.keys()) {
    if (watch.whole <= Math.max(runtime.limits.history, 1)) break;
    forget(oldest, runtime);
  }
}

export function noteChange(call: ValidCall, diff: PageDiff, runtime: Runtime): void {
  const { clock, timeouts } = runtime;
  const [{ calls }, watch] = [recentsOf(runtime), watchOf(runtime)];
  const recent = calls.get(call);
  if (!recent) return;
  recent.diff = diff;
  noteMoves(recent, diff, recentsOf(runtime));
  if (!call.row) watch.page = diff.after;
  watch.isDirty = true;
  if (watch.chart?.isLive()) return;
  // Its polls would only flood an inspector, which is told of each late result.
  const surroundings = {
    clock: inBackground(clock),
    inspection: undefined,
    report: runtime.report,
  };
  watch.chart = createChart(takeBackMachine, effects, surroundings, {
    name: "take back",
    input: { timeouts },
  });
  watch.chart.start([runtime]);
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
  const anew = { endedAt: undefined, isTouched: false, hasTurned: false, isSuperseded: false };
  Object.assign(calls.get(call) ?? {}, anew, { answeredAt: runtime.now() });
  noteChange(call, diff, runtime);
}

export function stopWatchingCalls(runtime: Runtime): void {
  const [{ calls }, watch] = [recentsOf(runtime), watchOf(runtime)];
  for (const call of calls.keys()) forget(call, runtime);
  watch.page = undefined;
  watch.chart?.send({ type: "calls.expired" });
}

function forget(call: Call, runtime: Runtime): void {
  const recents = recentsOf(runtime);
  forgetMoves(recents.calls.get(call) as Recent, recents);
  recents.calls.delete(call);
  if (!call.row) watchOf(runtime).whole--;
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
  const [{ calls }, watch] = [recentsOf(runtime), watchOf(runtime)];
  const state = (watch.chart as NonNullable<Watch["chart"]>).actor.getSnapshot();
  const { polls } = state.context;
  // The rows of a call are watched once it has ended, or each poll would read the page while they run.
  const entryOf = ({ call }: Recent): Call["entry"] => ((call.row && call.parent) || call).entry;
  const ageOf = (recent: Recent): number =>
    runtime.now() - (recent.answeredAt ?? entryOf(recent).since);
  const isOver = (recent: Recent): boolean =>
    Boolean(entryOf(recent).info.receipt) &&
    hasExpired(ageOf(recent), polls - (recent.endedAt ??= polls));
  const all = [...calls.values()];
  const over = new Set(all.filter(isOver));
  if (over.size === all.length || runtime.status.isDisposed) return stopWatchingCalls(runtime);
  // Only from the front, because a later call may explain what has become of an earlier one.
  while (over.has(all[0] as Recent)) forget((all.shift() as Recent).call, runtime);
  // A call may wait for its answer for hours. Its next comparison starts the watch again.
  const isWaiting = (it: Recent): boolean => !it.call.row && hasExpired(ageOf(it), 0);
  if (all.every((it) => over.has(it) || isWaiting(it)))
    return watch.chart?.send({ type: "calls.expired" });
  for (const recent of all) if (!over.has(recent)) judgeUnseen(recent, runtime);
  if (!watch.isDirty && !isLookDue(polls)) return;

  const watched = all.filter((it) => entryOf(it).info.receipt && isWatched(it) && !over.has(it));
  const page = watched.length > 0 && capturePage(runtime);
  const isPersonActive = !state.matches({ watching: { person: "away" } });
  const last = watch.page;
  const moved =
    isPersonActive && page && last ? diffRecords(last.records, page.records).flatMap(keysOf) : [];
  watch.page = page || undefined;
  for (const recent of watched) {
    const { call } = recent;
    // The rows of one call do not reverse each other.
    const isOther = (it: Recent): boolean => !call.row || it.call.parent !== call.parent;
    const later = (): Recent[] => all.slice(all.indexOf(recent) + 1).filter(isOther);
    judge(recent, { page: page as Sight["page"], later, isPersonActive, moved }, runtime);
  }
  watch.isDirty = watched.some((it) => it.needsLook);
}
