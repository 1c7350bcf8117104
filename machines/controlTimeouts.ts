import type { Timeouts } from "./timeouts.js";

/**
 * How long an element tool or a form tool waits for the page, in milliseconds. All are
 * inside a call's `run` state, whose deadline bounds their sum.
 */
export const CONTROL_TIMEOUTS = {
  /** For React's commit, which can hang behind an unrelated transition. */
  commit: 250,
  /** For a control to show a change, as it does late when its state is set from a timer. */
  change: 300,
  /** For the app to take text that a component reports late, as a debounced input does. */
  handOver: 1_200,
  /** The longest timer that is taken for a debounce. Longer ones expire a cache or a session. */
  debounce: 5_000,
  /** For an input to correct or drop its text after a blur. */
  correction: 50,
  /** For the options of a list, unless it says that it is still loading. */
  options: 2_000,
  /** For a virtual list to render its rows after a scroll. */
  rows: 50,
  /** For a popup to close when its control is left. */
  dismissal: 100,
  /** For a closed popup to fade out. */
  exitAnimation: 1_000,
  /** For a closed popup to give the focus back to its control. */
  focusReturn: 50,
  /** For a form library, which validates asynchronously and renders one message after another. */
  validation: 40,
  /** For a form to enable its button, while it shows that it is still checking a field. */
  slowValidation: 10_000,
  /** For the timers that are due. Browsers delay a timer that keeps repeating by 4 ms. */
  dueTimers: 5,
} as const;

/** A change of an input's `value` is not a mutation, so controls are also polled. */
export const CONTROL_POLL_INTERVAL = 10;

/** How long a field may take to appear, to be enabled or to get its options. */
export function fieldTimeout({ expect, run }: Timeouts): number {
  return Math.min(expect, run / 2);
}

/** How long a form's fields may wait for their debounces one by one. The rest wait together. */
export function debouncesTimeout({ run }: Timeouts): number {
  return run / 3;
}

/** How long a form may show nothing before it enables its button, or answers a submission. */
export function silenceTimeout(timeouts: Timeouts): number {
  return fieldTimeout(timeouts) / 2;
}
