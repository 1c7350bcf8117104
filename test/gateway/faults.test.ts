import { customProvider } from "ai";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { API_KEY, startProvider } from "../support/provider.ts";
import { addTask, chunksOf, finish, messageOf, modelOf, post, setUp, user } from "./harness.ts";

const CUT = "The connection to the model failed before its reply was complete. Try again.";
const STALLED = [
  { type: "data-failure", data: { failure: "stalled" }, transient: true },
  { type: "error", errorText: "The model stopped responding. Try again." },
];
const BAD_KEY = "The model's provider rejected this app's credentials. Tell whoever runs the app.";
const BUSY = "The model is busy or over its quota. Wait a moment and try again.";
const body = { messages: [user("Hi")], tools: [addTask] };
const begun = { text: "On it", calls: [{ name: "add_task", args: "" }] };

let log;
const logged = () => log.mock.calls.map((args) => args.join(" "));
beforeEach(() => void (log = vi.spyOn(console, "error").mockImplementation(() => {})));
afterEach(() => void vi.useRealTimers());

/** The chunks that end a reply or make the page run something. */
const decisive = (chunks) =>
  chunks.filter(({ type }) => ["error", "finish", "abort", "tool-input-available"].includes(type));

/** Reads a response up to some text, and gives a function that reads the rest. */
async function readUntil(response, marker) {
  const reader = response.body.getReader();
  while (!Buffer.from((await reader.read()).value).includes(marker));
  reader.releaseLock();
  return () => chunksOf(new Response(ReadableStream.from(response.body)));
}

test.each([
  [{ status: 401 }, BAD_KEY, "HTTP 401: The provider rejected the API key."],
  [{ status: 429 }, BUSY, "HTTP 429: Upstream trouble with [hidden]"],
  [
    { status: 500 },
    "The model's provider had a fault. Try again.",
    "HTTP 500: Upstream trouble with [hidden]",
  ],
  [
    { status: 400 },
    "The model's provider refused the request. Try again, or start a new conversation.",
    "HTTP 400: Upstream trouble with [hidden]",
  ],
  [{ ...begun, end: "cut" }, CUT, "other side closed"],
  [{ ...begun, end: "unfinished" }, CUT, "without a finish reason"],
  [{ ...begun, end: "error" }, BUSY, "Overloaded, for [hidden]"],
  [{ end: "cut" }, CUT, "other side closed"],
  [{ end: "unfinished" }, CUT, "without a finish reason"],
])(
  "%j ends in a plain error, runs nothing, and can be retried",
  async (reply, errorText, cause) => {
    const { ask, provider, history } = await setUp([reply, "Done."]);
    const chunks = await ask();
    expect(decisive(chunks)).toEqual([{ type: "error", errorText }]);
    expect(chunks.at(-1).type).toBe("error");
    expect(provider.requests).toHaveLength(1);
    expect(logged()).toEqual([expect.stringContaining(cause)]);
    expect(JSON.stringify([chunks, logged()])).not.toContain(API_KEY);

    const partial = (await messageOf(chunks)) ?? [];
    const retry = await ask([user("Hi"), partial].flat());
    expect(decisive(retry)).toEqual([{ type: "finish", finishReason: "stop" }]);
    expect(history()).toEqual([{ role: "user", content: "Hi" }]);
  },
);

const call = { type: "tool-call", toolCallId: "a", toolName: "add_task", input: "{}" };

test.each([
  ["no finish", [call]],
  ["a finish with no reason", [call, finish("other")]],
])("another adapter's stream with %s is a cut stream", async (_, parts) => {
  const { ask } = await setUp([], { model: modelOf(parts) });
  expect(decisive(await ask())).toEqual([{ type: "error", errorText: CUT }]);
});

test("a finish reason that the SDK does not know is still a finish", async () => {
  const { ask } = await setUp([{ text: "Hi", finishReason: "eos" }]);
  expect(decisive(await ask())).toEqual([{ type: "finish", finishReason: "other" }]);
});

test.each([
  ["Bad header: Bearer hunter", "Bad header: Bearer [hidden]"],
  ["GET /v1?key=hunter&alt=sse", "GET /v1?key=[hidden]&alt=sse"],
  ["API key provided: hunter", "API key provided: [hidden]"],
  ["No quota for sk-test\nat all", "No quota for [hidden] at all"],
  ["Cannot use //me:hunter@localhost", "Cannot use //[hidden]@localhost"],
  ["context_length_exceeded", "context_length_exceeded"],
])("the log shows %j as %j", async (message, line) => {
  const { ask } = await setUp([], {
    model: modelOf([{ type: "error", error: new Error(message) }]),
  });
  await ask();
  expect(logged()).toEqual([`Surehand gateway: ${line}`]);
});

/** A gateway whose provider has the request, and has sent `content` and then nothing. */
async function stalled(content, { options, init } = {}) {
  let arrive;
  const arrived = new Promise((resolve) => (arrive = resolve));
  const { gateway } = await setUp((request) => {
    arrive(request);
    return { ...content, end: "stall" };
  }, options);
  const response = await gateway(post(body, init));
  const rest = await readUntil(response, content.text ? "tool-input-start" : "start");
  return { response, rest, closed: (await arrived).closed };
}

const moments = [
  ["before the first chunk", {}],
  ["in mid-reply", begun],
];

test.each(moments)(
  "a stall %s ends in an error and aborts the model request",
  async (_, content) => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const { rest, closed } = await stalled(content);
    const chunks = rest();
    await vi.advanceTimersByTimeAsync(239_999);
    expect(logged()).toEqual([]);
    await vi.advanceTimersByTimeAsync(1);
    expect(await chunks).toEqual(STALLED);
    await closed;
    expect(logged()).toEqual(["Surehand gateway: The model sent nothing for 240000 ms."]);
  },
);

test("each chunk starts the stall limit again", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  async function* slowly() {
    yield { type: "text-start", id: "t" };
    for (const delta of "abc") {
      await new Promise((resolve) => setTimeout(resolve, 900));
      yield { type: "text-delta", id: "t", delta };
    }
    await new Promise(() => {});
  }
  const { ask } = await setUp([], { model: modelOf(slowly()), stallMs: 1000 });
  const chunks = ask();
  await vi.advanceTimersByTimeAsync(4000);
  expect((await chunks).slice(3)).toEqual([
    ...["a", "b", "c"].map((delta) => ({ type: "text-delta", id: "t", delta })),
    ...STALLED,
  ]);
});

test.each(moments)("an aborted request %s aborts the model request", async (_, content) => {
  const client = new AbortController();
  const { rest, closed } = await stalled(content, { init: { signal: client.signal } });
  client.abort();
  await closed;
  expect(await rest()).toEqual([]);
  expect(logged()).toEqual([]);
});

test.each(moments)("a cancelled response %s aborts the model request", async (_, content) => {
  const { response, closed } = await stalled(content);
  await response.body.cancel();
  await closed;
  expect(logged()).toEqual([]);
});

test("a client that has already gone costs no model request", async () => {
  const { gateway, provider } = await setUp();
  expect(await chunksOf(await gateway(post(body, { signal: AbortSignal.abort() })))).toEqual([]);
  expect(provider.requests).toEqual([]);
});

test.each([
  ["before its headers", {}],
  ["after its headers", { text: "" }],
])("a socket that is cut %s, with no output, is tried again", async (_, content) => {
  const { ask } = await setUp([{ ...content, end: "cut" }, "Done."], { maxRetries: 1 });
  expect(decisive(await ask())).toEqual([{ type: "finish", finishReason: "stop" }]);
});

test("a model that is given by name is aborted too", async () => {
  const { model } = await startProvider((request) => (arrive(request), { end: "stall" }));
  let arrive;
  const arrived = new Promise((resolve) => (arrive = resolve));
  vi.stubGlobal("AI_SDK_DEFAULT_PROVIDER", customProvider({ languageModels: { named: model } }));
  onTestFinished(() => void vi.unstubAllGlobals());

  const response = await (await setUp([], { model: "named" })).gateway(post(body));
  const { closed } = await arrived;
  await response.body.cancel();
  await closed;
  expect(logged()).toEqual([]);
});
