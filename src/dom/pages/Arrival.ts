import { type Host, PAGE_TIMEOUTS, type RecordSource, unloadedLists } from "../../core/host.js";
import { pageClock } from "../waiting.js";

/** Watches what a new page does once it is shown, since it may yet load, redirect or crash. */
export class Arrival {
  readonly #host: Host;
  /** These lists had nothing before the navigation either, so they are not the page's. */
  readonly #unrelated: Set<RecordSource>;
  #rest: Promise<void> | undefined;

  constructor(host: Host) {
    this.#host = host;
    this.#unrelated = new Set(unloadedLists(host.page));
  }

  /** Resolves when the page has been quiet for a moment, or has had its time. */
  rest(): Promise<void> {
    return (this.#rest ??= this.#watch());
  }

  lacksList(): boolean {
    return unloadedLists(this.#host.page).some((source) => !this.#unrelated.has(source));
  }

  async #watch(): Promise<void> {
    const { now, clock } = this.#host;
    const start = now();
    let isQuiet: boolean;
    do {
      isQuiet = !this.lacksList();
      // A test's clock may run ahead of the page's timers, or stand still.
      await new Promise<void>((resolve) => {
        for (const it of [pageClock, clock]) it.setTimeout(resolve, PAGE_TIMEOUTS.redirect);
      });
      isQuiet &&= !this.lacksList();
    } while (!isQuiet && now() - start < PAGE_TIMEOUTS.rest);
  }
}
