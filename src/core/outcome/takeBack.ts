// Some failures show only as a rollback, after the call has ended as a success.
import {
  hasExpired,
  isLookDue,
  type TakeBackEffect,
  takeBackMachine,
} from "../../../machines/takeBack.js";
import { isOffScreen } from "../actions/owner.js";
import type { Call, ValidCall } from "../call/call.js";
import { askCurrent } from "../call/check.js";
import { promiseOf } from "../changes/declared.js";
import { capturePage } from "../changes/snapshot.js";
import { type Chart, createChart, type Effects } from "../chart.js";
import type { Clock } from "../executor.types.js";
import { listSome } from "../json/text.js";
import type { PageDiff } from "../records/changes.js";
import { idOfKey } from "../records/keys.js";
import type { Runtime } from "../runtime.js";
import { watchGestures } from "./gestures.js";
import { reportLate } from "./late.js";
import { type Fate, fatesOf, isWhollyBack } from "./reverted.js";

/** A call that has run. One that failed is kept too, since it may be what reverses an earlier one. */
interface Recent {
  readonly call: ValidCall;
  diff?: PageDiff | undefined;
  /** The poll at which it was first seen to have ended. */
  endedAt?: number;
  /** Whether the person has done anything since it ran. */
  isTouched?: boolean;
  /** A stale read may show the old state for a moment, so a turn counts at the second look. */
  hasTurned?: boolean;
  /** Whether someone has changed the same thing since, so that the page says no more about this call. */
  isSuperseded?: boolean;
}

interface Recents {
  /** In the order in which they ran. */
  readonly calls: Map<Call, Recent>;
  /** How many of them have snapshots of the whole page, as the rows of a `many` call have not. */
  whole: number;
  isDirty?: boolean;
  chart?: Chart<typeof takeBackMachine, TakeBackEffect, [Runtime]> | undefined;
}

const MAX_NAMED = 3;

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
      watchGestures((isOperation) => {
        for (const recent of recents.calls.values()) recent.isTouched = true;
        recents.chart?.send({ type: isOperation ? "person.operated" : "person.touched" });
      }),
    ];
    return () => stops.forEach((stop) => stop?.());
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

export function stopWatchingCalls(runtime: Runtime): void {
  const recents = recentsOf(runtime);
  for (const call of recents.calls.keys()) forget(call, recents);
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
  const { now, status } = runtime;
  const recents = recentsOf(runtime);
  const state = (recents.chart as NonNullable<Recents["chart"]>).actor.getSnapshot();
  const { polls } = state.context;
  const all = [...recents.calls.values()];
  const isOver = (recent: Recent): boolean =>
    Boolean(recent.call.entry.info.receipt) &&
    hasExpired(now() - recent.call.entry.since, polls - (recent.endedAt ??= polls));
  const over = new Set(all.filter(isOver));
  if (over.size === all.length || status.isDisposed) return stopWatchingCalls(runtime);
  // Only from the front, because a later call may explain what has become of an earlier one.
  while (over.has(all[0] as Recent)) forget((all.shift() as Recent).call, recents);

  const isRunning = ({ call, diff }: Recent): boolean => !diff && !call.entry.info.receipt;
  const isPersonActive = !state.matches({ watching: { person: "away" } });
  if (!recents.isDirty && !isLookDue(polls)) return;
  recents.isDirty = false;
  let page: ReturnType<typeof capturePage> | undefined;

  all.forEach((recent, index) => {
    const { call, diff } = recent;
    const { receipt, late } = call.entry.info;
    const { isWrite, wasRead } = call.facts();
    // What a check has read from the server counts for more than what the page shows.
    if (!diff || !receipt?.ok || !receipt.changed.observed || !isWrite || wasRead) return;
    if (recent.isSuperseded || over.has(recent)) return;
    // The rows of one call do not reverse each other.
    const later = (): Recent[] =>
      all.slice(index + 1).filter((it) => !call.row || it.call.parent !== call.parent);
    const isAddedLater = (type: string | undefined, key: string): boolean =>
      later().some((it) => it.diff?.records.some((one) => one.type === type && one.added.has(key)));
    const fates = fatesOf(diff, (page ??= capturePage(runtime)), isAddedLater);
    const wasTakenBack = late?.ok === false;
    const isWhole = ({ isKept, isBack }: Fate): boolean => isKept && !isBack;
    const turned = wasTakenBack
      ? fates.every(isWhole)
        ? fates
        : []
      : fates.filter((it) => it.isBack);
    const isSecondLook = recent.hasTurned;
    recent.hasTurned = turned.length > 0;
    if (!recent.hasTurned) return;

    const others = later();
    recent.isSuperseded =
      (isPersonActive && recent.isTouched && !isSecondLook) ||
      turned.some((fate) => others.some((it) => mayHaveTurned(it, fate)));
    if (recent.isSuperseded) return;
    // Whose change it is shows only once a call that is running has been compared.
    if (!isSecondLook || others.some(isRunning)) return void (recents.isDirty = true);
    if (wasTakenBack) correct(call, runtime, "late.accepted", "The page shows the change again");
    else
      ifBroken(call, runtime, turned, () => correct(call, runtime, "late.refused", newsOf(turned)));
  });
}

function mayHaveTurned({ call, diff }: Recent, { record, fields }: Fate): boolean {
  // State often follows a later call by itself, as a dialog closes after its save.
  if (!record) return true;
  const { found, target } = call.held;
  const overlaps = (names: string[]): boolean =>
    !fields?.length || names.some((it) => fields.includes(it));
  if (found.row === idOfKey(record.key))
    return !target?.values || overlaps(Object.keys(target.values));
  if (promiseOf(found.owner.declared) !== undefined) return false;
  return Boolean(
    diff?.records.some(({ type, added, removed, updated }) => {
      const changes = updated.get(record.key);
      const isMoved = added.has(record.key) || removed.has(record.key);
      return (
        type === record.type && (isMoved || (changes && overlaps(changes.map((it) => it.field))))
      );
    }),
  );
}

/** The call's own check has the last word, if it can still be asked. */
function ifBroken(call: ValidCall, runtime: Runtime, turned: Fate[], report: () => void): void {
  const { owner } = call.held.found;
  const canAsk = call.held.promised ? !isOffScreen(owner) : promiseOf(owner.declared) !== undefined;
  if (canAsk) askCurrent(call, runtime, ({ event }) => event.type === "expect.met" || report());
  else if (turned.some(isWhollyBack)) report();
}

function newsOf(turned: Fate[]): string {
  const ids = turned.flatMap(({ record }) => (record ? `"${idOfKey(record.key)}"` : []));
  const subject = ids.length > 0 ? ` to ${listSome(ids, MAX_NAMED)}` : "";
  return `The page has taken back the change${subject}, so it was probably not saved`;
}

/** A flow shares the fate of its steps. A `many` call sums up its rows for itself. */
function correct(
  call: ValidCall,
  runtime: Runtime,
  type: "late.accepted" | "late.refused",
  detail: string,
): void {
  if ((call.entry.info.late?.ok ?? true) === (type === "late.accepted")) return;
  reportLate(call, runtime, { type, detail });
  const flow = (call.row ? call.parent?.parent : call.parent) as ValidCall | undefined;
  void flow?.entry.receipt.then(({ ok }) => ok && correct(flow, runtime, type, detail));
}
