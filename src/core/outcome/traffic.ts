// Wraps the page's `fetch`, and the `open` and `send` of `XMLHttpRequest`.
// No browser API reports a request's method, or its start.
import { LOST } from "../../../machines/refusal.js";
import type { CleanUp } from "../chart.js";
import { currentTurn, isAnyCallActing, watchPerson } from "./gestures.js";
import { newPageIn } from "./newPage.js";
import { keep, type Sent } from "./timings.js";

export type { Sent };

type Listener = (sent: Sent) => void;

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
      const address = (input as Request | undefined)?.url ?? input;
      const sent = describe(given("method"), address, given("signal") as Sent["signal"]);
      const answer = proceed();
      // An app does not wait for the answer to these.
      if (!sent || given("keepalive") || given("mode") === "no-cors") return answer;
      sent.size = sizeOf(given("body"));
      announce(sent);
      // The app gets the derived promise, so that a rejection which it ignores is still reported.
      return Promise.resolve(answer as Promise<Response | undefined>).then(
        // A redirect that is not followed has the status 0, although it is an answer.
        (response) => {
          sent.newPage = newPageIn(response?.headers);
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
      const signal = { aborted: false };
      const sent = describe(method, url, signal);
      if (!sent) return result;
      opened.set(request, sent);
      sent.isUnsent = true;
      request.addEventListener("loadstart", () => {
        if (!sent.isUnsent) return;
        Object.assign(sent, { isUnsent: false, start: performance.now() });
        for (const listener of sent.onChange) listener();
      });
      request.addEventListener("abort", () => (signal.aborted = true));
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
    watchPerson(() => {}),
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

function describe(given: unknown, address: unknown, signal: Sent["signal"]): Sent | undefined {
  const method = String((given as string | undefined) ?? "GET").toUpperCase();
  try {
    const url = new URL(address as string, globalThis.document.baseURI);
    const sent = {
      method,
      isRead: ["GET", "HEAD", "OPTIONS"].includes(method),
      url,
      signal,
      turn: currentTurn(),
      start: performance.now(),
      isSuspect: isAnyCallActing(),
      onChange: [],
    };
    keep(sent);
    return sent;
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
  sent.isUnsent = false;
  for (const listener of sent.onChange.splice(0)) listener();
}
