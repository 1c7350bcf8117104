import {
  type Host,
  isLoading,
  isRouterOverdue,
  isThenable,
  messageOf,
  type UiPort,
} from "../../core/host.js";
import type { CheckResult } from "../../core/index.js";
import { committed } from "../waiting.js";
import { readAddress, shownQuery } from "./address.js";
import { isSamePage, pathnameOf, queryOf } from "./paths.js";

const LOADING = "the page is still loading";

/** One call of the app's `open`. */
interface Attempt {
  from: string;
  fromQuery: string;
  /** `undefined` if `open` returned no promise, and so does not say when the router is done. */
  promise?: "pending" | { resolvedAt: number } | { rejection: string };
}

/** By a call's arguments, because the component that started an attempt may be replaced during it. */
const attempts = new WeakMap<object, Attempt>();

/** Follows the app's router, and judges whether a call has reached its page. */
export class Navigation {
  readonly #host: Host;
  readonly #isSuspended: (ui: UiPort) => boolean;
  #isMounted = true;
  #current = "";
  #isInTransition = false;
  #hasMoved = false;
  #visit = { path: "" };

  constructor(host: Host, isSuspended: (ui: UiPort) => boolean) {
    this.#host = host;
    this.#isSuspended = isSuspended;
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

  start(args: { path: string }, open: () => unknown): void {
    const from = this.#current;
    const attempt: Attempt = { from, fromQuery: String(shownQuery(from) ?? "") };
    attempts.set(args, attempt);
    this.#hasMoved = false;
    // Another query may show other records too, and `current` need not include the query.
    if (isSamePage(from, args.path)) this.#visit = { path: args.path };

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

  check(args: { path: string }): CheckResult | Promise<CheckResult> {
    const attempt = attempts.get(args);
    if (!attempt) return false;
    const verdict = this.#judge(args.path, attempt);
    return verdict === true || typeof verdict === "object"
      ? this.#judgeAtRest(args.path, attempt)
      : verdict;
  }

  /** A page may redirect from an effect. One commit runs its effects, and the next shows the result. */
  async #judgeAtRest(path: string, attempt: Attempt): Promise<CheckResult> {
    const before = this.#current;
    const [ui] = this.#host.page.uis;
    await committed(ui);
    await committed(ui);
    return this.#current === before ? this.#judge(path, attempt) : LOADING;
  }

  #judge(path: string, attempt: Attempt): CheckResult {
    const { promise } = attempt;
    if (typeof promise === "object" && "rejection" in promise) {
      return { fail: `the router failed: ${promise.rejection}` };
    }
    if (!this.#isMounted) {
      const [successor] = this.#host.ownersOf("open_page");
      if (successor) return false;
      return { fail: `the app went to ${readAddress()}, where \`usePages\` is not mounted` };
    }
    if (promise === "pending" || this.#isRendering() || isLoading(this.#host.page)) return LOADING;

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
    return this.#isInTransition || [...this.#host.page.uis].some(this.#isSuspended);
  }
}

/** An app may add its defaults to a query. If nothing has moved, though, extra params are old ones. */
function fits(shown: URLSearchParams, asked: URLSearchParams, isExact: boolean): boolean {
  const hasAll = [...asked].every(([name, value]) => shown.getAll(name).includes(value));
  return hasAll && (!isExact || shown.size === asked.size);
}
