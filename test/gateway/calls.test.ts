import { expect, test } from "vitest";
import { assistant, callPart, messageOf, setUp, user } from "./harness.ts";

const callsIn = (chunks) =>
  chunks
    .filter(({ type }) => type === "tool-input-available")
    .map(({ toolCallId, input }) => [toolCallId, input]);

test("streams text, then hands the call to the page", async () => {
  const { ask } = await setUp([
    { text: ["On ", "it."], calls: [{ name: "add_task", args: { text: "Milk" } }] },
  ]);
  const call = { toolCallId: "call_1", toolName: "add_task", dynamic: true };
  expect(await ask()).toEqual([
    { type: "start" },
    { type: "start-step" },
    { type: "text-start", id: "txt-0" },
    { type: "text-delta", id: "txt-0", delta: "On " },
    { type: "text-delta", id: "txt-0", delta: "it." },
    { type: "tool-input-start", ...call },
    { type: "tool-input-delta", toolCallId: "call_1", inputTextDelta: '{"text":"Milk"}' },
    { type: "text-end", id: "txt-0" },
    { type: "tool-input-available", ...call, input: { text: "Milk" } },
    { type: "finish-step" },
    { type: "finish", finishReason: "tool-calls" },
  ]);
});

test("empty argument text is a call with no arguments", async () => {
  const { ask } = await setUp([{ calls: [{ name: "add_task", args: "" }] }]);
  expect(callsIn(await ask())).toEqual([["call_1", {}]]);
});

const cutOff = /^The arguments were cut off/;
test.each([
  ["cut-off JSON", { calls: [{ name: "add_task", args: '{"text":"Mi' }] }, "add_task", cutOff],
  [
    "a call that ran out of tokens before its arguments",
    { calls: [{ name: "add_task", args: "" }], finishReason: "length" },
    "add_task",
    cutOff,
  ],
  ["an invented tool", { calls: [{ name: "tasks.add" }] }, "tasks_add", /no such tool/],
  ["a tool named like a built-in", { calls: [{ name: "toString" }] }, "toString", /no such tool/],
])("%s does not run, and is replayed as {} with its error", async (_, reply, name, error) => {
  const { ask, history } = await setUp([reply, "Sorry."]);
  const chunks = await ask();
  expect(callsIn(chunks)).toEqual([]);

  await ask([user("Hi"), await messageOf(chunks)]);
  expect(history().slice(1)).toEqual([
    {
      role: "assistant",
      content: null,
      tool_calls: [{ id: "call_1", type: "function", function: { name, arguments: "{}" } }],
    },
    { role: "tool", tool_call_id: "call_1", content: expect.stringMatching(error) },
  ]);
});

test("an id from earlier in the history gets the first free suffix", async () => {
  const { ask } = await setUp([{ calls: [{ name: "add_task", id: "a" }] }]);
  const earlier = assistant(callPart("a"), callPart("a__2", { state: "input-streaming" }));
  const chunks = await ask([user("Hi"), earlier]);
  expect(chunks.flatMap(({ toolCallId }) => toolCallId ?? [])).toEqual(["a__3", "a__3", "a__3"]);
});

test("calls that share an id in one reply stay apart", async () => {
  const calls = ['{"text":"A"}', '{"text":', '{"text":"C"}'].map((args) => ({
    name: "add_task",
    id: "a",
    args,
  }));
  const { ask } = await setUp([{ calls }]);
  const { parts } = await messageOf(await ask());
  expect(parts.slice(1).map(({ toolCallId, state, input }) => [toolCallId, state, input])).toEqual([
    ["a", "input-available", { text: "A" }],
    ["a__2", "output-error", '{"text":'],
    ["a__3", "input-available", { text: "C" }],
  ]);
});

test.each(["{}", '{"text":'])("a thought signature on a call of %s comes back", async (args) => {
  const { ask, history } = await setUp([
    { reasoning: "Hm.", calls: [{ name: "add_task", args, thoughtSignature: "c2ln+/=" }] },
    "Done.",
  ]);
  await ask([user("Hi"), await messageOf(await ask())]);
  expect(history()[1]).toMatchObject({
    reasoning_content: "Hm.",
    tool_calls: [{ extra_content: { google: { thought_signature: "c2ln+/=" } } }],
  });
});
