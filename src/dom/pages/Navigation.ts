import {
  type Host,
  isBusy,
  isRestOverdue,
  isRouterOverdue,
  isThenable,
  messageOf,
  type UiPort,
  type Warn,
} from "../../core/host.js";
import type { CheckResult } from "../../core/index.js";
import { committed } from "../waiting.js";
import { readAddress, shownQuery } from "./address.js";
import { Arrival } from "./Arrival.js";
import { crashOf, type FallenBoundary, readScreen, type Screen, type Step } from "./crash.js";
import { isSamePage, type Page, pageAt, pathnameOf, queryOf } from "./paths.js";

const LOADING = "the page is still loading";

const BROKEN_PART = "A part of the page shows an error in place of its content.";
const NO_LIST = "A list on the page has not loaded. It may be disabled, or have failed.";

/** What only React knows of a UI. */
export interface ReactTree {
  fallenBoundaries: (ui: UiPort) => FallenBoundary[];
}

/** One call of the app's `open`. */
interface Attempt {
  from: string;
  fromQuery: string;
  startedAt: number;
  step: Step;
  screen: Screen;
  arrival: Arrival;
  /** `undefined` if `open` returned no promise, and so does not say when the router is done. */
  promise?: "pending" | { resolvedAt: number } | { rejection: string };
}

/** By a call's arguments, because the component that started an attempt may be replaced during it. */
const attempts = new WeakMap<object, Attempt>();

/** Follows the app's router, and judges whether a call has reached its page. */
export class Navigation {
  readonly #host: Host;
  readonly #tree: ReactTree;
  #isMounted = true;
  #current = "";
  #isInTransition = false;
  #hasMoved = false;
  #visit = { path: "" };

  constructor(host: Host, tree: ReactTree) {
    this.#host = host;
    this.#tree = tree;
  }

  mount(): () => void {
    this.#isMounted = true;
    return () => void (this.#isMounted = false);
  }

  /** Takes what a commit says of the router. */
  update(current: string, isInTransition: boolean): void {
    if (current !== this.#current) this.#hasMoved = true;
    // Options that are refused may hold anything.
    if (!this.#visit.path || !isSamePage(String(current), String(this.#current)))
      this.#visit = { path: current };
    this.#current = current;
    this.#isInTransition = isInTransition;
    this.#host.notify();
  }

  /** The state `current_page`. It also tells the diff when the lists are those of another page. */
  expose(): () => void {
    const read = (): string => this.#current;
    return this.#host.addState({ key: "current_page", read, visit: () => this.#visit });
  }

  start(args: { path: string }, pages: readonly Page[], callId: string, open: () => unknown): void {
    const from = this.#current;
    const attempt: Attempt = {
      from,
      fromQuery: String(shownQuery(from) ?? ""),
      startedAt: this.#host.now(),
      step: stepOf(from, args.path, pages),
      screen: readScreen(this.#fallen()),
      arrival: new Arrival(this.#host, callId),
    };
    attempts.set(args, attempt);
    this.#hasMoved = false;
    // Another query may show other records too, and `current` need not include the query.
    if (attempt.step === "samePath") this.#visit = { path: args.path };

    const settle = (promise: NonNullable<Attempt["promise"]>): void => {
      attempt.promise = promise;
      this.#host.notify();
    };
    try {
      const result = open();
      if (!isThenable(result)) return;
      attempt.promise = "pending";
      result.then(
        () => settle({ resolvedAt: this.#host.now() }),
        (thrown) => settle({ rejection: messageOf(thrown) }),
      );
    } catch (thrown) {
      settle({ rejection: messageOf(thrown) });
    }
  }

  check(args: { path: string }, timeout: number, warn: Warn): CheckResult | Promise<CheckResult> {
    const attempt = attempts.get(args);
    if (!attempt) return false;
    const judge = (): CheckResult => this.#judge(args.path, attempt);
    const verdict = judge();
    if (verdict !== true) return typeof verdict === "object" ? this.#judgeAtRest(judge) : verdict;

    const judgeContent = (): CheckResult => {
      const latest = judge();
      return latest === true ? this.#judgeContent(attempt, warn) : latest;
    };
    if (isRestOverdue(this.#host.now() - attempt.startedAt, timeout)) return judgeContent();
    return attempt.arrival.rest().then(() => this.#judgeAtRest(judgeContent));
  }

  /** A page may redirect from an effect. One commit runs its effects, and the next shows the result. */
  async #judgeAtRest(judge: () => CheckResult): Promise<CheckResult> {
    const before = this.#current;
    const [ui] = this.#host.page.uis;
    await committed(ui);
    await committed(ui);
    return this.#current === before ? judge() : LOADING;
  }

  #judgeContent({ screen, step, arrival }: Attempt, warn: Warn): CheckResult {
    if (arrival.keepsLoading()) return LOADING;
    const fallen = this.#fallen();
    const crash = crashOf(fallen, screen, step);
    if (crash) return crashed(crash);
    // Between two records, a boundary that had fallen before may also be what hides them both.
    if (fallen.some(({ instance }) => step === "samePattern" || !screen.fallen.has(instance)))
      warn(BROKEN_PART);
    if (arrival.lacksList()) warn(NO_LIST);
    return true;
  }

  /** Whether the router is at the path, and has nothing more to render. */
  #judge(path: string, attempt: Attempt): CheckResult {
    const { promise } = attempt;
    if (typeof promise === "object" && "rejection" in promise) {
      return { fail: `the router failed: ${promise.rejection}` };
    }
    if (!this.#isMounted) {
      const [successor] = this.#host.ownersOf("open_page");
      if (successor) return false;
      const crash = this.#fallen().find(({ instance }) => !attempt.screen.fallen.has(instance));
      if (crash) return crashed(crash);
      return { fail: `the app went to ${readAddress()}, where \`usePages\` is not mounted` };
    }
    if (promise === "pending" || this.#isRendering() || isBusy(this.#host.page)) return LOADING;

    const query = shownQuery(this.#current);
    const here = (pathnameOf(this.#current) || "/") + (query?.size ? `?${String(query)}` : "");
    const hasStayed =
      !this.#hasMoved &&
      this.#current === attempt.from &&
      String(query ?? "") === attempt.fromQuery;
    if (isSamePage(here, path) && (!query || fits(query, queryOf(path), hasStayed))) return true;
    if (!hasStayed) return { fail: `the app redirected to ${here}` };

    const stayed = `the app stayed on ${here}. It may have blocked the navigation, or redirected back`;
    const isOver =
      promise && isRouterOverdue(this.#host.now() - promise.resolvedAt, this.#host.page.timeouts);
    return isOver ? { fail: stayed } : stayed;
  }

  #isRendering(): boolean {
    return this.#isInTransition || [...this.#host.page.uis].some((ui) => ui.isLoading?.(true));
  }

  #fallen(): FallenBoundary[] {
    return [...this.#host.page.uis].flatMap(this.#tree.fallenBoundaries);
  }
}

/**
 * An app may tidy a query: add its defaults, drop what is empty, or change a value's case. If nothing
 * has moved, though, such differences are those of the old query.
 */
function fits(shown: URLSearchParams, asked: URLSearchParams, isExact: boolean): boolean {
  const tidy = (value: string): string => (isExact ? value : value.trim().toLowerCase());
  const hasAll = [...asked].every(
    ([name, value]) =>
      shown.getAll(name).map(tidy).includes(tidy(value)) || (!value && !shown.has(name)),
  );
  return hasAll && (!isExact || shown.size <= asked.size);
}

function stepOf(from: string, to: string, pages: readonly Page[]): Step {
  if (isSamePage(from, to)) return "samePath";
  return pageAt(from, pages) === pageAt(to, pages) ? "samePattern" : "otherPattern";
}

function crashed({ thrown }: FallenBoundary): CheckResult {
  const cause = thrown ? `: ${messageOf(thrown)}` : "";
  return { fail: `the app shows an error in place of the page${cause}` };
}
