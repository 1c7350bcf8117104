import { createRequire } from "node:module";
import { builtinEnvironments } from "vitest/runtime";

/** What the app throws on purpose. React 18 throws it again when no boundary catches it. */
export class Crash extends Error {}

const require = createRequire(import.meta.url);
const tasks = [];
const timers = new Set();
let now = 0;

export function ignoringCrash(work) {
  try {
    work();
  } catch (thrown) {
    if (!(thrown instanceof Crash)) throw thrown;
  }
}

/**
 * React DOM and its scheduler keep the timing functions that they find as they load. With these,
 * a scenario decides when React works, and no Suspense delay takes real time.
 */
function loadReactDom() {
  if (require.resolve("react-dom") in require.cache) {
    throw new Error("React DOM is already loaded with real timers. Load this file first.");
  }
  const { queueMicrotask } = globalThis;
  const simulated = {
    performance: { now: () => now },
    queueMicrotask: (callback) => queueMicrotask(() => ignoringCrash(callback)),
    setImmediate: (task) => tasks.push(task),
    setTimeout(task, ms = 0) {
      const timer = { task, due: now + ms };
      timers.add(timer);
      return timer;
    },
    clearTimeout: (timer) => timers.delete(timer),
  };
  const real = Object.fromEntries(Object.keys(simulated).map((name) => [name, globalThis[name]]));
  Object.assign(globalThis, simulated);
  try {
    createRequire(require.resolve("react-dom"))("scheduler");
    // Only the scheduler needs the time. React DOM 19 would use it to renew its allowance of stack
    // traces for new elements, which cost a quarter of each run.
    globalThis.performance = { now: () => 0 };
    return { ...require("react-dom"), ...require("react-dom/client") };
  } finally {
    Object.assign(globalThis, real);
  }
}

// Set up here, because in a file that asks for jsdom, the setup file would load React DOM first.
await builtinEnvironments.jsdom.setup(globalThis, {});
window.addEventListener("error", (event) => event.error instanceof Crash && event.preventDefault());

export const { createRoot, flushSync } = loadReactDom();

export async function microtasks(count) {
  for (let i = 0; i < count; i++) await Promise.resolve();
}

/** Node runs a tick that a microtask asked for only after the last microtask. */
export async function allMicrotasks() {
  await Promise.resolve();
  await new Promise((resolve) => process.nextTick(resolve));
}

/** Gives React one turn of the event loop. */
export function runTask() {
  if (tasks.length > 0) ignoringCrash(tasks.shift());
}

/** Runs all that can run while no time passes. */
export async function settle() {
  await allMicrotasks();
  for (let count = 0; tasks.length > 0; count++) {
    // This loop never yields, so the test's own time-out could not end it.
    if (count > 20_000) throw new Error("React goes on scheduling work, and never comes to rest.");
    runTask();
    await allMicrotasks();
  }
}

/** Moves React's clock. A timer that is due waits for its turn like any other task. */
export function passTime(ms) {
  now += ms;
  for (const timer of timers) {
    if (timer.due > now) continue;
    timer.due = Infinity;
    // Until its turn, it can still be cleared.
    tasks.push(() => timers.delete(timer) && timer.task());
  }
}
