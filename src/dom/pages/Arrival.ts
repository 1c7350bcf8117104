import {
  hasFailed,
  type Host,
  PAGE_TIMEOUTS,
  type RecordSource,
  type Sent,
  unloadedLists,
  watchLoads,
} from "../../core/host.js";
import { pageClock } from "../waiting.js";

/** Watches what a new page does once it is shown, since it may yet load, redirect or crash. */
export class Arrival {
  readonly #host: Host;
  /** These lists had nothing before the navigation either, so they are not the page's. */
  readonly #unrelated: Set<RecordSource>;
  readonly #requests: Sent[] = [];
  #rest: Promise<void> | undefined;
  #endPause: (() => void) | undefined;
  #isOver = false;

  constructor(host: Host, callId: string) {
    this.#host = host;
    this.#unrelated = new Set(unloadedLists(host.page));
    const stopWatching = watchLoads(host.page, (sent) => {
      if (!this.#requests.some((earlier) => isPoll(sent, earlier))) this.#requests.push(sent);
    });
    const detach = host.onCall((call) => {
      if (call.callId !== callId || !call.receipt) return;
      this.#isOver = true;
      this.#endPause?.();
      stopWatching?.();
      detach();
    });
  }

  /** Resolves when the page has been quiet for a moment, or has had its time. */
  rest(): Promise<void> {
    return (this.#rest ??= this.#watch());
  }

  /** A list that is missing while a request is open is worth a longer wait, so the rest starts anew. */
  keepsLoading(): boolean {
    const isLoading = this.lacksList() && this.#isRequesting();
    if (isLoading) this.#rest = undefined;
    return isLoading;
  }

  lacksList(): boolean {
    return unloadedLists(this.#host.page).some((source) => !this.#unrelated.has(source));
  }

  #isRequesting(): boolean {
    return this.#requests.some(({ status }) => status === undefined);
  }

  async #watch(): Promise<void> {
    const { now } = this.#host;
    const start = now();
    let isQuiet: boolean;
    do {
      const sent = this.#requests.length;
      isQuiet = !this.#isRequesting() && !this.lacksList();
      await this.#pause();
      isQuiet &&= this.#requests.length === sent && !this.lacksList();
    } while (!isQuiet && !this.#isOver && now() - start < PAGE_TIMEOUTS.rest);
  }

  /** A test's clock may run ahead of the page's timers, or stand still, so the first of the two ends it. */
  #pause(): Promise<void> {
    return new Promise((resolve) => {
      const end = (): void => {
        for (const [clock, timer] of timers) clock.clearTimeout(timer);
        resolve();
      };
      const timers = [pageClock, this.#host.clock].map(
        (clock) => [clock, clock.setTimeout(end, PAGE_TIMEOUTS.redirect)] as const,
      );
      this.#endPause = end;
    });
  }
}

/** Whether the page asks again for what it already has. */
function isPoll(sent: Sent, earlier: Sent): boolean {
  const isAnswered = earlier.status !== undefined && !hasFailed(earlier);
  return isAnswered && sent.url.href === earlier.url.href && sent.size === earlier.size;
}
