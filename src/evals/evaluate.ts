import { checkNames, type Job, jobsOf } from "./options.js";
import { progressLine, reportText } from "./print.js";
import type { Mask } from "./recordedSecrets.js";
import { readRecording, saveCase } from "./recordingFile.js";
import { type RecordedRun, recordCase, runsOf } from "./replay.js";
import { Run, type RunEnd } from "./Run.js";
import { isScripted } from "./scriptedModel.js";
import type { EvalOptions, EvalReport } from "./types.js";

/**
 * Gives each case to a model, through the assistant's loop and the gateway, and grades the app's
 * state. A run passes if the state has each of `changes` and no other change. It rejects only for
 * a mistake in the evaluation, such as a wrong path, so assert on the report.
 *
 * @example
 * const report = await evaluate({
 *   model,
 *   setUp: (executor) => ({ state: declareShop(executor) }),
 *   cases: [{ ask: "Ship order 7", changes: { "orders.7.status": "shipped" } }],
 * });
 * expect(report.ok).toBe(true);
 */
export async function evaluate(options: EvalOptions): Promise<EvalReport> {
  const jobs = jobsOf(options);
  const { model, recording, system, runs: count = 1, log = console.log } = options;
  const print = log || ((): void => {});
  const replays = await replaysOf(options, jobs, count);

  const cases: EvalReport["cases"] = [];
  for (const job of jobs) {
    const alike = jobs.filter(({ setUp }) => setUp === job.setUp);
    const ends: RunEnd[] = [];
    // A secret is known only to the runs in which a call has brought it.
    const mask: Mask = (value) => ends.reduce((masked, end) => end.mask(masked), value);
    for (let index = 0; index < count; index++) {
      const toCheck = index === 0 && job === alike[0] ? alike : [job];
      const run = new Run(options, job, toCheck, replays.get(job)?.[index]);
      const end = await outsideAct(() => run.play());
      ends.push(end);
      const done = cases.length * count + ends.length;
      print(progressLine(done, jobs.length * count, mask(job.name), end.result));
    }
    cases.push(mask({ name: job.name, ask: job.ask, runs: ends.map(({ result }) => result) }));

    if (!model || recording === undefined) continue;
    const played = ends.flatMap(({ steps }) => (steps ? [steps] : []));
    checkNames(cases.map(({ name }) => name));
    if (played.length < count) print("  It was cut short, so it was not recorded.");
    else await saveCase(recording, recordCase(job, system, played, mask), job.name);
  }

  const report = reportOf(cases, !model ? "recording" : isScripted(model) ? "script" : "model");
  print(reportText(report));
  return report;
}

/** The recorded runs of each case, unless there is a model. */
async function replaysOf(
  { model, recording, system }: EvalOptions,
  jobs: Job[],
  count: number,
): Promise<Map<Job, RecordedRun[]>> {
  // Also before recording, so that a file which is no recording costs no tokens.
  const stored = recording === undefined ? undefined : await readRecording(recording);
  if (model) return new Map();
  if (stored) return new Map(jobs.map((job) => [job, runsOf(stored, job, system, count)]));
  throw new Error(
    `There is no recording at ${recording}. Run the evaluation with a \`model\` first.`,
  );
}

function reportOf(cases: EvalReport["cases"], source: EvalReport["source"]): EvalReport {
  const all = cases.flatMap(({ runs }) => runs);
  const graded = all.filter(({ fault }) => fault === undefined);
  // A fault leaves open whether a case passes in every run, unless another run has failed.
  const decided = cases.filter(
    ({ runs }) => runs.every(({ ok }) => ok) || runs.some(({ ok, fault }) => !ok && !fault),
  );
  return {
    ok: all.every(({ ok }) => ok),
    source,
    passRate: shareOf(graded, ({ ok }) => ok),
    passAll: shareOf(decided, ({ runs }) => runs.every(({ ok }) => ok)),
    faults: all.length - graded.length,
    cases,
  };
}

function shareOf<Item>(items: Item[], counts: (item: Item) => boolean): number | null {
  return items.length > 0 ? items.filter(counts).length / items.length : null;
}

/** A turn renders as it would in a browser, so React must not ask for `act` meanwhile. */
async function outsideAct<Result>(work: () => Promise<Result>): Promise<Result> {
  const scope = globalThis as { IS_REACT_ACT_ENVIRONMENT?: boolean };
  if (!scope.IS_REACT_ACT_ENVIRONMENT) return work();
  scope.IS_REACT_ACT_ENVIRONMENT = false;
  try {
    return await work();
  } finally {
    scope.IS_REACT_ACT_ENVIRONMENT = true;
  }
}
