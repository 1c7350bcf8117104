import { Socket } from "node:net";
import { expect, onTestFinished, vi } from "vitest";

/** A chat that was unmounted may still ask its model, after its test has ended. */
const earlierModels = new Set();

/**
 * Answers the page's requests in this process, and lets the chat's server reach the scripted model.
 * Any other request or connection is refused, and fails the test.
 * It returns a function that waits until the requests so far have been answered.
 */
export function serve(routes, modelUrl) {
  const refused = [];
  const answers = [];
  const model = new URL(modelUrl);
  const realFetch = fetch;
  vi.stubGlobal("fetch", async (input, init) => {
    const url = new URL(input.url ?? input, location.href);
    if (url.origin === model.origin) return realFetch(input, init);
    if (earlierModels.has(url.origin)) return new Response("", { status: 410 });
    const path = Object.keys(routes).find((it) => url.href.startsWith(location.origin + it));
    if (path) {
      answers.push(routes[path](new Request(input.url ? input : url, init)));
      return answers.at(-1);
    }
    refused.push(url.href);
    throw new TypeError(`The test serves no ${url.href}`);
  });

  // oxlint-disable-next-line typescript/unbound-method -- it is applied to its socket below
  const { connect } = Socket.prototype;
  vi.spyOn(Socket.prototype, "connect").mockImplementation(function (...args) {
    const [target] = args.flat();
    if (target.host === model.hostname && String(target.port) === model.port)
      return connect.apply(this, args);
    refused.push(`${target.host}:${target.port}`);
    throw new Error("The test allows no connection but to the scripted model.");
  });
  onTestFinished(async () => {
    earlierModels.add(model.origin);
    // CopilotKit follows a result up after one task, and that request is not for the next test.
    await new Promise((resolve) => setTimeout(resolve));
    expect(refused).toEqual([]);
  });
  return () => Promise.allSettled(answers);
}
