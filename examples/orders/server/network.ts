import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import type { Conditions } from "../contract.ts";
import { Refusal } from "./refusal.ts";

/** The latency and the failures that the page can switch on. */
export class Network {
  #conditions: Conditions = { latency: 150, refunds: "work", lists: "work" };
  readonly #stalled: (() => void)[] = [];

  read(): Conditions & { stalled: number } {
    return { ...this.#conditions, stalled: this.#stalled.length };
  }

  set(conditions: Conditions): void {
    this.#conditions = conditions;
    if (conditions.refunds !== "stall") for (const resume of this.#stalled.splice(0)) resume();
  }

  async carryList<Result>(list: () => Result): Promise<Result> {
    const { latency, lists } = this.#conditions;
    if (latency) await setTimeout(latency);
    if (lists === "fail") throw new Refusal(503, "The database is not answering");
    return list();
  }

  /** Like a real server, it goes on with a refund whose sender has given up. */
  async carryRefund<Result>(pay: () => Result): Promise<Result> {
    if (this.#conditions.refunds === "stall")
      await new Promise<void>((resume) => this.#stalled.push(resume));
    const { latency, refunds } = this.#conditions;
    if (latency) await setTimeout(latency);
    if (refunds === "reject") throw new Refusal(402, "The payment provider declined the refund");
    return pay();
  }

  async carryReply(sender: AbortSignal): Promise<void> {
    if (this.#conditions.refunds === "lose-reply" && !sender.aborted) await once(sender, "abort");
  }
}
