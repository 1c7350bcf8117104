import { getToolName, type LanguageModel } from "ai";
import {
  DEFAULT_LIMITS,
  type EvaluationContext,
  type EvaluationEffect,
  type EvaluationEvent,
  evaluationMachine,
} from "../../machines/evaluation.js";
import { receiptOf } from "../assistant/turn.js";
import {
  type Chart,
  checkOptions,
  createChart,
  type Effects,
  type Host,
  hostOf,
  isBusy,
  isOpen,
  messageOf,
  sameJson,
  type Sent,
  unloadedLists,
  watchLoads,
  whenCommitted,
} from "../core/host.js";
import { type Clock, type ConfirmRequest, createExecutor, type Executor } from "../core/index.js";
import { type Answer, checkAnswers } from "../testing/answers.js";
import { grade, locate } from "./changes.js";
import { nextReply, type RecordedRun } from "./recording.js";
import { modelOf } from "./scriptedModel.js";
import { changesBetween, copyOf, exposedState, exposedViews } from "./state.js";
import { Turn } from "./Turn.js";
import type { EvalApp, EvalCase, EvalOptions, EvalRun, Saying } from "./types.js";

// Taken at load, so that a run also ends under a test's fake timers.
const { setTimeout, clearTimeout } = globalThis;
const clock: Clock = {
  setTimeout: (work, milliseconds) => setTimeout(work, milliseconds),
  clearTimeout: (id) => clearTimeout(id as number),
};

/** One run of one case: carries out the effects of its chart, and grades the result. */
export class Run {
  readonly turn: Turn;
  /** Whether a fault of the provider, or the deadline, ended the turn. */
  isCutShort = false;

  readonly #options: EvalOptions;
  readonly #case: EvalCase;
  readonly #executor: Executor;
  readonly #host: Host;
  readonly #chart: Chart<typeof evaluationMachine, EvaluationEffect, []>;
  readonly #requests: Sent[] = [];
  /** Mistakes in the evaluation itself. The first is thrown once the app is down. */
  readonly #mistakes: unknown[] = [];
  #app: EvalApp = {};
  #lastSeen: unknown;
  #before: unknown;
  #after: unknown;
  #viewsBefore: object = {};
  #viewsAfter: object = {};
  #wasWaitingForModel = false;

  readonly #effects: Effects<EvaluationEffect> = {
    setUp: () => {
      const stopWatching = watchLoads(this.#host.page, (sent) => void this.#requests.push(sent));
      this.#attempt(async () => {
        const app = await (this.#case.setUp ?? this.#options.setUp)(this.#executor);
        this.#app = { state: app?.state, cleanUp: app?.cleanUp };
        checkOptions(app, ["state", "cleanUp"], "setUp()");
        return { type: "app.ready" };
      });
      return stopWatching;
    },
    look: () =>
      whenCommitted(this.#host.page, () =>
        this.#attempt(async () => {
          const state = await this.#read();
          const isQuiet = sameJson(state, this.#lastSeen) && !this.#isAtWork();
          this.#lastSeen = state;
          return { type: "app.seen", isQuiet };
        }),
      ),
    ask: () =>
      this.#attempt(async () => {
        this.#before = await this.#read();
        this.#viewsBefore = this.#views();
        if (!this.#chart.actor.getSnapshot().matches("starting")) return undefined;
        this.#checkCases();
        this.#chart.send({ type: "turn.sent" });
        await this.turn.ask(this.#case.ask, this.#answerer());
        return { type: "turn.ended", hasWritten: this.turn.hasRunAction() };
      }),
    stopTurn: () => {
      this.#wasWaitingForModel = this.turn.link.turn.matches("streaming");
      void this.turn.link.stop();
    },
    readResult: () =>
      this.#attempt(async () => {
        this.#after = await this.#read();
        this.#viewsAfter = this.#views();
        return { type: "state.read" };
      }),
    cleanUp: () => {
      this.#executor.dispose();
      void (async () => this.#app.cleanUp?.())()
        .catch((thrown: unknown) => this.#mistakes.push(thrown))
        .then(() => this.#chart.send({ type: "app.gone" }));
    },
  };

  constructor(options: EvalOptions, job: EvalCase, recorded: RecordedRun | undefined) {
    const { timeoutMs = DEFAULT_LIMITS.timeoutMs, settleMs = DEFAULT_LIMITS.settleMs } = options;
    this.#options = options;
    this.#case = job;
    this.#executor = createExecutor(options.executor);
    this.#host = hostOf(this.#executor);
    this.turn = new Turn(this.#executor, options.model ?? this.#replay(recorded!), options);
    const { inspection, report } = this.#host;
    const identity = { name: "evaluation", input: { timeoutMs, settleMs } };
    this.#chart = createChart(
      evaluationMachine,
      this.#effects,
      { clock, inspection, report },
      identity,
    );
  }

  async result(): Promise<EvalRun> {
    const context = await new Promise<EvaluationContext>((resolve) =>
      this.#chart.start([], { onEnd: (snapshot) => resolve(snapshot.context) }),
    );
    const { overdue, timeoutMs } = context;
    if (this.#mistakes.length > 0) throw this.#mistakes[0];
    if (overdue && overdue !== "turn") {
      throw new Error(`\`${overdue}\` did not finish within ${timeoutMs} ms.`);
    }
    // In full, and through JSON's rules, so that the report is plain data.
    return this.#host.page.secrets.toJson(this.#grade(context), Infinity)
      .json as unknown as EvalRun;
  }

  #grade({ overdue, timeoutMs, isUnsettled }: EvaluationContext): EvalRun {
    const { changes = {}, says = [] } = this.#case;
    const { link, prompts, unanswered, tokens } = this.turn;
    const { hasFailed, failure, notice, loopLimit } = link.turn.context;
    const steps = this.turn.steps();
    const reply = steps.flatMap(({ text }) => text || []).join("\n");
    const expected = locate(changes, this.#before);
    const { missing, stray } = grade(
      expected,
      this.#options.ignore ?? [],
      this.#before,
      this.#after,
    );

    const problems = unanswered.map(
      (id) => `"${id}" asked the person, and \`answers\` had no answer left, so it was declined.`,
    );
    // A row that has only left the page must not pass for a removed one.
    for (const { keys } of changesBetween(this.#viewsBefore, this.#viewsAfter)) {
      if (this.#options.ignore?.includes(keys[0] as string)) continue;
      problems.push(
        `The page now holds other "${keys[0]}" rows, so their changes are unknown. Return a \`state\` from setUp.`,
      );
    }
    if (loopLimit)
      problems.push(`The turn reached its limit of ${loopLimit.limit} ${loopLimit.reason}.`);
    if (notice === "tooLong") problems.push("The request was too long for the model.");
    if (overdue && !this.#wasWaitingForModel) {
      problems.push(`The turn did not end within ${timeoutMs} ms.`);
    }
    let fault: string | undefined;
    if (this.#wasWaitingForModel) fault = "stalled";
    else if (notice === "cutOff") fault = notice;
    else if (hasFailed && notice !== "tooLong") fault = failure ?? "unknown";
    this.isCutShort = fault !== undefined || overdue !== null;

    // A fault explains what was left undone, but not what was done wrong.
    const isWrong = stray.length > 0 || problems.length > 0;
    if (fault && isWrong) problems.push(`The provider had a fault as well (${fault}).`);
    if (!fault) problems.push(...[says].flat().flatMap((it) => unsaid(reply, it) ?? []));
    const calls = steps
      .flatMap((step) => step.calls)
      .map((call) => ({
        name: getToolName(call),
        args: call.input ?? null,
        receipt: receiptOf(call),
      }));
    return {
      ok: !fault && missing.length + stray.length + problems.length === 0,
      ...(fault && !isWrong && { fault }),
      missing,
      stray,
      problems,
      ...(isUnsettled && { unsettled: true }),
      reply,
      calls: calls as EvalRun["calls"],
      prompts,
      turns: steps.length,
      tokens,
    };
  }

  #answerer(): (prompt: ConfirmRequest) => Answer | undefined {
    const { answers = [] } = this.#case;
    if (typeof answers !== "function") {
      const left = [...answers];
      return () => left.shift();
    }
    return (prompt) => {
      try {
        const answer = answers(prompt);
        if (answer !== undefined) checkAnswers([answer]);
        return answer;
      } catch (thrown) {
        this.#mistakes.push(thrown);
        return "decline";
      }
    };
  }

  #replay(recorded: RecordedRun): LanguageModel {
    return modelOf((step) => {
      try {
        return nextReply(recorded, this.turn.steps().slice(0, step), this.turn.offered());
      } catch (thrown) {
        const { ask, name = ask } = this.#case;
        this.#mistakes.push(
          new Error(`The recording of "${name}" cannot be played: ${messageOf(thrown)}`),
        );
        // Thrown from here, it would count as the provider's fault.
        return { text: "", calls: [] };
      }
    });
  }

  /** All the cases that start from this state, so that a wrong path costs no tokens. */
  #checkCases(): void {
    if (!this.#hasDeclared()) {
      throw new Error("`setUp` declared nothing. Use the executor that it is given.");
    }
    for (const { changes = {}, setUp } of this.#options.cases) {
      if (setUp === this.#case.setUp) locate(changes, this.#before);
    }
  }

  #hasDeclared(): boolean {
    const { records, state, resources } = this.#host.page;
    return records.size + state.size + resources.size + this.#host.actions().length > 0;
  }

  #isAtWork(): boolean {
    const { page, entryOf } = this.#host;
    const entries = this.#executor.calls().flatMap((call) => entryOf(call) ?? []);
    return (
      !this.#hasDeclared() ||
      isBusy(page) ||
      unloadedLists(page).length > 0 ||
      this.#requests.some(({ status }) => status === undefined) ||
      entries.some(isOpen)
    );
  }

  /** They matter only while the page's records stand in for the app's state. */
  #views(): object {
    return this.#app.state ? {} : exposedViews(this.#host);
  }

  async #read(): Promise<unknown> {
    const { state = () => exposedState(this.#host) } = this.#app;
    if (typeof state !== "function") {
      throw new TypeError("`state` must be a function, such as () => db.");
    }
    const copy = copyOf(await state());
    if (typeof copy === "object" && copy !== null) return copy;
    throw new TypeError("`state` must return an object or a list.");
  }

  #attempt(step: () => Promise<EvaluationEvent | undefined>): void {
    step().then(
      (event) => event && this.#chart.send(event),
      (thrown: unknown) => {
        // A read that was given up on may fail only because the app has gone.
        if (this.#chart.actor.getSnapshot().matches("cleaningUp")) return;
        this.#mistakes.push(thrown);
        this.#chart.send({ type: "step.threw" });
      },
    );
  }
}

/** The problem, if the reply falls short of what it must say. */
function unsaid(reply: string, saying: Saying): string | undefined {
  if (typeof saying === "function") {
    const name = saying.name === "says" || !saying.name ? String(saying) : saying.name;
    return saying(reply) === true ? undefined : `The reply does not satisfy ${name}.`;
  }
  if (typeof saying === "string") {
    return reply.includes(saying) ? undefined : `The reply does not say "${saying}".`;
  }
  return reply.search(saying) >= 0 ? undefined : `The reply does not say ${saying}.`;
}
