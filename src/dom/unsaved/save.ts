// Whether a save has worked that no call follows: the person's own, or that of a button which sends
// no `submit` event. It needs evidence, because a refusal may show nothing at all.
import {
  type Chart,
  createChart,
  type Effects,
  type Host,
  type Lineage,
  type SaveEffect,
  saveMachine,
  watchNewValues,
} from "../../core/host.js";
import { watchRegions } from "../liveRegions.js";
import type { ProseSnapshot } from "../prose.js";
import { hasNewSuccess, newToasts, noteToasts, quotableValues } from "../toasts.js";
import { PAGE } from "../waiting.js";
import { isAlike, isSearch, watchErrors } from "./controls.js";
import { isOk, noteSubmission, unsavedEdits } from "./edits.js";
import { answerTo, type Try, watchSaveRequests } from "./saveRequests.js";

/** The tries to save the same values. */
interface Save {
  chart: Chart<typeof saveMachine, SaveEffect, [HTMLElement, Try[]]>;
  tries: Try[];
  hasErrors: () => boolean;
  /** The page's messages before the first try. */
  toasts: ProseSnapshot;
  /** Whether the error of an earlier try is still on the page, where a second refusal changes nothing. */
  showsOldError?: () => boolean;
  /** The call that made the latest try, if the person did not. */
  by: Lineage[number] | undefined;
}

const latestSaves = new WeakMap<HTMLElement, Save>();
/** The forms that have not been edited since their latest save. */
const unedited = new WeakSet<HTMLElement>();
/** The executors whose records may show a save. */
const hosts = new Set<WeakRef<Host>>();

export function watchRecordsOf(host: Host): void {
  hosts.add(new WeakRef(host));
}

/** Called just before the app's handlers run. */
export function noteSave(form: HTMLElement, [by]: Lineage = []): void {
  const earlier = unedited.has(form) ? latestSaves.get(form) : undefined;
  if (earlier) return retry(form, Object.assign(earlier, { by }));
  supersedeSave(form);
  const values = unsavedEdits(form).flatMap(({ control }) => control.read());
  if (values.length === 0) return;
  // A search has nothing to keep, so its submit needs no evidence.
  if (isSearch(form)) return noteSubmission(form, { hasSaved: () => true });

  const save: Save = {
    chart: startWatching(form),
    tries: [{ startedAt: performance.now(), requests: [] }],
    hasErrors: watchErrors(form),
    toasts: noteToasts(),
    by,
  };
  latestSaves.set(form, save);
  unedited.add(form);
  save.chart.start([form, save.tries], {
    onStep(state) {
      if (!state.matches({ watch: "over" })) return;
      closeVerdict(form, save);
      save.chart.actor.stop();
    },
  });
  const isInRecords = watchForValues(values);
  noteSubmission(form, { hasSaved: () => hasSaved(save, isInRecords) });
}

function retry(form: HTMLElement, save: Save): void {
  const values = quotableValues(form);
  let isShown = showsError(save);
  save.showsOldError = () => (isShown &&= newToasts(form, save.toasts, values).errors.length > 0);
  save.chart.send({ type: "save.retried" });
  save.tries.push({ startedAt: performance.now(), requests: [] });
}

function showsError({ chart, showsOldError }: Save): boolean {
  return chart.actor.getSnapshot().matches({ page: "objecting" }) || Boolean(showsOldError?.());
}

function hasSaved(save: Save, isInRecords: () => boolean): boolean {
  const { chart, by } = save;
  const state = chart.actor.getSnapshot();
  if ((by && isOk(by) === false) || save.hasErrors() || showsError(save)) return false;
  // A call has watched its own requests, which is the better evidence.
  if (by?.entry.info.late?.ok ?? by?.entry.info.receipt?.outcome === "confirmed") return true;
  if (!state.matches({ server: "silent" })) return state.matches({ server: "accepted" });
  return state.matches({ page: "confirming" }) || isInRecords();
}

/** The errors that the form shows from now on are about a later edit. An answer may still be on its way. */
export function closeVerdict(form: HTMLElement, save = latestSaves.get(form)): void {
  if (!save || save !== latestSaves.get(form) || !unedited.delete(form)) return;
  const hadErrors = save.hasErrors();
  save.hasErrors = () => hadErrors;
}

/** The messages and requests from now on belong to a later submit. */
export function supersedeSave(form: HTMLElement): void {
  closeVerdict(form);
  const save = latestSaves.get(form);
  const last = save?.tries.at(-1);
  if (last) last.endedAt ??= performance.now();
  save?.chart.send({ type: "save.superseded" });
}

function startWatching(form: HTMLElement): Save["chart"] {
  const effects: Effects<SaveEffect, [HTMLElement, Try[]]> = {
    watchRequests: (_, tries) =>
      watchSaveRequests(tries, () => {
        const answer = tries.map(answerTo).findLast(Boolean);
        if (answer) chart.send({ type: `server.${answer}` });
      }),
    // A toast is gone after a few seconds, so it has to be noted as it appears.
    watchMessages() {
      const [since, values] = [noteToasts(), quotableValues(form)];
      return watchRegions(() => {
        if (!form.isConnected) chart.actor.stop();
        else if (newToasts(form, since, values).errors.length > 0)
          chart.send({ type: "message.error" });
        else if (hasNewSuccess(since)) chart.send({ type: "message.success" });
      });
    },
    stopMessages: ["watchMessages"],
    noteSent: (_, tries) => void ((tries.at(-1) as Try).sentAt = performance.now()),
  };
  const chart = createChart(saveMachine, effects, PAGE, { name: "save" });
  return chart;
}

/** Returns a function that says whether an exposed record has taken one of the values. A rollback undoes that. */
function watchForValues(values: unknown[]): () => boolean {
  for (const host of hosts) if (!host.deref()) hosts.delete(host);
  const watches = [...hosts].flatMap((it) => it.deref() ?? []).map((it) => watchNewValues(it.page));
  return () =>
    watches.some((read) => read().some((it) => values.some((value) => isAlike(it, value))));
}
