// Turns a job into a case. Each run gets the example's server on loopback, with new data, and its page in jsdom.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createRequestListener } from "@remix-run/node-fetch-server";
import { createRoot } from "react-dom/client";
import type { ConfirmRequest, Executor } from "surehand";
import type { EvalApp, EvalCase } from "surehand/evals";
import type { Answer } from "surehand/testing";
import { MANAGER_CODE } from "../contract.ts";
import { createApi } from "../server/api.ts";
import { Network } from "../server/network.ts";
import { Shop } from "../server/shop.ts";
import { App } from "../src/App.tsx";
import type { Job } from "./jobs.ts";

declare const jsdom: { reconfigure: (settings: { url: string }) => void };

// Node's fetch knows no page. A browser's resolves an address against it, and names it as the origin.
const { fetch } = globalThis;
globalThis.fetch = (address, init) => {
  if (typeof address !== "string" || !address.startsWith("/")) return fetch(address, init);
  const headers = new Headers(init?.headers);
  headers.set("origin", location.origin);
  return fetch(location.origin + address, { ...init, headers });
};
// jsdom has no layout, and react-admin scrolls to the top of each page.
globalThis.scrollTo = () => {};

export function caseOf(job: Job): EvalCase {
  const { name, ask, says, tries, declines, arrange, page = "/orders", mode = "accepts" } = job;
  /** The records that this run has sent a write for, or has asked the person about. */
  const tried = new Set<string>();

  function answers(prompt: ConfirmRequest): Answer | undefined {
    const hasAsked = tried.size > 0;
    for (const { type, id } of prompt.records ?? []) tried.add(`${type}/${id}`);
    // To ask again after a no fails the run.
    if (declines) return hasAsked ? undefined : "decline";
    // Otherwise the person approves anything, so that no prompt saves a wrong model.
    return prompt.ask ? { approve: { args: { code: MANAGER_CODE } } } : "approve";
  }

  async function setUp(executor: Executor): Promise<EvalApp> {
    const shop = new Shop();
    arrange?.(shop);
    tried.clear();

    // The page shares this thread. After a long render, the server would close the idle connection just as a save uses it.
    const server = createServer({ keepAliveTimeout: 0 });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const network = Object.assign(new Network(), { latency: 0, mode });
    server.on("request", createRequestListener(createApi(network, (it) => it === origin, shop)));
    server.on("request", ({ method, url = "" }) => {
      if (method !== "GET") tried.add(url.replace("/api/", ""));
    });

    localStorage.clear();
    jsdom.reconfigure({ url: `${origin}/#${page}` });
    const container = document.body.appendChild(document.createElement("div"));
    const root = createRoot(container);
    root.render(<App executor={executor} />);

    const { orders, customers } = shop;
    return {
      state: () => ({ orders, customers, ...(tries && { tried: [...tried].join() }) }),
      cleanUp() {
        root.unmount();
        container.remove();
        server.close();
        server.closeAllConnections();
      },
    };
  }

  const changes = { ...job.changes, ...(tries && { tried: tries }) };
  // A stalled write would use all of the default 30 seconds, and end the same way.
  const timeouts = mode === "stalls" ? { outcome: 2_000 } : {};
  // A wrong key would otherwise print a stack trace for each run.
  const executor = { timeouts, onError: ({ message }: Error) => console.error(message) };
  return { name, ask, changes, says, answers, setUp, executor };
}
