import { longestTimer } from "../../machines/evaluation.js";
import { checkOptions, type Host, hostOf } from "../core/host.js";
import type { Executor } from "../core/index.js";
import { type Activity, watchActivity } from "./activity.js";
import { isIgnored } from "./changes.js";
import { Comparison } from "./Comparison.js";
import { copyOf, isContainer } from "./copy.js";
import { checkExposed, exposedState, exposedViews } from "./exposed.js";
import type { EvalApp, SetUp } from "./types.js";

/** The state at one moment. */
export interface Reading {
  state: unknown;
  /** The other two matter only while the page stands in for the app's state. */
  views?: Map<string, string>;
  hasOpenWrite?: boolean;
}

/** The app of one run, from its `setUp` to its `cleanUp`. */
export class App {
  readonly #executor: Executor;
  readonly #host: Host;
  readonly #activity: Activity;
  #given: Promise<EvalApp | void> | undefined;
  #app: EvalApp | undefined;
  #lastSeen: unknown;

  constructor(executor: Executor, settleMs: number) {
    this.#executor = executor;
    this.#host = hostOf(executor);
    const isLoading = (): boolean => this.#lastSeen === undefined;
    this.#activity = watchActivity(this.#host, longestTimer(settleMs), isLoading);
  }

  async setUp(setUp: SetUp): Promise<void> {
    const app = await (this.#given = Promise.resolve(setUp(this.#executor)));
    this.#app = app ?? {};
    checkOptions(app, ["state", "cleanUp"], "setUp()");
    if (this.#app.state !== undefined && typeof this.#app.state !== "function") {
      throw new TypeError("`state` must be a function, such as () => db.");
    }
  }

  async look(ignore: readonly string[]): Promise<{ isAtWork: boolean; hasChanged: boolean }> {
    const { state } = await this.read();
    const changes = new Comparison(this.#lastSeen, state).changes();
    this.#lastSeen = state;
    return {
      isAtWork: !this.#hasDeclared() || this.#activity.isAtWork(),
      hasChanged: changes.some(({ keys }) => !isIgnored(keys, ignore)),
    };
  }

  async read(): Promise<Reading> {
    if (!this.#app?.state) {
      const [views, hasOpenWrite] = [exposedViews(this.#host), this.#activity.hasOpenWrite()];
      return { state: copyOf(exposedState(this.#host)), views, hasOpenWrite };
    }
    const state = copyOf(await this.#app.state());
    if (!isContainer(state)) throw new TypeError("`state` must return an object or a list.");
    return { state };
  }

  /** Throws for an app on which a run would prove nothing. */
  check(): void {
    if (!this.#hasDeclared()) {
      throw new Error(
        "`setUp` declared nothing. Use the executor that it is given. If a declaration was refused, the console has the reason.",
      );
    }
    if (!this.#app?.state) checkExposed(this.#host);
  }

  async cleanUp(): Promise<void> {
    this.#activity.stop();
    this.#executor.dispose();
    if (this.#app) await this.#app.cleanUp?.();
    // A `setUp` that passed its deadline may still open a server, which would keep the process alive.
    else void this.#given?.then((app) => app?.cleanUp?.()).catch(() => {});
  }

  #hasDeclared(): boolean {
    const { records, state, resources } = this.#host.page;
    return records.size + state.size + resources.size + this.#host.actions().length > 0;
  }
}
