// What every kind of scenario needs: its steps, the passing of time, and a clean end.
import { format } from "node:util";
import { allMicrotasks, Crash, microtasks, passTime, runTask, settle } from "./browser.ts";

// Far more timers than the longest scenario can set, polls included.
const MAX_TIMERS = 2_000;
// The watch for a change that is taken back reads a still page at every tenth poll, and then once
// more. After that it can learn nothing, so the rest of its time passes at once.
const IDLE_POLLS = 12;
const WATCH_MS = 10_000;
// Longer than React holds back the content of a Suspense boundary.
const SUSPENSE_DELAY_MS = 1_000;

// A listener may call, answer or stop on the executor's own stack. Time and the page move only
// between stacks.
const FROM_A_LISTENER = [
  "call",
  "repeat",
  "reuseId",
  "stop",
  "approve",
  "decline",
  "dispose",
  "undo",
  "twin",
];

/** Does `work` at once, after some microtasks, or when a `release` lets it. */
export function paced(app, pace, work) {
  if (pace === "sync") return work();
  const gate = pace === "held" ? new Promise((open) => app.held.push(open)) : microtasks(pace);
  return gate.then(work);
}

/** Reports each state that a call enters: "diff", and then a child such as "diff.fetching". */
function followStates(executor, onEnter) {
  const latest = new Map();
  return executor.subscribe(({ call }) => {
    if (!call || call.late) return;
    const { actor, timeline } = call;
    if (!latest.has(actor)) {
      latest.set(actor, undefined);
      actor.subscribe(({ value }) => {
        const [[parent, child]] = Object.entries(value);
        const state =
          typeof value === "object" && typeof child === "string" && `${parent}.${child}`;
        const isNew = state !== latest.get(actor);
        latest.set(actor, state);
        if (state && isNew) onEnter(state);
      });
    }
    onEnter(timeline.at(-1).state);
  });
}

async function pass(gap) {
  if (gap === "settle") return settle();
  if (typeof gap === "number") return microtasks(gap);
  await allMicrotasks();
  if (gap === "task") runTask();
}

function passToNextTimer(clock) {
  clock.increment(Math.min(...clock.timers.values()) - clock.now());
}

/** Only time passes: whatever hangs must be ended by a deadline. */
export async function finishCalls({ clock }, deliveries) {
  await settle();
  for (let i = 0; i < MAX_TIMERS && clock.timers.size > 0; i++) {
    if (deliveries.every(({ receipt }) => receipt)) break;
    passToNextTimer(clock);
    await settle();
  }
}

export async function playSteps(app, moves, { steps, first }) {
  const make = (move) => void moves[move.kind](move);
  let armed = [];
  const unsubscribe = followStates(app.executor, (state) => {
    const due = armed.filter((step) => step.on === state && step.skip-- === 0);
    armed = armed.filter((step) => !due.includes(step));
    for (const { move, lag } of due) {
      if (lag === 0 && FROM_A_LISTENER.includes(move.kind)) make(move);
      else void microtasks(lag).then(() => make(move));
    }
  });

  // Every scenario has a call, and two steps may prepare for it.
  for (const step of steps.toSpliced(2, 0, { move: first })) {
    if (step.on) armed.push({ ...step });
    else make(step.move);
    if (step.gap) await pass(step.gap);
  }
  await app.finishCalls();
  unsubscribe();
}

/**
 * Lets everything that was held answer. A late run may hold something of its own, and a late answer
 * is checked for a while.
 */
export async function releaseAll({ requests, clock, held }) {
  for (const request of requests) request.approve();
  await settle();
  for (let i = 0, idle = 0; i < MAX_TIMERS && held.length + clock.timers.size > 0; i++) {
    idle = held.length === 0 && clock.timers.size === 1 ? idle + 1 : 0;
    if (idle > IDLE_POLLS) clock.increment(WATCH_MS);
    else if (held.length === 0) passToNextTimer(clock);
    for (const open of held.splice(0)) open();
    await settle();
  }
}

/** Runs `work`, during which a warning from React is a fault, and then closes the app. */
export async function onStage(app, work) {
  const { error } = console;
  console.error = (first, ...rest) => {
    // React 18 logs each crash.
    if (first instanceof Crash || String(first).startsWith("The above error occurred")) return;
    app.referee.insist(false, "React warned:", format(first, ...rest));
  };
  try {
    return await work();
  } finally {
    // React outlives the scenario, and must bring no pending work into the next.
    app.page.close();
    passTime(SUSPENSE_DELAY_MS);
    await settle();
    console.error = error;
    // Nothing above reaches the event loop, which the test runner needs for its messages.
    await new Promise((resolve) => setImmediate(resolve));
  }
}
