// Whose doing something is: the person's, a call's, the audit log's, or that of a timer or an answer of the page's own.
import { followsPress, isTraceKept } from "../../../machines/requests.js";
import { soon } from "../attempt.js";
import type { CleanUp } from "../chart.js";
import { OWN_UI } from "../ports.js";

/** One task of the browser, with the promises that it has started. */
export interface Turn {
  by: "person" | "call" | "log" | undefined;
  readonly from: number;
  to: number;
}

/** `isOperation` is for more than typing or a click on nothing. */
type Listener = (isOperation: boolean) => void;

/** Clients such as axios pass a request through a chain of promises before they send it. None is longer. */
export const CLIENT_HOPS = 100;

// The browser's Back button sends the page nothing but `popstate`.
const PRESSES = ["click", "keydown", "pointerdown", "pointerup", "drop", "popstate"];
/** The browser sends these after a press, and trusts them even if an element tool has caused them. */
const SEQUELS = ["input", "change", "submit"];
const OPERATIONS = ["change", "submit", "drop", "popstate"];
const CONTROL = "a, button, input, label, select, summary, [role]";

const listeners = new Set<Listener>();
/** The calls that are at work on the page, which its executors share. */
const acting = new Set<object>();
const turns: Turn[] = [];
/** What waits for a turn of its own. */
const logs: (() => void)[] = [];
let hopsLeft = 0;
let press: Event | undefined;
let handled: Event | undefined;

/** Reports each use of the app that is not a call's. Turns are followed only while somebody listens. */
export function watchPerson(listener: Listener): CleanUp {
  const types = [...PRESSES, ...SEQUELS];
  if (listeners.size === 0)
    for (const type of types) globalThis.addEventListener?.(type, hear, true);
  listeners.add(listener);
  return () => {
    if (!listeners.delete(listener) || listeners.size > 0) return;
    for (const type of types) globalThis.removeEventListener?.(type, hear, true);
    press = handled = undefined;
  };
}

/** A call is at work from now on, also if it starts inside the person's click. */
export function startActing(call: object): CleanUp {
  acting.add(call);
  press = undefined;
  begin("call");
  return () => void acting.delete(call);
}

export function isAnyCallActing(): boolean {
  return acting.size > 0;
}

export function currentTurn(): Turn {
  const last = turns.at(-1);
  // After a real click, promises run between the listeners, so ours have ended before the app's begin.
  const isLive = hopsLeft > 0 || (last?.by === "person" && handled?.eventPhase);
  return isLive ? (last as Turn) : begin(undefined);
}

/** What has happened in this task is a call's doing, unless it is the person's. */
export function claimTurn(): void {
  if (currentTurn().by === "log") begin("call");
  currentTurn().by ??= "call";
}

/**
 * Gives `work` a turn of its own, after the promises of this one. The next call may be at work by
 * now, and what an audit log sends must not be taken for its save.
 */
export function inLogsTurn(work: () => void): void {
  logs.push(work);
  currentTurn();
  prolong();
}

export function turnAt(time: number): Turn | undefined {
  const turn = turns.findLast(({ from }) => from <= time);
  return turn && (turn.by === "person" ? followsPress(time - turn.to) : time <= turn.to)
    ? turn
    : undefined;
}

function begin(by: Turn["by"]): Turn {
  const turn = { by, from: performance.now(), to: Infinity };
  while (turns[0] && !isTraceKept(turn.from - turns[0].from)) turns.shift();
  turns.push(turn);
  prolong();
  return turn;
}

function prolong(): void {
  if (hopsLeft === 0) soon(hop);
  hopsLeft = CLIENT_HOPS;
}

/** A timer could not mark the end of the task, since another timer may be due before it. */
function hop(): void {
  if (--hopsLeft > 0) return soon(hop);
  (turns.at(-1) as Turn).to = performance.now();
  if (logs.length > 0) begin("log");
  for (const work of logs.splice(0)) work();
}

function hear(event: Event): void {
  const { type, key, isTrusted, target, timeStamp } = event as KeyboardEvent;
  if (isTrusted && PRESSES.includes(type)) press = event;
  const isRecent = isTrusted && press && followsPress(timeStamp - press.timeStamp);
  if (
    press === event ||
    (isRecent && (target as Partial<Node>).contains?.(press?.target as Node))
  ) {
    handled = event;
    begin("person");
  } else if (isAnyCallActing()) return claimTurn();

  // With no call at work, any event is the person's. A test stands in for them with untrusted ones.
  const isInside = (selector: string): boolean =>
    event.composedPath().some((it) => (it as Partial<Element>).matches?.(selector));
  if (type === "pointerdown" || isInside(`[${OWN_UI}]`)) return;
  const isOperation =
    key === "Enter" || OPERATIONS.includes(type) || (type === "click" && isInside(CONTROL));
  for (const listener of listeners) listener(isOperation);
}
