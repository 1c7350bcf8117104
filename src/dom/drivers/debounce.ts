import { CONTROL_TIMEOUTS, ownTimers, wrap } from "../../core/host.js";
import type { Hand } from "../primitives/hand.js";

// An app may hear of an edit only after a debounce. With no `value` prop to follow, the timer that
// the edit started is the only sign of that, and no browser API reports a timer.

/** Makes an edit. Returns its result, and the longest delay that the page asked for meanwhile. */
export async function timed<Result>(edit: () => Promise<Result>): Promise<[Result, number]> {
  let longest = 0;
  // RxJS debounces with an interval.
  const unwrap = ["setTimeout", "setInterval"].map((name) =>
    wrap(globalThis, name, (proceed, [work, given]) => {
      const delay = ownTimers.has(work as object) ? 0 : Number(given);
      if (delay > longest && delay <= CONTROL_TIMEOUTS.debounce) longest = delay;
      return proceed();
    }),
  );
  try {
    const result = await edit();
    return [result, longest];
  } finally {
    for (const undo of unwrap) undo();
  }
}

/** Waits until the timers of an edit have run, or until the app is seen to have its value. */
export async function awaitDebounce(
  hand: Hand,
  delay: number,
  isTaken: () => boolean = () => false,
): Promise<void> {
  if (delay === 0 || (await hand.sees(isTaken, delay))) return;
  await hand.rests();
  await hand.sees(() => true);
}
