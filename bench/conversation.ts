import { createAnthropic } from "@ai-sdk/anthropic";
import { Chat } from "@ai-sdk/react";
import { DefaultChatTransport, type UIMessage } from "ai";
import * as z from "zod";
import { ChatLink } from "../src/assistant/ChatLink.ts";
import { createExecutor, type Executor } from "../src/core/index.ts";
import { createGateway } from "../src/gateway/index.ts";

const STEPS = 10;

/** A task list on which every call changes records, and every other call changes availability. */
function taskList(): Executor {
  const executor = createExecutor();
  const tasks = Array.from({ length: 50 }, (_, i) => ({
    id: `t${i}`,
    text: `Task ${i}`,
    done: false,
  }));
  executor.exposeRecords(() => tasks, { fields: ({ text, done }) => ({ text, done }) });
  executor.register({
    id: "add_task",
    desc: "Add a task.",
    params: z.object({ text: z.string() }),
    run: ({ text }) => void tasks.push({ id: `t${tasks.length}`, text, done: false }),
  });
  executor.register({
    id: "complete_all",
    desc: "Complete every task.",
    available: () => tasks.some(({ done }) => !done) || "No task is open",
    run: () => tasks.forEach((task) => (task.done = true)),
  });
  return executor;
}

/** The scripted model's reply, in Anthropic's wire format. */
function reply(step: number): Response {
  const call =
    step % 2 ? { name: "add_task", input: { text: "Milk" } } : { name: "complete_all", input: {} };
  const isLast = step === STEPS;
  const block = isLast
    ? { type: "text", text: "" }
    : { type: "tool_use", id: `c${step}`, name: call.name };
  const delta = isLast
    ? { type: "text_delta", text: "Done." }
    : { type: "input_json_delta", partial_json: JSON.stringify(call.input) };
  const events = [
    { type: "message_start", message: { usage: { input_tokens: 1 } } },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    {
      type: "message_delta",
      delta: { stop_reason: isLast ? "end_turn" : "tool_use" },
      usage: { output_tokens: 1 },
    },
    { type: "message_stop" },
  ];
  return new Response(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
}

/** What the provider receives at each step, in the order in which it caches: tools, system text, messages. */
async function promptsOfChat(): Promise<string[]> {
  const prompts: string[] = [];
  const model = createAnthropic({
    apiKey: "mock",
    async fetch(_, init) {
      const { tools, system, messages } = JSON.parse(init?.body as string) as Record<
        string,
        unknown[]
      >;
      prompts.push([tools, system, ...(messages ?? [])].map((it) => JSON.stringify(it)).join(""));
      return reply(prompts.length);
    },
  })("claude-sonnet-4-5");
  const gateway = createGateway({ model, authorize: () => true });

  const limits = { maxTools: 128, maxSteps: 20, pageLimit: 6_000, stallMs: undefined };
  const link = new ChatLink(taskList(), limits);
  const { body, onToolCall, onFinish, sendAutomaticallyWhen } = link;
  const transport = new DefaultChatTransport({
    api: "http://127.0.0.1/chat",
    body,
    fetch: (url, init) => gateway(new Request(url, init)),
  });
  const chat = new Chat<UIMessage>({ transport, onToolCall, onFinish, sendAutomaticallyWhen });
  // `useChat` adds this method to the class.
  function setMessages(update: (messages: UIMessage[]) => UIMessage[]): void {
    const messages = update(chat.messages);
    if (messages !== chat.messages) chat.messages = messages;
  }
  link.connect(Object.assign(chat, { setMessages }));
  await new Promise<void>((resolve, reject) => {
    link.subscribe(() => prompts.length > 0 && link.turn.matches("idle") && resolve());
    const sent = chat.sendMessage({ text: "Work through the list." });
    sent.then(() => chat.error && reject(chat.error), reject);
  });
  if (prompts.length !== STEPS) throw new Error(`The chat ended after ${prompts.length} steps.`);
  return prompts;
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

const percent = (share: number): string => `${Math.floor(share * 100)}%`;
const ALL: [string, number] = ["all of it", 0];

export const repeatedShare = {
  id: "conversation",
  work: "The previous request, repeated from its start, in a ten-step chat with a scripted model",
  beside: "",
  // Lower is better, so the value is the largest share of a request that was not repeated.
  goals: { must: ALL, aim: ALL },
  async measure() {
    const prompts = await promptsOfChat();
    const pairs = prompts.slice(1).map((next, i) => [prompts[i] as string, next] as const);
    const ofPrevious = Math.min(...pairs.map(([a, b]) => sharedStart(a, b) / a.length));
    const ofNext = pairs.map(([a, b]) => sharedStart(a, b) / b.length);
    const range = `${percent(Math.min(...ofNext))}–${percent(Math.max(...ofNext))}`;
    return {
      text: `${percent(ofPrevious)} at the worst step; that is ${range} of the new request`,
      value: 1 - ofPrevious,
    };
  },
};
