import { checkOptions, EXECUTOR_OPTIONS, isObject } from "../core/host.js";
import { checkAnswers } from "../testing/answers.js";
import { progressLine, reportText } from "./print.js";
import { fingerprint, readRecording, recordRun, runsOf, saveCase } from "./recording.js";
import { Run } from "./Run.js";
import { isScripted, lacksReplies } from "./scriptedModel.js";
import type { EvalCase, EvalOptions, EvalReport, EvalRun } from "./types.js";

const NUMBERS = [
  ["runs", 1],
  ["timeoutMs", 1],
  ["settleMs", 0],
  ["maxSteps", 1],
  ["maxTools", 1],
  ["pageLimit", 0],
] as const;
const OPTIONS = [
  "model",
  "setUp",
  "cases",
  "recording",
  "ignore",
  "executor",
  "log",
  "system",
  "providerOptions",
  "maxRetries",
  ...NUMBERS.map(([name]) => name),
];
const CASE_KEYS = ["ask", "name", "changes", "says", "answers", "setUp"];
// Ten times this still fits in a timer.
const MAX_NUMBER = 200_000_000;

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
  checkEvalOptions(options);
  const { model, recording, runs: count = 1, log = console.log } = options;
  const print = log || ((): void => {});
  const system = typeof options.system === "string" ? fingerprint(options.system) : undefined;
  // Also before recording, so that a file which is no recording is never overwritten.
  const stored = recording === undefined ? undefined : await readRecording(recording);
  if (!model && !stored) {
    throw new Error(
      `There is no recording at ${recording}. Run the evaluation with a \`model\` first.`,
    );
  }
  const jobs = options.cases.map((job) => {
    const heading = { name: job.name ?? job.ask, ask: job.ask, system };
    return { job, heading, recorded: model ? [] : runsOf(stored ?? [], heading, count) };
  });

  const cases: EvalReport["cases"] = [];
  for (const { job, heading, recorded } of jobs) {
    const { name, ask } = heading;
    const played: Run[] = [];
    const runs: EvalRun[] = [];
    for (let index = 0; index < count; index++) {
      const run = new Run(options, job, recorded[index]);
      const result = await outsideAct(() => run.result());
      played.push(run);
      runs.push(result);
      print(progressLine(cases.length * count + runs.length, jobs.length * count, name, result));
    }
    cases.push({ name, ask, runs });
    if (!model || recording === undefined) continue;
    if (played.some((run) => run.isCutShort)) print("  It was cut short, so it was not recorded.");
    else
      await saveCase(recording, {
        ...heading,
        runs: played.map((it) => recordRun(it.turn.steps())),
      });
  }

  const report = reportOf(cases, !model ? "recording" : isScripted(model) ? "script" : "model");
  print(reportText(report));
  return report;
}

function reportOf(cases: EvalReport["cases"], source: EvalReport["source"]): EvalReport {
  const all = cases.flatMap(({ runs }) => runs);
  const passed = all.filter(({ ok }) => ok).length;
  const faults = all.filter(({ fault }) => fault !== undefined).length;
  return {
    ok: passed === all.length,
    source,
    passRate: passed / Math.max(all.length - faults, 1),
    passAll: cases.filter(({ runs }) => runs.every(({ ok }) => ok)).length / cases.length,
    faults,
    cases,
  };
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

function checkEvalOptions(options: EvalOptions): void {
  checkOptions(options, OPTIONS);
  const { model, recording, setUp, cases, ignore = [], log } = options ?? {};
  need(model || recording, "evaluate needs a `model`, or a `recording` to play.");
  need(recording === undefined || isText(recording), "`recording` must be the path of a file.");
  need(typeof setUp === "function", "evaluate needs `setUp`, which declares or renders the app.");
  need(Array.isArray(cases) && cases.length > 0, "`cases` must be a list of at least one case.");
  need(Array.isArray(ignore) && ignore.every(isText), "`ignore` must be a list of paths.");
  need(!log || typeof log === "function", "`log` must be a function or false.");
  const executorOptions = EXECUTOR_OPTIONS.filter((name) => name !== "clock");
  checkOptions(options.executor, executorOptions, "executor");
  for (const [name, least] of NUMBERS) {
    const { [name]: value = least } = options;
    const isValid = Number.isInteger(value) && value >= least && value <= MAX_NUMBER;
    need(isValid, `\`${name}\` must be a whole number from ${least} to ${MAX_NUMBER}.`);
  }
  cases.forEach(checkCase);
  for (const { ask } of cases)
    need(!lacksReplies(model, ask), `The script has no replies to "${ask}".`);
  const names = cases.map(({ name, ask }) => name ?? ask);
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  need(!recording || !repeated, `Two cases are called "${repeated}". Give each a \`name\`.`);
}

function checkCase(job: EvalCase, index: number): void {
  const place = `cases[${index}]`;
  checkOptions(job, CASE_KEYS, place);
  need(isText(job?.ask), `${place} needs \`ask\`, the person's message.`);
  const { name, changes = {}, says = "", answers = [], setUp } = job;
  need(name === undefined || isText(name), `${place}.name must be a text.`);
  need(isObject(changes), `${place}.changes must be an object with a value for each path.`);
  need(
    [says].flat().every((it) => ["string", "function"].includes(typeof it) || it instanceof RegExp),
    `${place}.says must be a text, a RegExp, a function or a list of those.`,
  );
  need(!setUp || typeof setUp === "function", `${place}.setUp must be a function.`);
  if (typeof answers === "function") return;
  need(
    Array.isArray(answers),
    `${place}.answers must be a list, such as ["approve"], or a function.`,
  );
  checkAnswers(answers);
}

function isText(value: unknown): boolean {
  return typeof value === "string" && value.trim() !== "";
}

function need(condition: unknown, message: string): void {
  if (!condition) throw new TypeError(message);
}
