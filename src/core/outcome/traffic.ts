// Wraps the page's `fetch`, and the `open` and `send` of `XMLHttpRequest`.
// No browser API reports a request's method, or its start.
import { LOST } from "../../../machines/refusal.js";
import { SEND_TIMEOUT } from "../../../machines/requests.js";
import type { CleanUp } from "../chart.js";
import { followGestures } from "./gestures.js";

/** A request whose answer the page can see. */
export interface Sent {
  readonly method: string;
  readonly isRead: boolean;
  readonly url: URL;
  /** The length of a text body. It tells a second try from another request to the same address. */
  size: number | undefined;
  readonly isAborted: () => boolean;
  /** It is set before the app hears of the answer. */
  status?: number;
  /** Whether the app has yet to look at the status of a `Response` that failed. */
  isUnheeded?: boolean;
  readonly onEnd: (() => void)[];
}

type Listener = (sent: Sent) => void;

/** The status of a request that was opened and never sent. */
export const UNSENT = -1;

const listeners = new Set<Listener>();
let restore: CleanUp[] = [];

/** The page has its own functions back as soon as nobody listens. */
export function watchTraffic(listener: Listener): CleanUp {
  if (listeners.size === 0) restore = wrapAll();
  listeners.add(listener);
  return () => {
    if (listeners.delete(listener) && listeners.size === 0) for (const undo of restore) undo();
  };
}

function wrapAll(): CleanUp[] {
  const opened = new WeakMap<XMLHttpRequest, Sent>();
  const xhr = globalThis.XMLHttpRequest?.prototype;
  return [
    wrap(globalThis, "fetch", (proceed, [input, init]) => {
      const given = (name: keyof RequestInit): unknown =>
        (init as RequestInit | undefined)?.[name] ?? (input as RequestInit | undefined)?.[name];
      const sent =
        !given("keepalive") &&
        given("mode") !== "no-cors" &&
        describe(given("method"), (input as Request | undefined)?.url ?? input, given("body"), () =>
          Boolean((given("signal") as AbortSignal | undefined)?.aborted),
        );
      const answer = proceed();
      if (!sent) return answer;
      announce(sent);
      // The app gets the derived promise, so that a rejection which it ignores is still reported.
      return Promise.resolve(answer as Promise<Response | undefined>).then(
        // A redirect that is not followed has the status 0, although it is an answer.
        (response) => {
          end(sent, response?.status || 200);
          if (response && response.status >= 400 && !sent.isRead) watchStatus(sent, response);
          return response;
        },
        (thrown: unknown) => {
          end(sent, LOST);
          throw thrown;
        },
      );
    }),
    // At `open`, since `send` may come only after the page has settled.
    wrap(xhr, "open", (proceed, [method, url], request) => {
      const result = proceed();
      let isAborted = false;
      const sent = describe(method, url, undefined, () => isAborted);
      if (!sent) return result;
      opened.set(request, sent);
      const unsent = setTimeout(() => end(sent, UNSENT), SEND_TIMEOUT);
      request.addEventListener("loadstart", () => clearTimeout(unsent));
      request.addEventListener("abort", () => (isAborted = true));
      const read = (): unknown => request.readyState === request.DONE && end(sent, request.status);
      // Capturing, so that it comes before the app's own handlers.
      request.addEventListener("readystatechange", read, true);
      announce(sent);
      return result;
    }),
    wrap(xhr, "send", (proceed, [body], request) => {
      const sent = opened.get(request);
      if (sent) sent.size = sizeOf(body);
      return proceed();
    }),
    followGestures(),
  ];
}

/** `fetch` does not reject for a refusal, so a `run` that never looks has waited for it in vain. */
function watchStatus(sent: Sent, response: Response): void {
  sent.isUnheeded = true;
  for (const name of ["ok", "status"] as const) {
    const value = response[name];
    const get = (): unknown => ((sent.isUnheeded = false), value);
    Reflect.defineProperty(response, name, { configurable: true, get });
  }
}

function sizeOf(body: unknown): number | undefined {
  return typeof body === "string" ? body.length : undefined;
}

/** A wrapper that another library has built on, or kept, stays in place and does nothing more. */
export function wrap(
  owner: object | undefined,
  name: string,
  around: (proceed: () => unknown, args: unknown[], self: XMLHttpRequest) => unknown,
): CleanUp {
  const original: unknown = Reflect.get(Object(owner), name);
  if (!owner || typeof original !== "function") return () => {};
  let isLive = true;
  // A proxy keeps the function's name and properties, which mocks and other wrappers rely on.
  const wrapper = new Proxy(original, {
    apply(_, self: XMLHttpRequest, args: unknown[]): unknown {
      const proceed = (): unknown => Reflect.apply(original, self, args);
      return isLive ? around(proceed, args, self) : proceed();
    },
  });
  Reflect.set(owner, name, wrapper);
  return () => {
    isLive = false;
    if (Reflect.get(owner, name) === wrapper) Reflect.set(owner, name, original);
  };
}

function describe(
  given: unknown,
  address: unknown,
  body: unknown,
  isAborted: () => boolean,
): Sent | undefined {
  const method = String((given as string | undefined) ?? "GET").toUpperCase();
  try {
    const url = new URL(address as string, globalThis.document.baseURI);
    return {
      method,
      isRead: ["GET", "HEAD", "OPTIONS"].includes(method),
      url,
      size: sizeOf(body),
      isAborted,
      onEnd: [],
    };
  } catch {
    // The browser refuses that address too, with an error of its own.
    return undefined;
  }
}

function announce(sent: Sent): void {
  for (const listener of listeners) listener(sent);
}

function end(sent: Sent, status: number): void {
  sent.status ??= status;
  for (const listener of sent.onEnd.splice(0)) listener();
}
