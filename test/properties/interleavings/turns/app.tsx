import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { createExecutor } from "surehand";
import { useAssistant } from "surehand/assistant";
import { AgentProvider } from "surehand/react";
import * as z from "zod";
import type { Loose } from "./browser.ts";

export const KEY = "chat";

/** It answers when it is told to, and a request arrives although its page has gone. */
export function createServer() {
  const server = {
    /** Each request that was sent, and each that took effect, as "pay a1". */
    sent: [],
    done: new Set(),
    pending: [],
    send: (what) =>
      new Promise((resolve, reject) => {
        server.sent.push(what);
        server.pending.push((isAccepted) => {
          if (isAccepted) server.done.add(what);
          if (isAccepted) resolve(undefined);
          else reject(Object.assign(new Error("Refused"), { status: 409 }));
        });
      }),
  };
  return server;
}

/** `pay` can be checked again, `mail` cannot, and `refund` needs approval. */
function declare(executor, server, send) {
  executor.exposeResource({
    type: "invoice",
    get: async (ids) => ids.map((id) => ({ id })),
    fields: ({ id }) => ({
      isPaid: server.done.has(`pay ${id}`),
      isRefunded: server.done.has(`refund ${id}`),
    }),
  });
  const row = { forRecords: "invoice" };
  executor.register({
    id: "pay",
    desc: "Pay an invoice.",
    ...row,
    sets: () => ({ isPaid: true }),
    run: ({ record }) => ({ sent: send(`pay ${record}`) }),
    outcome: ({ data }) => data.sent,
  });
  executor.register({
    id: "refund",
    desc: "Refund an invoice.",
    kind: "danger",
    ...row,
    sets: () => ({ isRefunded: true }),
    run: ({ record }) => send(`refund ${record}`),
  });
  executor.register({
    id: "mail",
    desc: "Mail a reminder.",
    params: z.object({ record: z.string() }),
    run: ({ record }) => send(`mail ${record}`),
  });
}

/** A page with `useAssistant`. Its scripted model answers when `reply` is called. */
export function openPage({ browser, server, clock }, options = {}) {
  const tab = browser.openTab();
  const errors = [];
  const executor = createExecutor({ clock, onError: ({ message }) => errors.push(message) });
  declare(executor, server, (what) => (tab.isOpen() ? server.send(what) : new Promise(() => {})));
  const page: Loose = { tab, executor, errors, bodies: [] };
  executor.onConfirm((request) => void (page.prompt = request));
  executor.subscribe(() => browser.activity++);

  async function fetch(_, { body, signal }) {
    page.bodies.push(JSON.parse(body));
    browser.activity++;
    const chunks: object[] = await new Promise<object[]>((resolve, reject) => {
      page.answer = resolve;
      signal.addEventListener("abort", () => reject(signal.reason));
    }).finally(() => (page.answer = undefined));
    return new Response(chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join(""));
  }

  /** It numbers its calls, as some models do. A reply that fails does so after its calls. */
  page.reply = ({ calls = [], text = "", fails = false }) => {
    const parts = page.bodies.at(-1).messages.flatMap((message) => message.parts);
    const taken = new Set(parts.map(({ toolCallId }) => toolCallId));
    const chunks: object[] = [{ type: "start" }, { type: "start-step" }];
    for (const [toolName, input] of calls) {
      let number = 1;
      while (taken.has(`call_${number}`)) number++;
      const toolCallId = `call_${number}`;
      taken.add(toolCallId);
      chunks.push({ type: "tool-input-available", toolCallId, toolName, input, dynamic: true });
    }
    if (text) {
      chunks.push({ type: "text-start", id: "t" }, { type: "text-delta", id: "t", delta: text });
      chunks.push({ type: "text-end", id: "t" });
    }
    const finishReason = calls.length > 0 ? "tool-calls" : "stop";
    const end = fails ? { type: "error", errorText: "Down" } : { type: "finish", finishReason };
    page.answer([...chunks, end]);
  };

  function Chat() {
    page.chat = useAssistant({ api: "/chat", fetch, storageKey: KEY, ...options });
    browser.activity++;
    return null;
  }
  const root = createRoot(document.createElement("div"));
  page.render = (changed = {}) => {
    options = { ...options, ...changed };
    withGlobalsOf(tab, () =>
      flushSync(() =>
        root.render(
          <AgentProvider executor={executor}>
            <Chat />
          </AgentProvider>,
        ),
      ),
    );
  };
  page.render();
  page.crash = () => {
    tab.crash();
    root.unmount();
    executor.dispose();
  };
  page.close = () => {
    tab.dispatch("pagehide");
    page.crash();
  };
  return page;
}

/** The tabs share one jsdom. The chat takes what it needs of the window when it mounts. */
function withGlobalsOf({ localStorage, addEventListener, locks }, mount) {
  const own = { localStorage, addEventListener, navigator: { locks, userAgent: "" } };
  const shared = Object.keys(own).map((name) => Object.getOwnPropertyDescriptor(globalThis, name));
  for (const [name, value] of Object.entries(own))
    Object.defineProperty(globalThis, name, { value, configurable: true });
  try {
    mount();
  } finally {
    Object.keys(own).forEach((name, at) => Object.defineProperty(globalThis, name, shared[at]));
  }
}

/** Waits until nothing more happens. Unless `isHeard`, the tabs learn nothing of each other's saves. */
export async function rest(browser, isHeard = true) {
  for (let quiet = 0; quiet < 5;) {
    const before = browser.activity;
    if (isHeard) browser.deliver();
    await new Promise((resolve) => setImmediate(resolve));
    quiet = browser.activity === before ? quiet + 1 : 0;
  }
}
