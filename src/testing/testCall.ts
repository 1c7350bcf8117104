import { getStateNodes } from "xstate/graph";
import { callMachine } from "../../machines/call.js";
import type { Receipt } from "../../machines/receipt.js";
import { type Entry, hostOf } from "../core/host.js";
import type { Executor } from "../core/index.js";
import type { TestCall } from "./agent.types.js";
import type { Driver } from "./driver.js";
import { isWithin, pathOf } from "./statePath.js";

interface Calls {
  /** The call for which `executor.call` gave this promise, as it does again for a repeated `callId`. */
  of: (receipt: Promise<Receipt>) => TestCall;
  newest: () => TestCall | undefined;
}

/** Follows every call but a flow's steps. It wraps `executor.call`, to learn what each caller is given. */
export function followCalls(executor: Executor, driver: Driver): Calls {
  const host = hostOf(executor);
  const started: { call: TestCall; given: Promise<Receipt> }[] = [];
  const byReceipt = new WeakMap<Promise<Receipt>, TestCall>();
  const known = new WeakSet<Entry>();

  host.onCall((info) => {
    const entry = host.entryOf(info);
    if (!entry || known.has(entry) || info.flowCallId !== undefined) return;
    known.add(entry);
    const index = started.length;
    const call = createTestCall(entry, driver, () => started[index]?.given as Promise<Receipt>);
    started.push({ call, given: entry.receipt });
  });

  const { call } = executor;
  executor.call = (...args) => {
    const index = started.length;
    const receipt = call(...args);
    const own = started[index];
    if (own) {
      own.given = receipt;
      byReceipt.set(receipt, own.call);
    }
    return receipt;
  };

  return {
    of: (receipt) => byReceipt.get(receipt) as TestCall,
    newest: () => started.at(-1)?.call,
  };
}

/** Follows a call from its first state on. `given` is its receipt as the caller gets it. */
function createTestCall(entry: Entry, driver: Driver, given: () => Promise<Receipt>): TestCall {
  const { actor, actionId } = entry.info;
  const states: TestCall["states"] = () => entry.info.timeline.map(({ state }) => state);
  const hasEnded = (): boolean => entry.info.receipt !== undefined;

  const trail = [pathOf(actor.getSnapshot().value)];
  /** What the last `until` found. The next one looks from there on. */
  let last = { state: "queued", position: 0 };
  actor.subscribe({
    next: ({ value }) => trail.push(pathOf(value)),
    // An actor that is stopped from outside enters no final state, yet its call fails.
    complete: () => trail.push(entry.info.receipt?.ok ? "succeeded" : "failed"),
  });

  return {
    states,
    async until(state) {
      if (!getStateNodes(callMachine).some(({ path }) => path.join(".") === state)) {
        throw new Error(`The call machine has no state "${state}".`);
      }
      const position = (): number =>
        trail.findIndex((path, index) => index >= last.position && isWithin(path, state));
      await driver.until(() => position() >= 0 || hasEnded());
      if (position() >= 0) return void (last = { state, position: position() });
      if (trail.some((path) => isWithin(path, state))) {
        throw new Error(`"${actionId}" had passed "${state}" before "${last.state}".`);
      }

      const receipt = entry.info.receipt as Receipt;
      const cause = receipt.ok ? "" : ` ${receipt.error.code}: ${receipt.error.message}`;
      throw new Error(
        `"${actionId}" ended without reaching "${state}". It went ${states().join(" → ")}.${cause}`,
      );
    },
    async finish() {
      await driver.until(hasEnded);
      // A policy may take time to say what a model's receipt has to leave out.
      let isGiven = false;
      void given().then(() => (isGiven = true));
      await driver.until(() => isGiven);
      return given();
    },
  };
}
