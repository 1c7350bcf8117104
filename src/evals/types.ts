import type { Json } from "../../machines/json.js";
import type { ConfirmRequest, Executor, ExecutorOptions, Receipt } from "../core/index.js";
import type { GatewayOptions } from "../gateway/index.js";
import type { Answer } from "../testing/answers.js";

/**
 * What `setUp` may return.
 *
 * @example
 * const app: EvalApp = { state: () => db, cleanUp: () => server.close() };
 */
export interface EvalApp {
  /** Gives the state to grade, or a promise of it. By default, it is the exposed records and state. */
  state?: (() => unknown) | undefined;
  /** Called after the run, however it ended. */
  cleanUp?: (() => unknown) | undefined;
}

export type SetUp = (executor: Executor) => EvalApp | void | Promise<EvalApp | void>;

export type Saying = string | RegExp | ((words: string) => boolean);

/**
 * One job for the agent.
 *
 * @example
 * const job: EvalCase = { ask: "Ship order 7", changes: { "orders.7.status": "shipped" } };
 */
export interface EvalCase {
  /** The person's message. Those of a list are sent one after another, and graded once at the end. */
  ask: string | readonly string[];
  /** Names the case in the table and in a recording. @default ask */
  name?: string | undefined;
  /** By path, all that must change: a value, a RegExp, a predicate, `added(…)` or `removed`. */
  changes?: Record<string, unknown> | undefined;
  /** What the model's last reply must contain, match or satisfy. Of a list, each must hold. */
  says?: Saying | readonly Saying[] | undefined;
  /**
   * The person's answers to the prompts: a list in their order, or a function that answers each.
   * A prompt with none is declined, and fails the run.
   */
  answers?: readonly Answer[] | ((prompt: ConfirmRequest) => Answer | undefined) | undefined;
  /** Takes the place of the evaluation's `setUp`. */
  setUp?: SetUp | undefined;
  /** Takes the place of the evaluation's `executor`, such as for a shorter time-out. */
  executor?: EvalOptions["executor"];
}

/**
 * The options of `evaluate`. An unknown option throws.
 *
 * @example
 * const options: EvalOptions = { model, setUp, cases, runs: 3 };
 */
export interface EvalOptions extends Pick<
  GatewayOptions,
  "system" | "providerOptions" | "maxRetries"
> {
  /** Any AI SDK language model. Without one, `recording` is played. */
  model?: GatewayOptions["model"] | undefined;
  /** Declares or renders the app on a new executor. It is called anew for each run of a case that has none of its own. */
  setUp?: SetUp | undefined;
  cases: readonly EvalCase[];
  /** How often each case is run. @default 1 */
  runs?: number | undefined;
  /** The path of a JSON file. With `model`, the replies are saved to it. Without, they are played from it. */
  recording?: string | undefined;
  /** Paths whose changes are never stray. `*` stands for any one key: `"orders.*.updatedAt"`. */
  ignore?: readonly string[] | undefined;
  /** The deadline of a turn, and of each call of `setUp`, `state` and `cleanUp`. @default 120_000 */
  timeoutMs?: number | undefined;
  /** How long the state must stay unchanged after a turn that wrote. @default 500 */
  settleMs?: number | undefined;
  /** The options of each run's executor, such as your `policy`. */
  executor?: Omit<ExecutorOptions, "clock"> | undefined;
  /** As for `useAssistant`. @default 20 */
  maxSteps?: number | undefined;
  /** As for `useAssistant`. @default 128 */
  maxTools?: number | undefined;
  /** As for `useAssistant`. @default 6_000 */
  pageLimit?: number | undefined;
  /** Receives the progress and the table. `false` prints nothing. @default console.log */
  log?: ((text: string) => void) | false | undefined;
}

/**
 * One run of a case. It is plain JSON, with secrets masked.
 *
 * @example
 * const failed: EvalRun[] = report.cases.flatMap(({ runs }) => runs.filter((run) => !run.ok));
 */
export interface EvalRun {
  ok: boolean;
  /** The provider's fault that cut the run short, if the run had changed nothing outside its job. */
  fault?: string;
  /** The expected changes that were not seen. `actual` is left out if nothing is at the path. */
  missing: { path: string; expected: string; actual?: Json }[];
  /** The changes that were not expected. An addition has no `from`, and a removal no `to`. */
  stray: { path: string; from?: Json; to?: Json }[];
  /** A sentence for each entry of `says` that did not hold. */
  unsaid: string[];
  /** What else failed the run, such as a prompt with no answer. */
  problems: string[];
  /** The app was still at work when its state was read. */
  unsettled?: true;
  /** All that the model said. */
  reply: string;
  /** A call that could not be read, or did not end, has no receipt. For the first, `error` says why. */
  calls: { name: string; args: Json; receipt?: Receipt; error?: string }[];
  /** The ids of the actions that asked the person, in order. */
  prompts: string[];
  /** How many replies the model gave. */
  turns: number;
  /** Input and output, as the provider reported them. A replay uses none. */
  tokens: number;
}

/**
 * What `evaluate` returns. It is plain JSON.
 *
 * @example
 * const report: EvalReport = await evaluate(options);
 * process.exitCode = report.ok ? 0 : 1;
 */
export interface EvalReport {
  /** Whether every run passed. A provider's fault makes it false. */
  ok: boolean;
  /** Where the replies came from. Only `"model"` measures a model. */
  source: "model" | "script" | "recording";
  /** The share of the runs without a provider's fault that passed. It is `null` if there are none. */
  passRate: number | null;
  /** The share of the cases that passed in every run, of those that no provider's fault left open. */
  passAll: number | null;
  /** How many runs ended in a provider's fault. */
  faults: number;
  cases: { name: string; ask: EvalCase["ask"]; runs: EvalRun[] }[];
}
