// Shows that wrong models fail, and then gives the jobs to a model, or plays their scripts.
import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import {
  type EvalOptions,
  type EvalReport,
  type EvalRun,
  evaluate,
  scriptedModel,
} from "surehand/evals";
import { modelOf, type Provider } from "../../chat/provider.ts";
import { script as chat } from "../server/script.ts";
import { caseOf } from "./caseOf.tsx";
import { failsOnlyFor, findingsOf } from "./findings.ts";
import { type Job, jobs } from "./jobs.ts";

export interface SuiteOptions {
  runs: number;
  /** Parts of the names of the jobs to run. With none, all are run. */
  only: string[];
  json?: string | undefined;
  provider?: Provider | undefined;
}

/** Resolves with whether the suite worked. A job that a real model fails is a result, not an error. */
export async function runSuite(options: SuiteOptions): Promise<boolean> {
  const { only, provider } = options;
  const chosen = jobs.filter(({ name }) => !only.length || only.some((it) => name.includes(it)));
  const unknown = only.find((text) => !jobs.some(({ name }) => name.includes(text)));
  if (unknown !== undefined) {
    const names = jobs.map(({ name }) => `  ${name}`).join("\n");
    console.error(`No job's name contains "${unknown}". The jobs are:\n${names}`);
    return false;
  }
  if (!(await playWrongModels(chosen))) return false;
  return provider ? measure(chosen, provider, options) : playScripts(chosen, options.runs);
}

async function playWrongModels(chosen: Job[]): Promise<boolean> {
  const trials = chosen.flatMap((job) => (job.wrong ?? []).map((wrong) => ({ job, ...wrong })));
  if (trials.length > 0) console.log("The grader must fail each of these scripted models.\n");
  let isSound = true;
  for (const { job, who, script, reason } of trials) {
    const run = await play(job, script);
    const isCaught = failsOnlyFor(reason, run);
    const verdict = isCaught ? "is caught" : `SHOULD FAIL FOR "${reason}" ALONE`;
    console.log(`A model that ${who} ${verdict} (${job.name})\n${linesOf(run)}`);
    isSound &&= isCaught;
  }
  return isSound;
}

async function playScripts(chosen: Job[], runs: number): Promise<boolean> {
  console.log("A scripted model now plays one right way to do each job.\n");
  let isSound = true;
  for (const job of chosen.flatMap((it) => Array<Job>(runs).fill(it))) {
    const run = await play(job, job.script);
    console.log(run.ok ? `played  ${job.name}` : `BROKEN  ${job.name}\n${linesOf(run)}`);
    isSound &&= run.ok;
  }
  console.log(
    "\nThe model was scripted, so this checks the app and the jobs, and measures no model.\nTo measure one, copy .env.example to .env and fill it in.",
  );
  return isSound;
}

async function measure(chosen: Job[], provider: Provider, options: SuiteOptions): Promise<boolean> {
  const { runs, json } = options;
  console.log(`The model is ${provider.model}, at ${new URL(provider.baseURL).host}.\n`);
  // Before the runs, which cost money.
  if (json) await mkdir(dirname(json), { recursive: true });
  const report = await evaluateJobs(chosen, { model: modelOf(provider), runs });
  if (report.passRate === null)
    console.error("\nNo run could be graded. Check the values in .env.");
  if (json) await writeFile(json, `${JSON.stringify(report, null, 2)}\n`);
  return report.faults === 0;
}

async function play(job: Job, script: Job["script"]): Promise<EvalRun> {
  const { cases } = await evaluateJobs([job], { model: scriptedModel(script), log: false });
  return cases[0]!.runs[0]!;
}

function evaluateJobs(chosen: Job[], options: Partial<EvalOptions>): Promise<EvalReport> {
  const cases = chosen.map(caseOf);
  return evaluate({
    cases,
    system: chat.system,
    // A deleted customer who is brought back is stored last, which no page shows.
    ignore: ["customers.$order"],
    timeoutMs: 300_000,
    ...options,
  });
}

function linesOf(run: EvalRun): string {
  return findingsOf(run)
    .map(({ reason, text }) => `  ${reason.padEnd(9)}${text}\n`)
    .join("");
}
