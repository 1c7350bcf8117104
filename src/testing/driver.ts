import type { TestAgentOptions } from "./agent.types.js";
import type { Person } from "./answers.js";
import type { SteppedClock } from "./clock.js";

// When the runner's timers are due is unknown, so they are moved this far at a time.
const FAKE_TIMER_SLICE = 50;

const REAL_SLICE = 10;

// Taken at load, as the page's own drivers do, so that fake timers leave it alone.
const { setTimeout, clearTimeout } = globalThis;

const MAX_STEPS_AT_ONE_TIME = 5_000;

// "\0asm" and the version.
const EMPTY_MODULE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);

/** Each method waits for the ones before it, since `act` scopes must not overlap. */
export interface Driver {
  step: (work: () => void) => Promise<void>;
  /** While `isHeldUp`, this wait too is for something that takes real time. */
  until: (isDone: () => boolean, isHeldUp?: () => boolean) => Promise<void>;
  advance: (milliseconds: number) => Promise<void>;
  /** Keeps real time and gives the scripted answers while `isNeeded`, until another method is called. */
  keepGoing: (isNeeded: () => boolean) => void;
}

/** While `needsRealTime`, a control or a request waits in real time, so the clock must not run ahead of it. */
export function createDriver(
  clock: SteppedClock,
  person: Person,
  needsRealTime: () => boolean,
  { act = drainPromises, advanceTimers }: TestAgentOptions,
): Driver {
  let last: Promise<void> | undefined;
  let nextTick: ReturnType<typeof setTimeout> | undefined;

  function inTurn(job: () => Promise<void>): Promise<void> {
    clearTimeout(nextTick);
    // At once if possible: a call that a click has just made goes on in the next microtask.
    const done: Promise<void> = (last ? last.then(job, job) : job()).finally(() => {
      if (last === done) last = undefined;
    });
    return (last = done);
  }

  // React holds transitions until `act` is left, so one scope around a whole call would hang it.
  async function step(work: () => unknown): Promise<void> {
    await act(async () => {
      await work();
    });
  }

  /** An answer comes first, then a timer that is due, and only then does time pass. */
  function nextMove(end: number, isHeldUp?: () => boolean): (() => unknown) | undefined {
    const answer = person.nextMove();
    if (answer) return answer;
    const now = clock.now();
    if (clock.nextDue() <= now) return clock.fireNext;
    if (now === end) return undefined;
    const due = Math.min(clock.nextDue(), end);
    if (isHeldUp?.() || needsRealTime()) return () => keepPace(Math.min(due, now + REAL_SLICE));
    if (due === Infinity) throw new Error("The call is waiting, but no deadline is set.");
    const time = advanceTimers ? Math.min(due, now + FAKE_TIMER_SLICE) : due;
    return () => {
      clock.moveTo(time);
      return advanceTimers?.(time - now);
    };
  }

  async function keepPace(time: number): Promise<void> {
    const slice = time - clock.now();
    const passed = new Promise((resolve) => setTimeout(resolve, slice));
    clock.moveTo(time);
    await advanceTimers?.(slice);
    await passed;
  }

  async function drive(
    isDone: () => boolean,
    end: number,
    isHeldUp?: () => boolean,
  ): Promise<void> {
    await step(() => {});
    let standstill = 0;
    while (!isDone()) {
      const before = clock.now();
      const move = nextMove(end, isHeldUp);
      if (!move) return;
      await step(move);
      standstill = clock.now() === before ? standstill + 1 : 0;
      if (standstill > MAX_STEPS_AT_ONE_TIME) {
        throw new Error("Time cannot pass: something keeps setting a timer of 0 ms.");
      }
    }
  }

  // Not in `act`, since the test may be inside one, or in a query that waits for the page.
  function keepGoing(isNeeded: () => boolean): void {
    clearTimeout(nextTick);
    if (last) return;
    nextTick = setTimeout(() => {
      if (!isNeeded()) return;
      keepGoing(isNeeded);
      if (person.hasAnswer()) person.nextMove()?.();
      clock.moveTo(Math.min(clock.nextDue(), clock.now() + REAL_SLICE));
      if (clock.nextDue() <= clock.now()) clock.fireNext();
    }, REAL_SLICE);
  }

  return {
    keepGoing,
    step: (work) => inTurn(() => step(work)),
    until: (isDone, isHeldUp) => inTurn(() => drive(isDone, Infinity, isHeldUp)),
    advance: (milliseconds) => inTurn(() => drive(() => false, clock.now() + milliseconds)),
  };
}

/**
 * Waits out every promise callback, as React's `act` does, which takes a new task. Runners fake the
 * timers, and Jest's jsdom has no `MessageChannel`, but a compilation ends in a task everywhere.
 */
async function drainPromises(step: () => Promise<void>): Promise<void> {
  await step();
  await WebAssembly.compile(EMPTY_MODULE);
}
