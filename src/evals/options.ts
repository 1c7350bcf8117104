// Checks what `evaluate` was given, and fills in each case's defaults.
import { checkOptions, EXECUTOR_OPTIONS, isObject } from "../core/host.js";
import { checkAnswers } from "../testing/answers.js";
import { lacksReplies } from "./scriptedModel.js";
import type { EvalCase, EvalOptions, Saying, SetUp } from "./types.js";

/** A case, with its defaults. */
export interface Job {
  name: string;
  ask: EvalCase["ask"];
  messages: string[];
  changes: Record<string, unknown>;
  says: Saying[];
  answers: NonNullable<EvalCase["answers"]>;
  setUp: SetUp;
  executor: EvalOptions["executor"];
}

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
const CASE_KEYS = ["ask", "name", "changes", "says", "answers", "setUp", "executor"];
const EXECUTOR_KEYS = EXECUTOR_OPTIONS.filter((name) => name !== "clock");
// Ten times this still fits in a timer.
const MAX_NUMBER = 200_000_000;

/** Throws for a mistake in any option or case. */
export function jobsOf(options: EvalOptions): Job[] {
  checkOptions(options, OPTIONS);
  const { model, recording, cases, ignore = [], log } = options ?? {};
  need(model || recording, "evaluate needs a `model`, or a `recording` to play.");
  need(recording === undefined || isText(recording), "`recording` must be the path of a file.");
  need(Array.isArray(cases) && cases.length > 0, "`cases` must be a list of at least one case.");
  need(Array.isArray(ignore) && ignore.every(isText), "`ignore` must be a list of paths.");
  need(!log || typeof log === "function", "`log` must be a function or false.");
  checkOptions(options.executor, EXECUTOR_KEYS, "executor");
  for (const [name, least] of NUMBERS) {
    const { [name]: value = least } = options;
    const isValid = Number.isInteger(value) && value >= least && value <= MAX_NUMBER;
    need(isValid, `\`${name}\` must be a whole number from ${least} to ${MAX_NUMBER}.`);
  }
  const jobs = cases.map((given, index) => jobOf(given, `cases[${index}]`, options));
  for (const message of jobs.flatMap(({ messages }) => messages)) {
    need(!lacksReplies(model, message), `The script has no replies to "${message}".`);
  }
  if (recording) checkNames(jobs.map(({ name }) => name));
  return jobs;
}

/** A recording knows a case by its name. */
export function checkNames(names: string[]): void {
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  need(!repeated, `Two cases are called "${repeated}". Give each a \`name\`.`);
}

function jobOf(given: EvalCase, place: string, shared: EvalOptions): Job {
  checkOptions(given, CASE_KEYS, place);
  const messages = [given?.ask].flat();
  need(
    messages.length > 0 && messages.every(isText),
    `${place} needs \`ask\`, the person's message or a list of them.`,
  );
  const {
    ask,
    name = messages.join(" / "),
    changes = {},
    answers = [],
    setUp = shared.setUp,
    executor = shared.executor,
  } = given;
  const says = [given.says ?? []].flat();
  need(isText(name), `${place}.name must be a text.`);
  need(
    isObject(changes) && !(changes instanceof Map),
    `${place}.changes must be an object with a value for each path.`,
  );
  need(
    says.every((it) => isText(it) || typeof it === "function" || it instanceof RegExp),
    `${place}.says must be a text, a RegExp, a function or a list of those.`,
  );
  need(
    typeof setUp === "function",
    `${place} needs \`setUp\`, a function that declares or renders the app. Give it to the case or to evaluate.`,
  );
  checkOptions(given.executor, EXECUTOR_KEYS, `${place}.executor`);
  if (typeof answers !== "function") {
    need(
      Array.isArray(answers),
      `${place}.answers must be a list, such as ["approve"], or a function.`,
    );
    checkAnswers(answers);
  }
  return { name, ask, messages, changes, says, answers, setUp, executor };
}

function isText(value: unknown): boolean {
  return typeof value === "string" && value.trim() !== "";
}

function need(condition: unknown, message: string): asserts condition {
  if (!condition) throw new TypeError(message);
}
