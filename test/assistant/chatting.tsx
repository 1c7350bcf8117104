import { fireEvent, render, screen, waitFor, within } from "@testing-library/react";
import { useState } from "react";
import { createExecutor } from "surehand";
import { Assistant } from "surehand/assistant";
import { createGateway } from "surehand/gateway";
import { AgentProvider, useAgentTool, useRecords } from "surehand/react";
import { expect, vi } from "vitest";
import { SimulatedClock } from "xstate";
import * as z from "zod";
import { startProvider } from "../support/provider.ts";

// The waits are for a loopback server on a busy machine, and end as soon as their condition holds.
export const until = (condition) => waitFor(condition, { timeout: 20_000 });

function Notes({ ran, initial }) {
  const [notes, setNotes] = useState(initial);
  useRecords(notes, { fields: ({ text }) => ({ text }) });
  useAgentTool({
    id: "add_note",
    desc: "Add a note.",
    params: z.object({ text: z.string() }),
    run({ text }) {
      ran.push(text);
      setNotes([...notes, { id: `n${notes.length + 1}`, text }]);
    },
    expect: {
      desc: "The note is there",
      check: ({ args }) => notes.some(({ text }) => text === args.text),
    },
  });
  useAgentTool({
    id: "clear",
    desc: "Delete every note.",
    kind: "danger",
    run() {
      ran.push("clear");
      setNotes([]);
    },
  });
  useAgentTool({ id: "count", desc: "Count the notes.", kind: "read", run: () => notes.length });
  useAgentTool({ id: "hang", desc: "Never end.", run: () => new Promise(() => ran.push("hang")) });
  return null;
}

/** A notes app whose chat reaches a scripted loopback provider through the real gateway. */
export async function startChat(
  Mode,
  script,
  { notes = [], stallMs, limits, policy, onAudit, beside = null, Chat = Assistant, ...props } = {},
) {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const provider = await startProvider(script);
  const options = { model: provider.model, authorize: () => true, maxRetries: 0 };
  // Only the first reply has the short deadline, so that a retry cannot miss it on a busy machine.
  const [first, later] = [createGateway({ ...options, stallMs }), createGateway(options)];
  const bodies = [];
  const fetch = (url, init) => {
    bodies.push(JSON.parse(init.body));
    const gateway = bodies.length === 1 ? first : later;
    return gateway(new Request(new URL(url, "http://127.0.0.1"), init));
  };
  const clock = new SimulatedClock();
  const errors = [];
  const executor = createExecutor({
    clock,
    limits,
    policy,
    onAudit,
    onError: ({ message }) => errors.push(message),
  });
  const ran = [];
  const tree = (chat) => (
    <Mode>
      <AgentProvider executor={executor}>
        <Notes ran={ran} initial={notes} />
        {beside}
        {chat}
      </AgentProvider>
    </Mode>
  );
  const { rerender } = render(tree(<Chat api="/chat" fetch={fetch} defaultOpen {...props} />));

  return {
    executor,
    clock,
    errors,
    provider,
    bodies,
    ran,
    removeChat: () => rerender(tree(null)),
    /** The tool results in the provider's latest request, by call id. */
    results: () =>
      provider.requests
        .at(-1)
        .messages.filter(({ role }) => role === "tool")
        .map(({ tool_call_id, content }) => [
          tool_call_id,
          content.startsWith("{") ? JSON.parse(content) : content,
        ]),
  };
}

export function say(text, key = {}) {
  const field = screen.getByRole("textbox", { name: "Message" });
  fireEvent.change(field, { target: { value: text } });
  fireEvent.keyDown(field, { key: "Enter", ...key });
}

export const log = () => within(screen.getByRole("log"));

export const click = (name) => fireEvent.click(screen.getByRole("button", { name }));

/** Waits for the text, and for the panel to be idle. */
export const endsWith = (text) =>
  until(() => {
    // This runs at each change of the page, so the slow query by role comes last.
    if (screen.queryByText("Stop", { selector: "button" })) throw new Error("The panel is busy.");
    log().getByText(text);
  });

export const badges = () =>
  [...document.querySelectorAll(".sh-call .sh-badge")].map((it) => it.textContent);

/** What the latest request added to the conversation. The rest must be as it was. */
export function addedBy({ provider }) {
  const [before, after] = provider.requests.slice(-2).map(({ messages }) => messages);
  expect(after.slice(0, before.length)).toEqual(before);
  return JSON.parse(/<page_changes>(.*)</.exec(after.at(-1).content)?.[1] ?? "{}");
}
