// Which of the page's requests are a call's own, and the wait for them.
import { LOST } from "../../../machines/refusal.js";
import {
  MAX_TRIES,
  type Answers,
  type RequestsEffect,
  requestsMachine,
} from "../../../machines/requests.js";
import type { Rejection } from "../actions/codedError.js";
import { admitAnswers } from "../call/admit.js";
import type { Call, ValidCall } from "../call/call.js";
import { type CleanUp, createChart, type Effects } from "../chart.js";
import type { Runtime } from "../runtime.js";
import { secretsOf } from "../secrets/learnSecrets.js";
import { currentGesture } from "./gestures.js";
import {
  answersOf,
  withoutChecks,
  hasFailed,
  isPending,
  isCheck,
  isSameTarget,
  isSideTraffic,
  replaces,
  type Requests,
} from "./judgeRequests.js";
import { hasLostChange, shownBeforeAnswer, showsChange } from "./reverted.js";
import { type Sent, watchTraffic } from "./traffic.js";

export type Filter = Pick<Runtime, "requests" | "report">;

/** The calls that listen. They are the page's, and so shared by its executors. */
const listening = new Set<Requests>();
/** A second try makes good one request, though several calls may wait for one like it. */
const taken = new WeakSet<Sent>();

/** Whether a call is at work on the page, so that what happens there now is its doing. */
export function isAnyCallActing(): boolean {
  return [...listening].some(({ isOpen }) => isOpen);
}

export function watchRequests(call: ValidCall, runtime: Runtime): CleanUp | void {
  // On a server, other people's requests share the one `fetch`.
  if (!runtime.requests || !globalThis.document) return;
  if (!call.facts().isWrite || declaresOutcome(call)) return;
  // What a page sends as it loads, such as a GraphQL query, does not decide whether it is open.
  if (call.actionId === "open_page") return;
  // A call may itself start inside a click.
  const cause = currentGesture();

  const stopWatching = watchTraffic((sent) => {
    if ((currentGesture() ?? cause) !== cause || isSideTraffic(sent)) return;
    const isOwn = sent.isRead
      ? takeRead(requests, sent)
      : isWanted(sent, runtime) && take(call, requests, sent);
    if (!isOwn) return;
    sent.onEnd.push(() => {
      if (!sent.isRead) requests.shown ??= shownBeforeAnswer(call, runtime);
      call.held.submission?.noteAnswer();
      requests.onChange?.();
    });
    requests.onChange?.();
    if (requests.isOpen && !sent.isRead) call.send({ type: "request.sent" });
  });
  const requests: Requests = {
    list: [],
    row: call.held.found.row,
    isOpen: true,
    stop() {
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
  const isAnswered = requests.onChange && !withoutChecks(requests).some(isPending);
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
    return isOwn;
  }
  const isClaimed = isOpen
    ? taken.has(sent) && !earlier.sent.isAborted()
    : taken.has(sent) || [...listening].some((other) => isSurer(other, row, earlier.sent, sent));
  if (isClaimed) return false;
  taken.add(sent);
  list[index] = { sent, tries: earlier.tries + 1, earlier };
  return true;
}

/** Another call's request looks just like a second try, so it goes to the call that is surest to send it. */
function isSurer(other: Requests, row: Requests["row"], failed: Sent, sent: Sent): boolean {
  const alike = other.list.filter((it) => isSameTarget(sent, it.sent));
  if (failed.status === 401)
    return other.isOpen && row !== undefined && other.row === row && alike.length === 0;
  return !failed.isAborted() && (other.isOpen || alike.some((it) => it.sent.status === 401));
}

/** Whether the app goes on with the call's work, although the page has settled. */
function isNextStep({ held: { submission } }: Call, requests: Requests, sent: Sent): boolean {
  const earlier = withoutChecks(requests).map((it) => it.sent);
  const haveEnded = earlier.every(({ status }) => status !== undefined);
  // A form that has only checked its values has yet to save them.
  if (earlier.every((it) => isCheck(it, requests))) return haveEnded || !isAnyCallActing();
  // Otherwise that can be told only of a call that waits alone.
  if (listening.size > 1 || !haveEnded || earlier.some(hasFailed)) return false;
  const isNew = !requests.isShowing && !earlier.some((it) => isSameTarget(sent, it));
  return isNew || Boolean(submission?.isAtWork());
}

export function closeRequests({ held: { requests } }: Call): void {
  if (!requests) return;
  requests.isOpen = false;
  if (!requests.onChange) requests.stop();
}

/** What has come of the requests so far. */
export function answersSoFar({
  held: { requests, args },
}: ValidCall): ReturnType<typeof answersOf> {
  const ids = Object.entries(requests?.list.length ? args.output : {}).flatMap(([name, value]) =>
    /^(record|id)$|(_i|I)d$/.test(name) && typeof value !== "object" ? String(value as string) : [],
  );
  return answersOf(requests ? withoutChecks(requests) : [], ids);
}

/**
 * Called once the run has returned. The requests that have ended by then were waited for by the app's
 * own `run`, which has dealt with their answers. An element's run waits for none.
 */
export function announceRequests(call: ValidCall): void {
  const { requests, found } = call.held;
  if (!requests?.list.length) return;
  if (found.owner.declared.run)
    requests.list = requests.list.map((it) => ({ ...it, isAwaited: !isPending(it) }));
  if (requests.list.some(({ isAwaited, sent }) => !isAwaited || hasFailed(sent)))
    call.send({ type: "request.sent" });
}

/** Whether the app has gone to another page as its answer to a save, as a server action's redirect does. */
export function hasLeftAfterSave(call: ValidCall): boolean {
  const { requests, found, isRedirected } = call.held;
  const { isAccepted, isPending: isWaiting, refusal } = answersSoFar(call);
  const hasLeft =
    found.owner.presence === "unmounted" || requests?.list.some(({ sent }) => sent.status === 303);
  return Boolean(isRedirected || (hasLeft && isAccepted && !isWaiting && !refusal));
}

/** Whether `run` has caught the failure of its only write, and has nothing to show for the call. */
function hasGivenUp(call: ValidCall, runtime: Runtime, { isAccepted }: Answers): boolean {
  const { requests, result } = call.held;
  const isMet =
    call.facts().expect !== undefined && !call.actor.getSnapshot().matches("awaitExpect");
  const wasCaught = requests?.list.some(({ isAwaited }) => isAwaited) && result === undefined;
  return Boolean(wasCaught) && !isAccepted && !isMet && !showsChange(call, runtime);
}

export function awaitRequests(
  call: ValidCall,
  runtime: Runtime,
): Promise<Answers & { rejection: Rejection | undefined }> {
  const requests = call.held.requests as Requests;
  const { submission } = call.held;
  let rejection: Rejection | undefined;

  function readRequests(): void {
    const { isPending: isWaiting, ...answers } = answersSoFar(call);
    if (isWaiting && !answers.refusal) {
      requests.reload = undefined;
      return chart.send({ type: "request.pending" });
    }
    const sent = requests.reload;
    chart.send({
      type: "request.ended",
      ...admitAnswers(answers, secretsOf(call, runtime)),
      reload: sent && (isPending({ sent }) ? "pending" : "done"),
    });
  }

  const effects: Effects<RequestsEffect> = {
    readRequests,
    awaitForm() {
      const isSave = withoutChecks(requests).some(({ sent }) => !isCheck(sent, requests));
      const { refusal, isAccepted } = answersSoFar(call);
      const reply = refusal ? "refused" : isSave && isAccepted ? "saved" : "checked";
      rejection = undefined;
      requests.isShowing = true;
      const stop = submission?.awaitAnswer(reply, (found) => {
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
    input: { timeouts: call.facts().timeouts, hasForm: submission !== undefined },
    parent: call.actor,
  });
  requests.onChange = readRequests;
  return new Promise((resolve) =>
    chart.start([], {
      onEnd({ context }) {
        requests.onChange = undefined;
        if (!requests.isOpen) requests.stop();
        const answers = { ...context, rejection };
        const { refusal, aside } = answers;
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
