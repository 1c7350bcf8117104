import type { CallState } from "../../machines/call.types.js";
import type { Receipt } from "../../machines/receipt.js";
import type { CallOptions, Executor, ExecutorOptions } from "../core/index.js";
import type { Answer } from "./answers.js";
import type { CallStatePath } from "./statePath.js";

/**
 * The options of `createTestAgent`. With `advanceTimers`, both clocks move in steps of up to 50 ms.
 *
 * @example
 * const options: TestAgentOptions = { act, advanceTimers: vi.advanceTimersByTime };
 */
export interface TestAgentOptions extends Omit<ExecutorOptions, "clock"> {
  /** Testing Library's `act`, for a React app. The agent enters and leaves it at each step. */
  act?: (step: () => Promise<void>) => PromiseLike<unknown>;
  /** Moves the runner's fake timers with the simulated clock, such as `vi.advanceTimersByTime`. */
  advanceTimers?: (milliseconds: number) => unknown;
}

/**
 * What `createTestAgent` returns. Time passes, and scripted answers are given, only while one of
 * its promises is pending. Await `agent.call`, because `agent.executor.call` moves no clock. Only
 * the calls of a chat's turn also go on by themselves, in real time.
 *
 * @example
 * const agent: TestAgent = createTestAgent({ act });
 */
export interface TestAgent {
  /** A real executor, on a simulated clock. */
  readonly executor: Executor;
  /** Makes a call and takes it to its receipt, passing as much time as it needs. */
  call: (id: string, args?: unknown, options?: CallOptions) => Promise<Receipt>;
  /**
   * Makes a call that skips `run` and `outcome`, so that a success shows a check which proves nothing.
   * No control is operated, and steps and rows are skipped too. `data` stands in for the result of `run`.
   *
   * @example
   * const receipt = await agent.callWithoutRun("complete_task", { record: "t1" });
   * expect(receipt.error?.code).toBe("EXPECTATION_FAILED");
   */
  callWithoutRun: (id: string, args?: unknown, standIn?: { data?: unknown }) => Promise<Receipt>;
  /** Makes a call and takes it to its first wait. No time passes, and no prompt is answered. */
  start: (id: string, args?: unknown, options?: CallOptions) => Promise<TestCall>;
  /** The newest call, whoever made it. A flow's steps do not count. */
  lastCall: () => TestCall;
  /**
   * Takes the assistant's turn to its end, with all of its calls and prompts. The model gets real time.
   *
   * @example
   * fireEvent.click(screen.getByRole("button", { name: "Send" }));
   * await agent.finishTurn();
   */
  finishTurn: () => Promise<void>;
  /** Scripts the person's answers to the next prompts, one each. */
  answer: (...answers: Answer[]) => void;
  /** Passes time, timer by timer. */
  advance: (milliseconds: number) => Promise<void>;
  /** Resolves after that much simulated time. For a mock that should be slow. */
  sleep: (milliseconds: number) => Promise<void>;
}

/**
 * A call that a test takes from wait to wait. For a state that the call passed without waiting,
 * `until` resolves at the next wait. Each `until` searches on from the state that the last one
 * found.
 *
 * @example
 * const call: TestCall = await agent.start("refund");
 * await call.until("confirm");
 */
export interface TestCall {
  /** Goes on until the call has reached `state`. Rejects if it ends without doing so. */
  until: (state: CallStatePath) => Promise<void>;
  /** Goes on to the receipt, as the caller gets it under the policy. */
  finish: () => Promise<Receipt>;
  /** The top-level states that the call has entered, in order. */
  states: () => CallState[];
}
