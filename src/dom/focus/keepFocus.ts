// Reports the page's events to `machines/focus.ts`, and gives the person's field the focus back.
import {
  type Chart,
  createChart,
  type Effects,
  type FocusEffect,
  focusMachine,
  type Host,
  soon,
} from "../../core/host.js";
import type { Clock } from "../../core/index.js";
import { listen } from "../listen.js";
import { isOwnUi } from "../ownUi.js";
import { isWithin, targetOf } from "../tree.js";
import { hiddenBy } from "../visibility.js";
import { saveCaret } from "./caret.js";
import { sendFocusEvents } from "./focusEvents.js";
import { giveBack } from "./giveBack.js";
import { answers, canWait, isAppsToMoveFrom, isByScript, markEvent } from "./moves.js";
import { realFocus } from "./realFocus.js";
import { forwardKey, isShutOut } from "./standIn.js";
import { noteAgentFocus, typingField } from "./typing.js";

type Guard = Chart<typeof focusMachine, FocusEffect, []>;
type Regions = Exclude<
  ReturnType<Guard["actor"]["getSnapshot"]>["value"]["guard"],
  string
>["guarding"];

const MOVES = ["blur", "focusout", "focusin"];
const EVENTS = ["pointerdown", "keydown", "keyup", "beforeinput", "input", "submit", ...MOVES];
const DIALOGS = 'dialog[open], [role="dialog"], [role="alertdialog"]';

/** For each provider, the calls that have begun their run and not ended. */
const providers = new Set<Set<string>>();
/** The executor whose call was the latest to begin or end. The chart keeps its time. */
let latest: Host | undefined;
let chart: Guard | undefined;

let kept: { field: HTMLElement; restoreCaret: () => void; stop: () => void } | undefined;
/** The person's latest event in their field. */
let handled: Event | undefined;
/** The dialogs that were there when the person's latest key, if it was Enter, went down. */
let dialogsAtEnter: Element[] = [];

/** Keeps the person's keys in their field while the executor's calls run. Returns a way to stop. */
export function keepFocusDuringCalls(host: Host): () => void {
  const running = new Set<string>();
  providers.add(running);
  const stop = host.onCall(({ callId, actionId, timeline, receipt }) => {
    // It runs none of the app's handlers.
    if (actionId === "read_page") return;
    if (!receipt && timeline.at(-1)?.state === "run") {
      latest = host;
      running.add(callId);
      begin();
    } else if (receipt && running.delete(callId)) {
      latest = host;
      noteEnd();
      soon(reclaimFocus);
    }
  });
  return () => {
    stop();
    providers.delete(running);
    if (providers.size > 0) return noteEnd();
    send("providers.unmounted");
    latest = undefined;
  };
}

/** An interaction looks after the focus itself, and its events are not the person's. */
export function noteAgentAtWork(isAtWork: boolean): void {
  send(isAtWork ? "agent.began" : "agent.finished");
  if (!isAtWork) soon(reclaimFocus);
}

/** Gives the focus back to the person's field, if it has lost it through no act of theirs. */
export function reclaimFocus(): void {
  if (!isAgentAtWork()) reclaim();
}

function startChart(): Guard {
  const clock: Clock = {
    setTimeout(work, milliseconds) {
      const own = (latest as Host).clock;
      const timer = own.setTimeout(work, milliseconds);
      return () => own.clearTimeout(timer);
    },
    clearTimeout: (clear) => (clear as () => void)(),
  };
  const effects: Effects<FocusEffect> = { listen: guardWindow, stopListening: ["listen"] };
  const started: Guard = createChart(
    focusMachine,
    effects,
    { clock, inspection: undefined, report: (thrown) => latest?.report(thrown) },
    { name: "focus" },
  );
  started.start([]);
  return started;
}

function send(type: Exclude<Parameters<Guard["send"]>[0]["type"], "script.tookFocus">): void {
  chart?.send({ type });
}

/** It is empty while the chart is off. */
function state(): Partial<Regions> {
  const value = chart?.actor.getSnapshot().value.guard;
  return typeof value === "object" ? value.guarding : {};
}

function isAgentAtWork(): boolean {
  return state().agent === "working";
}

function isOwedBlur(): boolean {
  return chart?.actor.getSnapshot().value.field === "displaced";
}

function begin(): void {
  chart ??= startChart();
  send("call.started");
  keep(typingField() ?? kept?.field);
  reclaimFocus();
  handled = undefined;
}

function noteEnd(): void {
  if ([...providers].every(({ size }) => size === 0)) send("calls.ended");
}

function guardWindow(): () => void {
  const stop = listenTo(window);
  return () => {
    stop();
    dialogsAtEnter = [];
    handled = undefined;
    keep(undefined);
  };
}

function listenTo(target: EventTarget): () => void {
  const stops = [listen([target], MOVES, markEvent), listen([target], EVENTS, onEvent)];
  return () => stops.forEach((stop) => stop());
}

function keep(field: HTMLElement | undefined): void {
  const before = kept;
  if (field === before?.field) return noteCaret();
  before?.stop();
  const root = field?.getRootNode();
  kept = field && {
    field,
    restoreCaret: saveCaret(field),
    // A move within a shadow root or a frame sends no event to our window.
    stop: root && root !== document ? listenTo(root) : () => {},
  };
  if (!before || !isOwedBlur()) return;
  send("field.changed");
  if (realFocus() !== before.field) sendFocusEvents(before.field, "blur", undefined);
}

function noteCaret(): void {
  if (kept && realFocus() === kept.field) kept.restoreCaret = saveCaret(kept.field);
}

function reclaim(): void {
  if (!kept) return;
  const { field, restoreCaret } = kept;
  const holder = realFocus();
  if (holder === field && !isOwedBlur() && !isShutOut(field)) return;
  // Our prompt decides for itself when it may take the focus.
  if (holder && holder !== field && isOwnUi(holder)) return keep(typingField());
  const isUsable = field.isConnected && !field.matches(":disabled") && !hiddenBy(field);
  if (isUsable && giveBack(field, restoreCaret)) send("field.restored");
  // A panel of ours is hidden for a moment when the dialog that it had joined closes.
  else if (!isOwnUi(field)) keep(undefined);
}

function reclaimUnlessItCanWait(): void {
  const holder = realFocus();
  if (kept && holder && canWait(kept.field, holder)) noteAgentFocus(holder);
  else reclaimFocus();
}

function letGo(): void {
  send("person.moved");
  keep(undefined);
}

function onEvent(event: Event): void {
  const { type, isTrusted } = event;
  const isAgents = isAgentAtWork();
  // A test's simulated click counts as the person's, but focus events that we sent move nothing.
  if (!isTrusted && (isAgents || MOVES.includes(type))) return;
  const target = targetOf(event);
  const isInField = kept !== undefined && isWithin(target, kept.field);

  if (type === "focusin") onFocus();
  else if (type === "blur" || type === "focusout") {
    if (target === kept?.field && !isAgents) onBlur(event as FocusEvent, kept.field);
  } else if (type === "pointerdown") {
    if (!isInField) letGo();
  } else if (type === "keydown") onKey(event as KeyboardEvent);
  else if (type === "submit") {
    if (!kept || !isWithin(kept.field, target)) return;
    handled = event;
    if (!isAgents && isAppsToMoveFrom(kept.field)) send("person.finished");
  } else if (type === "beforeinput" && !isAgents) keep(realFocus());
  else if (isInField) {
    handled = event;
    if (type === "input") send("person.typed");
    noteCaret();
  }
}

function onKey(event: KeyboardEvent): void {
  const { code, key } = event;
  const isTab = code === "Tab" || key === "Tab";
  const holder = realFocus();
  dialogsAtEnter = key === "Enter" ? [...document.querySelectorAll(DIALOGS)] : [];
  if (isTab || (key === "Enter" && !event.isComposing))
    send(isAppsToMoveFrom(kept?.field ?? holder) ? "person.finished" : "person.typed");
  if (isTab || key === "F6") return letGo();
  if (!kept) keep(typingField());
  else if (event.isTrusted) {
    const { field } = kept;
    const isShut = holder === field && targetOf(event) === field && isShutOut(field);
    const isText = key.length === 1 || key === "Process" || key === "Dead";
    if (!isText && canWait(field, holder)) return keep(holder);
    // The browser sends a key's text to whatever has the focus after the `keydown`.
    reclaim();
    if (kept?.field === field && (holder !== field || isShut)) forwardKey(event, field);
  }
  handled = event;
}

function onBlur(event: FocusEvent, field: HTMLElement): void {
  const taker = event.relatedTarget as HTMLElement | null;
  if (!isByScript()) {
    // The focus stays in the field when the window loses it.
    if (realFocus() !== field && (taker || !(isShutOut(field) || hiddenBy(field)))) letGo();
    return;
  }
  chart?.send({
    type: "script.tookFocus",
    answersKey: answers(handled, field, taker),
    isIntoEarlierDialog: dialogsAtEnter.some(
      (it) => taker && isWithin(taker, it) && !isWithin(field, it),
    ),
  });
  if (state().move === "granted") letGo();
  else if (!(taker && isOwnUi(taker))) {
    event.stopImmediatePropagation();
    send("field.displaced");
    soon(reclaimUnlessItCanWait);
  }
}

function onFocus(): void {
  const holder = realFocus();
  if (!holder || holder === kept?.field || (isAgentAtWork() && isByScript())) return;
  if (!isByScript() || isOwnUi(holder)) keep(typingField());
  else if (kept) soon(reclaimUnlessItCanWait);
  // Without this, the next call would take a field that this call focused for the person's.
  else if (state().person === "staying") noteAgentFocus(holder);
}
