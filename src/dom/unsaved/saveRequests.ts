// What the server has answered to a save that no call follows. Resource Timing shows that without
// wrapping `fetch`, but it gives no method, and WebKit gives no status.
import { isSideTraffic, NEXT_REQUEST_TIMEOUT, observeRequests } from "../../core/host.js";

/** One try to save, on the clock of `performance.now()`. */
export interface Try {
  startedAt: number;
  /** When the app's handlers had run. */
  sentAt?: number;
  /** When a later submit took over. */
  endedAt?: number;
  requests: PerformanceResourceTiming[];
}

/** Adds each request to the try that may have caused it. Returns a way to stop. */
export function watchSaveRequests(tries: Try[], onRequest: () => void): () => void {
  const observer = observeRequests((request) => {
    const cause = tries.findLast(({ startedAt }) => startedAt <= request.startTime);
    const isAside = isSideTraffic({ method: "POST", url: new URL(request.name) });
    if (!cause || isAside || !follows(request, cause)) return;
    cause.requests.push(request);
    onRequest();
  });
  return () => observer?.stop();
}

function follows({ startTime }: PerformanceResourceTiming, cause: Try): boolean {
  const { startedAt, sentAt = startedAt, endedAt = Infinity, requests } = cause;
  const latest = Math.max(sentAt, ...requests.map(({ responseEnd }) => responseEnd));
  return startTime < Math.min(latest + NEXT_REQUEST_TIMEOUT, endedAt);
}

/** Any failure speaks against a save. A success speaks for it only if it cannot be a poll or a reload. */
export function answerTo({ sentAt = Infinity, requests }: Try): "accepted" | "refused" | undefined {
  const accepted = requests.filter(({ responseStatus: it }) => it >= 200 && it < 400);
  const isRepeated = ({ name, responseStatus, startTime }: PerformanceResourceTiming): boolean =>
    responseStatus === 401 && accepted.some((it) => it.name === name && it.startTime > startTime);
  const isAccepted = requests.some(
    (it) => it.startTime <= sentAt && (accepted.includes(it) || isRepeated(it)),
  );
  // A blocker cuts off requests to other sites.
  const isBlocked = ({ name }: PerformanceResourceTiming): boolean =>
    isAccepted && !accepted.some((it) => new URL(it.name).origin === new URL(name).origin);
  const isRefused = requests.some((it) =>
    it.responseStatus === 0 ? !isBlocked(it) : it.responseStatus >= 400 && !isRepeated(it),
  );
  if (isRefused) return "refused";
  return isAccepted ? "accepted" : undefined;
}
