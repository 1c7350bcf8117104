// Which of the page's requests are a call's own, and the wait for them.
import { LOST } from "../../../machines/refusal.js";
import {
  followsAnswer,
  MAX_TRIES,
  type Answers,
  type RequestsEffect,
  type RequestsEvent,
  requestsMachine,
} from "../../../machines/requests.js";
import type { Rejection } from "../actions/codedError.js";
import { admitAnswers } from "../call/admit.js";
import type { Call, ValidCall } from "../call/call.js";
import { type CleanUp, createChart, type Effects } from "../chart.js";
import { sameJson } from "../json/compare.js";
import type { Runtime } from "../runtime.js";
import { secretsOf } from "../secrets/learnSecrets.js";
import { claimTurn, currentTurn, isAnyCallActing, startActing } from "./gestures.js";
import {
  answersOf,
  hasFailed,
  isPending,
  isPlainSave,
  isCheck,
  isSameTarget,
  isSideTraffic,
  pollsOf,
  replaces,
  type Requests,
  savesOf,
} from "./judgeRequests.js";
import { redirectOf } from "./newPage.js";
import { hasLostChange, noteAnswer, showsChange } from "./reverted.js";
import { type Sent, watchTraffic } from "./traffic.js";
import { unseenRefusals } from "./unseen.js";

export type Filter = Pick<Runtime, "requests" | "report">;

/** The calls that listen. They are the page's, and so shared by its executors. */
const listening = new Set<Requests>();
/** A second try makes good one request, though several calls may wait for one like it. */
const taken = new WeakSet<Sent>();

export function watchRequests(call: ValidCall, runtime: Runtime): CleanUp | void {
  // On a server, other people's requests share the one `fetch`.
  if (!runtime.requests || !globalThis.document) return;
  if (!call.facts().isWrite || declaresOutcome(call)) return;
  // What a page sends as it loads, such as a GraphQL query, does not decide whether it is open.
  if (call.actionId === "open_page") return;

  const stopWatching = watchTraffic((sent) => {
    if (sent.turn?.by === "person" || isSideTraffic(sent)) return;
    if (sent.isRead && sent.turn?.by === "call")
      sent.onChange.push(() => (requests.heardAt = performance.now()));
    const isOwn = sent.isRead
      ? takeRead(requests, sent)
      : requests.isWanted(sent) && take(call, requests, sent);
    // Any other request may show that one of the call's was a poll, or was none.
    if (!isOwn) return isAnyCallActing() ? undefined : requests.onChange?.(false);
    const isNews = (): boolean => !pollsOf(requests).some((it) => it.sent === sent);
    sent.onChange.push(() => {
      if (sent.status !== undefined && isNews()) {
        if (!sent.isRead) noteAnswer(call, runtime, hasFailed(sent));
        call.held.submission?.noteAnswer();
      }
      requests.onChange?.(isNews());
    });
    requests.onChange?.(isNews());
    if (requests.isOpen && !sent.isRead) call.send({ type: "request.sent" });
  });
  const stopActing = startActing(call);
  const requests: Requests = {
    list: [],
    row: call.held.found.row,
    ids: () => idsOf(call),
    from: performance.now(),
    isWanted: (sent) => isWanted(sent, runtime),
    isOpen: true,
    close() {
      requests.isOpen = false;
      requests.to ??= performance.now();
      stopActing();
    },
    stop() {
      requests.close();
      listening.delete(requests);
      stopWatching();
    },
  };
  listening.add((call.held.requests = requests));
  return requests.stop;
}

/** Tells `open_page` of the requests with which a page loads, reads included. */
export function watchLoads(page: Filter, listener: (sent: Sent) => void): CleanUp | void {
  if (!page.requests) return;
  return watchTraffic((sent) => !isSideTraffic(sent) && isWanted(sent, page) && listener(sent));
}

function declaresOutcome({ held, parent }: Call): boolean {
  return Boolean(held.found?.owner.declared.outcome ?? (parent && declaresOutcome(parent)));
}

function isWanted({ method, url }: Sent, { requests, report }: Filter): boolean {
  try {
    return Boolean(requests && requests({ method, url: url.href }));
  } catch (thrown) {
    report(thrown);
    return true;
  }
}

/** Only the first is waited for, so that a poll cannot keep the call waiting. It decides nothing. */
function takeRead(requests: Requests, sent: Sent): boolean {
  const isAnswered = requests.onChange && !savesOf(requests).some(isPending);
  return Boolean(isAnswered) && (requests.reload ??= sent) === sent;
}

/** Adds the request to the call's list, if it belongs there. */
function take(call: Call, requests: Requests, sent: Sent): boolean {
  const { list, isOpen, row } = requests;
  const index = list.findIndex((it) => it.tries < MAX_TRIES && replaces(sent, it.sent));
  const earlier = list[index];
  if (!earlier) {
    const isOwn = isOpen || isNextStep(call, requests, sent);
    if (isOwn) list.push({ sent, tries: 1 });
    sent.isSuspect ||= isOwn;
    return isOwn;
  }
  const isClaimed = isOpen
    ? taken.has(sent) && !earlier.sent.signal?.aborted
    : taken.has(sent) || [...listening].some((other) => isSurer(other, row, earlier.sent, sent));
  if (isClaimed) return false;
  taken.add(sent);
  // An app that has not looked at the answer is not trying again, but would have sent this anyway.
  const { isUnheeded } = earlier.sent;
  sent.isSuspect ||= !isUnheeded;
  list[index] = { sent, tries: earlier.tries + (isOpen && isUnheeded ? 0 : 1), earlier };
  return true;
}

/** Another call's request looks just like a second try, so it goes to the call that is surest to send it. */
function isSurer(other: Requests, row: Requests["row"], failed: Sent, sent: Sent): boolean {
  const alike = other.list.filter((it) => isSameTarget(sent, it.sent));
  if (failed.status === 401)
    return other.isOpen && row !== undefined && other.row === row && alike.length === 0;
  return !failed.signal?.aborted && (other.isOpen || alike.some((it) => it.sent.status === 401));
}

/** Whether the app goes on with the call's work, although the page has settled. */
function isNextStep({ held: { submission } }: Call, requests: Requests, sent: Sent): boolean {
  const earlier = savesOf(requests).map((it) => it.sent);
  if (earlier.length === 0) return false;
  const haveEnded = earlier.every(({ status }) => status !== undefined);
  // A form that has only checked its values has yet to save them.
  if (earlier.every((it) => isCheck(it, requests))) return haveEnded || !isAnyCallActing();
  // Otherwise that can be told only of a call that waits alone.
  if (listening.size > 1 || !haveEnded || earlier.some(hasFailed)) return false;
  const isNew = !requests.isShowing && !requests.list.some((it) => isSameTarget(sent, it.sent));
  return isNew || Boolean(submission?.isAtWork());
}

export function closeRequests({ held: { requests } }: Call): void {
  if (!requests) return;
  requests.close();
  if (!requests.onChange) requests.stop();
}

/** What has come of the requests so far. */
export function answersSoFar(call: ValidCall): ReturnType<typeof answersOf> {
  const { requests } = call.held;
  const polls = requests ? pollsOf(requests) : [];
  const seen = requests ? savesOf(requests, polls) : [];
  const isSeenSave = seen.some(({ sent }) => sent.method !== "POST");
  const list = isSeenSave ? seen : [...seen, ...unseenRefusals(call)];
  return answersOf(list, polls, list.length > 0 ? idsOf(call) : []);
}

function idsOf({ held }: ValidCall): string[] {
  return Object.entries(held.args.output).flatMap(([name, value]) =>
    /^(record|id)$|(_i|I)d$/.test(name) && typeof value !== "object" ? String(value as string) : [],
  );
}

/**
 * Called once the run has returned. The requests that have ended by then were waited for by the app's
 * own `run`, which has dealt with their answers. An element's run waits for none.
 */
export function announceRequests(call: ValidCall): void {
  const { requests, found } = call.held;
  if (!requests) return;
  claimTurn();
  requests.returnedAt = performance.now();
  if (found.owner.declared.run)
    requests.list = requests.list.map((it) => ({ ...it, isAwaited: !isPending(it) }));
  const all = [...requests.list, ...unseenRefusals(call)];
  if (all.some(({ isAwaited, sent }) => !isAwaited || hasFailed(sent)))
    call.send({ type: "request.sent" });
}

/** Whether `run` has waited for a request of its own, and so has had to deal with its failure. */
export function hasAwaited(call: ValidCall): boolean {
  const { requests } = call.held;
  const all = requests ? [...savesOf(requests), ...unseenRefusals(call)] : [];
  return all.some(({ isAwaited }) => isAwaited);
}

/** Whether the app has gone to another page as its answer to a save. A server's redirect is judged apart. */
export function hasLeftAfterSave(call: ValidCall): boolean {
  const { isAccepted, isPending: isWaiting, refusal } = answersSoFar(call);
  const hasLeft = call.held.found.owner.presence === "unmounted" && !redirectOf(call);
  return hasLeft && isAccepted && !isWaiting && !refusal;
}

/**
 * Whether a `run` that throws now leaves its save unanswered, as at a time-out of its own. A POST that
 * nothing marks as the save may be analytics. It counts only if the run may have been waiting for it,
 * which it was not if it throws in the task that sent it, or on the answer to a read of its own.
 */
export function hasGivenUpWaiting(call: ValidCall): boolean {
  const { requests, found } = call.held;
  // A control's driver waits for no request.
  if (!requests || !found.owner.declared.run || !answersSoFar(call).isPending) return false;
  const isReply = followsAnswer(performance.now() - (requests.heardAt ?? -Infinity));
  return savesOf(requests)
    .filter(isPending)
    .some(
      ({ sent }) => isPlainSave(sent, requests.ids()) || (sent.turn !== currentTurn() && !isReply),
    );
}

/** Whether `run` has caught the failure of its only write, and has nothing to show for the call. */
function hasGivenUp(call: ValidCall, runtime: Runtime, { isAccepted }: Answers): boolean {
  const isMet =
    call.facts().expect !== undefined && !call.actor.getSnapshot().matches("awaitExpect");
  const wasCaught = hasAwaited(call) && call.held.result === undefined;
  return wasCaught && !isAccepted && !isMet && !showsChange(call, runtime);
}

export function awaitRequests(
  call: ValidCall,
  runtime: Runtime,
): Promise<Answers & { rejection: Rejection | undefined }> {
  const requests = call.held.requests as Requests;
  const { submission } = call.held;
  let rejection: Rejection | undefined;

  let last: RequestsEvent | undefined;

  function readRequests(isNews = true): void {
    const { isPending: isWaiting, refused: _, ...answers } = answersSoFar(call);
    const isOpen = isWaiting && !answers.refusal;
    if (isOpen) requests.reload = undefined;
    const sent = requests.reload;
    const event: RequestsEvent = isOpen
      ? { type: "request.pending" }
      : {
          type: "request.ended",
          ...admitAnswers(answers, secretsOf(call, runtime)),
          reload: sent && (isPending({ sent }) ? "pending" : "done"),
        };
    // A poll must not keep the call waiting.
    if (isNews || !sameJson(event, last)) chart.send((last = event));
  }

  const effects: Effects<RequestsEffect> = {
    readRequests: () => readRequests(),
    awaitForm() {
      const isSave = savesOf(requests).some(({ sent }) => !isCheck(sent, requests));
      const { refusal, isAccepted } = answersSoFar(call);
      const reply = refusal ? "refused" : isSave && isAccepted ? "saved" : "checked";
      rejection = undefined;
      requests.isShowing = true;
      const stop = submission?.awaitAnswer(reply, refusal?.status, (found) => {
        rejection = found;
        chart.send({ type: found ? "form.rejected" : "form.settled" });
      });
      return () => {
        requests.isShowing = false;
        stop?.();
      };
    },
    stopWatching: ["awaitForm"],
    checkPage() {
      if (hasLostChange(call, runtime)) chart.send({ type: "page.tookBack" });
    },
  };
  const chart = createChart(requestsMachine, effects, runtime, {
    name: `${call.actionId} requests (${call.callId})`,
    input: {
      timeouts: call.facts().timeouts,
      hasForm: submission !== undefined && savesOf(requests).length > 0,
    },
    parent: call.actor,
  });
  requests.onChange = readRequests;
  return new Promise((resolve) =>
    chart.start([], {
      onEnd({ context }) {
        requests.onChange = undefined;
        if (!requests.isOpen) requests.stop();
        const { aside } = context;
        // A page that keeps the change does not say that the request was its save.
        const isUnsure = !!context.refusal?.isUnsure && !submission && showsChange(call, runtime);
        const refusal = context.refusal && { ...context.refusal, isUnsure };
        const answers = { ...context, refusal, rejection };
        if (refusal || !aside) return resolve(answers);
        if (hasLostChange(call, runtime) || hasGivenUp(call, runtime, answers))
          return resolve({ ...answers, refusal: aside });
        // A blocker's work is no news, unless nothing else was sent that could be the save.
        if (aside.status !== LOST || !answers.isAccepted)
          call.send({
            type: "warning",
            detail: `The app went on, although ${aside.detail}.`,
          });
        resolve(answers);
      },
    }),
  );
}
