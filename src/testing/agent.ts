import type { Receipt } from "../../machines/receipt.js";
import { AMOUNT_RULE, checkOptions, EXECUTOR_OPTIONS, hostOf, isAmount } from "../core/host.js";
import { createExecutor } from "../core/index.js";
import type { TestAgent, TestAgentOptions, TestCall } from "./agent.types.js";
import { createPerson } from "./answers.js";
import { createSteppedClock } from "./clock.js";
import { watchControls } from "./controls.js";
import { createDriver } from "./driver.js";
import { watchRequests } from "./requests.js";
import { followCalls } from "./testCall.js";
import { callWithoutRun } from "./withoutRun.js";

const OPTIONS = ["act", "advanceTimers", ...EXECUTOR_OPTIONS.filter((name) => name !== "clock")];

/**
 * Calls your actions as an agent would, through a real executor on a simulated clock.
 *
 * Without it, `await act(() => executor.call(…))` works too, but a transition cannot render inside
 * that `act`, and on React 18 neither can an update that follows an `await`.
 *
 * @example
 * const agent = createTestAgent({ act });
 * render(<AgentProvider executor={agent.executor}><App /></AgentProvider>);
 * agent.answer("decline");
 * const receipt = await agent.call("delete_all"); // { ok: false, ran: false, … }
 */
export function createTestAgent(options: TestAgentOptions = {}): TestAgent {
  checkOptions(options, OPTIONS);
  const { act, advanceTimers, ...executorOptions } = options;
  const clock = createSteppedClock();
  const executor = createExecutor({ ...executorOptions, clock });
  const host = hostOf(executor);
  const person = createPerson(host);
  const isOperating = watchControls(host);
  const isRequesting = watchRequests(host);
  let sleepers = 0;
  // A mock that sleeps is waiting for the clock, so real time would not bring its answer.
  const needsRealTime = (): boolean => isOperating() || (sleepers === 0 && isRequesting());
  const driver = createDriver(clock, person, needsRealTime, { act, advanceTimers });

  const calls = followCalls(executor, driver);
  const turns = (host.page.turns ??= new Set());
  const isIdle = (): boolean => [...turns].every((turn) => turn.getSnapshot().matches("idle"));
  const hasLiveCall = (): boolean => executor.calls().some(({ receipt }) => !receipt);

  /** A test may wait for a chat's reply on the page, and never await the agent. */
  function keepTurnGoing(): void {
    if (!isIdle()) driver.keepGoing(() => !isIdle() && hasLiveCall());
  }
  host.onCall(keepTurnGoing);

  async function begin(call: () => Promise<Receipt>): Promise<TestCall> {
    let receipt!: Promise<Receipt>;
    await driver.step(() => void (receipt = call()));
    return calls.of(receipt);
  }

  const start: TestAgent["start"] = (id, args, callOptions) =>
    begin(() => executor.call(id, args, callOptions));

  return {
    executor,
    start,
    call: async (id, args, callOptions) => (await start(id, args, callOptions)).finish(),
    async callWithoutRun(id, args, standIn = {}) {
      checkOptions(standIn, ["data"]);
      const call = await begin(() => callWithoutRun(executor, id, args, standIn.data));
      return call.finish();
    },
    lastCall() {
      const newest = calls.newest();
      if (!newest) throw new Error("No call has been made on this agent's executor.");
      return newest;
    },
    async finishTurn() {
      // With no call or mock waiting for the clock, the turn waits for the model.
      await driver.until(isIdle, () => sleepers === 0 && !hasLiveCall());
      if (turns.size === 0) throw new Error("No chat has sent a message on this agent's executor.");
    },
    answer(...answers) {
      person.script(...answers);
      keepTurnGoing();
    },
    advance: async (milliseconds) => driver.advance(checked(milliseconds)),
    sleep: (milliseconds) =>
      new Promise((resolve) => {
        clock.setTimeout(() => {
          sleepers--;
          resolve();
        }, checked(milliseconds));
        sleepers++;
      }),
  };
}

function checked(milliseconds: number): number {
  if (!isAmount(milliseconds)) throw new Error(`A time in milliseconds ${AMOUNT_RULE}.`);
  return milliseconds;
}
