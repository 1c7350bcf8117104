import { waitFor } from "xstate";
import {
  type ArrivalEffect,
  arrivalMachine,
  type Chart,
  createChart,
  type Effects,
  hasFailed,
  type Host,
  type RecordSource,
  type Sent,
  unloadedLists,
  watchLoads,
} from "../../core/host.js";
import type { Clock } from "../../core/index.js";
import { pageClock } from "../waiting.js";

/** Tells `machines/arrival.ts` what a new page does. */
export class Arrival {
  readonly #host: Host;
  /** These lists had nothing before the navigation either, so they are not the page's. */
  readonly #unrelated: Set<RecordSource>;
  readonly #requests: Sent[] = [];
  readonly #chart: Chart<typeof arrivalMachine, ArrivalEffect, []>;

  constructor(host: Host, callId: string) {
    this.#host = host;
    this.#unrelated = new Set(unloadedLists(host.page));
    const effects: Effects<ArrivalEffect> = {
      watchRequests: () => watchLoads(host.page, (sent) => this.#noteRequest(sent)),
      look: () => {
        const isLoading = this.#isRequesting() || this.lacksList();
        this.#chart.send({ type: isLoading ? "page.loading" : "page.idle" });
      },
    };
    const { inspection, report } = host;
    const surroundings = { clock: firstOf([pageClock, host.clock]), inspection, report };
    this.#chart = createChart(arrivalMachine, effects, surroundings, {
      name: `page arrival (${callId})`,
    });
    const detach = host.onCall((call) => {
      if (call.callId === callId && call.receipt) this.#chart.send({ type: "call.ended" });
    });
    this.#chart.start([], { onEnd: detach });
  }

  /** Resolves when the page has been quiet for a moment, or has had its time. */
  rest(): Promise<unknown> {
    this.#chart.send({ type: "page.shown" });
    return waitFor(this.#chart.actor, (state) => !state.matches("watching"));
  }

  /** A list that is missing while a request is open is worth a longer wait, so the rest starts anew. */
  keepsLoading(): boolean {
    const isLoading = this.lacksList() && this.#isRequesting();
    if (isLoading) this.#chart.send({ type: "page.loading" });
    return isLoading;
  }

  lacksList(): boolean {
    return unloadedLists(this.#host.page).some((source) => !this.#unrelated.has(source));
  }

  #isRequesting(): boolean {
    return this.#requests.some(({ status }) => status === undefined);
  }

  #noteRequest(sent: Sent): void {
    if (this.#requests.some((earlier) => isPoll(sent, earlier))) return;
    this.#requests.push(sent);
    this.#chart.send({ type: "request.sent" });
  }
}

/** A test's clock may run ahead of the page's timers, or stand still, so the first to arrive ends a wait. */
function firstOf(clocks: Clock[]): Clock {
  return {
    setTimeout(work, milliseconds) {
      const timers = clocks.map((clock) => clock.setTimeout(() => (clear(), work()), milliseconds));
      const clear = (): void => clocks.forEach((clock, at) => clock.clearTimeout(timers[at]));
      return clear;
    },
    clearTimeout: (clear) => (clear as () => void)(),
  };
}

/** Whether the page asks again for what it already has. */
function isPoll(sent: Sent, earlier: Sent): boolean {
  const isAnswered = earlier.status !== undefined && !hasFailed(earlier);
  return isAnswered && sent.url.href === earlier.url.href && sent.size === earlier.size;
}
