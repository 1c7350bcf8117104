import {
  DEFAULT_LIMITS,
  type EvaluationContext,
  type EvaluationEffect,
  type EvaluationEvent,
  evaluationMachine,
} from "../../machines/evaluation.js";
import {
  type Chart,
  createChart,
  type Effects,
  type Host,
  hostOf,
  messageOf,
  whenCommitted,
} from "../core/host.js";
import { createExecutor } from "../core/index.js";
import { pageClock } from "../dom/waiting.js";
import { App, type Reading } from "./App.js";
import { locate } from "./changes.js";
import { Conversation, type Step } from "./Conversation.js";
import type { Job } from "./options.js";
import type { Mask } from "./recordedSecrets.js";
import { type RecordedRun, replayModel } from "./replay.js";
import type { EvalOptions, EvalRun } from "./types.js";
import { verdictOn } from "./verdict.js";

export interface RunEnd {
  result: EvalRun;
  /** The model's replies, unless a failure or the deadline cut them short. */
  steps: Step[] | undefined;
  mask: Mask;
}

/** One run of one case. It carries out the effects of its chart. */
export class Run {
  readonly #options: EvalOptions;
  readonly #job: Job;
  /** The cases whose paths this run checks, so that a wrong one costs no tokens. */
  readonly #toCheck: Job[];
  readonly #host: Host;
  readonly #app: App;
  readonly #conversation: Conversation;
  readonly #chart: Chart<typeof evaluationMachine, EvaluationEffect, []>;
  /** Mistakes in the evaluation itself. The first is thrown once the app is down. */
  readonly #mistakes: unknown[] = [];
  #before: Reading | undefined;
  #after: Reading | { failure: string } | undefined;

  readonly #effects: Effects<EvaluationEffect> = {
    setUp: () =>
      this.#attempt("settingUp", async () => {
        await this.#app.setUp(this.#job.setUp);
        return { type: "app.ready" };
      }),
    look: () =>
      whenCommitted(this.#host.page, () =>
        this.#attempt("settling", async () => ({
          type: "app.seen",
          ...(await this.#app.look(this.#options.ignore ?? [])),
        })),
      ),
    readStart: () =>
      this.#attempt("starting", async () => {
        const before = await this.#app.read();
        this.#app.check();
        for (const { changes } of this.#toCheck) locate(changes, before.state);
        this.#before = before;
        return { type: "state.read" };
      }),
    ask: () =>
      this.#attempt("asking", async () => ({
        type: "turn.ended",
        ...(await this.#conversation.sendNext()),
      })),
    stopTurn: () => this.#conversation.stop(),
    readResult: () =>
      this.#attempt("reading", async () => {
        this.#after = await this.#app.read();
        return { type: "state.read" };
      }),
    cleanUp: () =>
      void this.#app
        .cleanUp()
        .catch((thrown: unknown) => this.#mistakes.push(thrown))
        .then(() => this.#chart.send({ type: "app.gone" })),
  };

  constructor(options: EvalOptions, job: Job, toCheck: Job[], recorded: RecordedRun | undefined) {
    const { timeoutMs = DEFAULT_LIMITS.timeoutMs, settleMs = DEFAULT_LIMITS.settleMs } = options;
    const executor = createExecutor(job.executor);
    const onMistake = (mistake: unknown): void => void this.#mistakes.push(mistake);
    const model = recorded
      ? replayModel(recorded, job.name, () => this.#conversation.request(), onMistake)
      : options.model!;
    this.#options = options;
    this.#job = job;
    this.#toCheck = toCheck;
    this.#host = hostOf(executor);
    this.#conversation = new Conversation(executor, model, options, job, {
      onProgress: () => this.#chart.send({ type: "turn.progressed" }),
      onMistake,
    });
    const { inspection, report } = this.#host;
    this.#chart = createChart(
      evaluationMachine,
      this.#effects,
      { clock: pageClock, inspection, report },
      { name: "evaluation", input: { timeoutMs, settleMs } },
    );
    this.#app = new App(executor, settleMs);
  }

  async play(): Promise<RunEnd> {
    const context = await new Promise<EvaluationContext>((resolve) =>
      this.#chart.start([], { onEnd: (snapshot) => resolve(snapshot.context) }),
    );
    const { overdue, timeoutMs } = context;
    if (this.#mistakes.length > 0) throw this.#mistakes[0];
    if (overdue && overdue !== "turn") {
      throw new Error(`\`${overdue}\` did not finish within ${timeoutMs} ms.`);
    }
    const talk = this.#conversation.summary();
    const [before, after] = [this.#before!, this.#after!];
    const result = verdictOn(this.#job, this.#options, { context, talk, before, after });
    // In full, and through JSON's rules, so that the report is plain data.
    const mask: Mask = (value) => this.#host.page.secrets.toJson(value, Infinity).json as never;
    const isCutShort = overdue !== null || talk.failure !== undefined;
    return { result: mask(result), steps: isCutShort ? undefined : talk.steps, mask };
  }

  /** What a step gives or throws counts only while the chart still waits for it. */
  #attempt(
    state: "settingUp" | "settling" | "starting" | "asking" | "reading",
    step: () => Promise<EvaluationEvent>,
  ): void {
    const isAwaited = (): boolean => this.#chart.actor.getSnapshot().matches(state);
    step().then(
      (event) => isAwaited() && this.#chart.send(event),
      (thrown: unknown) => {
        if (!isAwaited()) return;
        // A state that could be read before the turn was broken by it.
        if (this.#before && state !== "asking") this.#after = { failure: messageOf(thrown) };
        else this.#mistakes.push(thrown);
        this.#chart.send({ type: "step.threw" });
      },
    );
  }
}
