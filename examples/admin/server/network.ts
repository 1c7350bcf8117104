import { setTimeout } from "node:timers/promises";
import type { Mode } from "../contract.ts";
import { Refusal } from "./refusal.ts";

export const LATENCY = 300;

/** The latency, and the failures that the page can switch on. */
export class Network {
  latency = LATENCY;
  #mode: Mode = "accepts";
  readonly #stalled: (() => void)[] = [];

  get mode(): Mode {
    return this.#mode;
  }

  /** A stalled write is answered when the mode changes, in the new mode. */
  set mode(mode: Mode) {
    this.#mode = mode;
    if (mode !== "stalls") for (const resume of this.#stalled.splice(0)) resume();
  }

  async carry({ method }: Request): Promise<void> {
    if (this.latency > 0) await setTimeout(this.latency);
    if (method === "GET") return;
    if (this.#mode === "stalls") await new Promise<void>((resume) => this.#stalled.push(resume));
    if (this.#mode === "rejects") throw new Refusal(503, "rejected");
  }
}
