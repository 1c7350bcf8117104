import { expect, test } from "vitest";
import { assistant, callPart, finish, messageOf, modelOf, setUp, user } from "./harness.ts";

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
  ["an invented tool", { calls: [{ name: "tasks.add" }] }, "tasks_add", /not among those offered/],
  [
    "a tool named like a built-in",
    { calls: [{ name: "toString" }] },
    "toString",
    /not among those offered/,
  ],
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

const sharingAnId = ['{"text":"A"}', '{"text":', '{"text":"C"}'];
const partsOf = async (chunks) =>
  (await messageOf(chunks)).parts.slice(1).map((part) => [part.toolCallId, part.state, part.input]);

test("calls that share an id in one reply stay apart", async () => {
  const calls = sharingAnId.map((args) => ({ name: "add_task", id: "a", args }));
  const { ask } = await setUp([{ calls }]);
  // This adapter replaces the repeats with random ids before the gateway sees them.
  expect(await partsOf(await ask())).toEqual([
    ["a", "input-available", { text: "A" }],
    [expect.any(String), "output-error", '{"text":'],
    [expect.any(String), "input-available", { text: "C" }],
  ]);
});

test.each([
  [
    "streamed",
    sharingAnId.map(() => ({ type: "tool-input-start", id: "a", toolName: "add_task" })),
  ],
  ["whole", []],
])("%s calls whose shared id the adapter passes on get suffixes", async (_, starts) => {
  const call = { type: "tool-call", toolCallId: "a", toolName: "add_task" };
  const calls = sharingAnId.map((input) => ({ ...call, input }));
  const { ask } = await setUp([], { model: modelOf([...starts, ...calls, finish("tool-calls")]) });
  expect(await partsOf(await ask())).toEqual([
    ["a", "input-available", { text: "A" }],
    ["a__2", "output-error", '{"text":'],
    ["a__3", "input-available", { text: "C" }],
  ]);
});

test("a reasoning part's signature comes back unchanged", async () => {
  const signed = { anthropic: { signature: "c2ln" } };
  const model = modelOf([
    { type: "reasoning-start", id: "r" },
    { type: "reasoning-delta", id: "r", delta: "Hm." },
    { type: "reasoning-end", id: "r", providerMetadata: signed },
    { type: "tool-call", toolCallId: "a", toolName: "add_task", input: "{}" },
    finish("tool-calls"),
  ]);
  const { ask } = await setUp([], { model });
  await ask([user("Hi"), await messageOf(await ask())]);
  expect(model.doStreamCalls[1].prompt[2].content[0]).toEqual({
    type: "reasoning",
    text: "Hm.",
    providerOptions: signed,
  });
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
