import { createAnthropic } from "@ai-sdk/anthropic";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { addTask, chunksOf, post, user } from "../gateway/harness.ts";
import { anthropic } from "./dialects/anthropic.ts";
import { bedrockAnthropic, bedrockClaude, bedrockLlama } from "./dialects/bedrock.ts";
import { compatible } from "./dialects/compatible.ts";
import { google } from "./dialects/google.ts";
import { groq } from "./dialects/groq.ts";
import { openai } from "./dialects/openai.ts";
import { setUp } from "./harness.ts";
import { allDialects } from "./mockProvider.ts";

const body = { messages: [user("Hi")], tools: [addTask] };
const FINISH = { type: "finish", finishReason: "stop" };

let log;
beforeEach(() => {
  log = vi.spyOn(console, "error").mockImplementation(() => {});
  vi.useFakeTimers({
    toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date"],
  });
});
afterEach(() => void vi.useRealTimers());

/** Runs the clock until the reply has ended. Gives its chunks, and when each piece of it arrived. */
async function play(dialect, script, options) {
  const { gateway, provider } = setUp(dialect, script, options);
  const start = Date.now();
  const times = [];
  const timed = new TransformStream({
    transform(piece, stream) {
      times.push(Date.now() - start);
      stream.enqueue(piece);
    },
  });
  let chunks;
  const response = new Response((await gateway(post(body))).body.pipeThrough(timed));
  void chunksOf(response).then((all) => (chunks = all));
  for (;;) {
    await new Promise(setImmediate);
    if (chunks) break;
    await vi.advanceTimersToNextTimerAsync();
  }
  const find = (type) => chunks.find((chunk) => chunk.type === type);
  return {
    chunks,
    took: times.at(-1),
    longestSilence: Math.max(...times.map((time, index) => time - (times[index - 1] ?? 0))),
    requests: provider.requests.length,
    failure: find("data-overflow") ? "overflow" : find("data-failure")?.data.failure,
  };
}

const THROTTLE = "Too many tokens, please wait before trying again.";
const throttled = { event: { throttlingException: { message: THROTTLE } } };
const claudeError = (type, message) => ({ event: { type: "error", error: { type, message } } });
const overloaded = claudeError("overloaded_error", "Overloaded");
const geminiError = (code, message, ...details) => ({
  status: code,
  body: { error: { code, message, status: "FAILED", details } },
});
const chatError = (status, error) => ({ status, body: { error } });
const badGeminiKey = geminiError(400, "API key not valid.", { reason: "API_KEY_INVALID" });

describe.each(allDialects)("$name", (dialect) => {
  test("a 429 and then a 529 leave no trace in the reply", async () => {
    const { chunks, requests } = await play(dialect, [{ status: 429 }, { status: 529 }, "Done."]);
    const plain = await play(dialect, ["Done."]);
    expect(chunks.map(({ type }) => type)).toEqual(plain.chunks.map(({ type }) => type));
    expect([requests, chunks.at(-1)]).toEqual([3, FINISH]);
  });

  test("an overflow is reported as one, and is not retried", async () => {
    const reply = { status: 400, message: dialect.overflow };
    expect(await play(dialect, [reply])).toMatchObject({ failure: "overflow", requests: 1 });
  });

  test("the page hears from the gateway while the model thinks for three minutes", async () => {
    const played = await play(dialect, [{ thinksMs: 180_000, text: "Done." }]);
    expect(played).toMatchObject({ failure: undefined, took: 180_000, longestSilence: 10_000 });
  });
});

test.each([anthropic, bedrockAnthropic])(
  "$name: pings hold off the stall limit",
  async (dialect) => {
    const thinking = { thinksMs: 600_000, text: "Done." };
    expect((await play(dialect, [thinking], { stallMs: 20_000 })).chunks.at(-1)).toEqual(FINISH);
    const silent = { ...thinking, text: undefined, end: "stall" };
    expect(await play(dialect, [silent], { stallMs: 20_000 })).toMatchObject({
      failure: "stalled",
      took: 620_000,
    });
  },
);

test("a provider that sends only pings is given up on after half an hour", async () => {
  const played = await play(anthropic, [{ thinksMs: 1_830_000, text: "Done." }]);
  expect(played).toMatchObject({ failure: "stalled", took: 1_800_000, requests: 1 });
  expect(log.mock.calls.join()).toContain("only pings");
});

test("keep-alives do not keep a dead provider's request open, and a stall is not retried", async () => {
  const played = await play(openai, [{ end: "stall" }]);
  expect(played).toMatchObject({ failure: "stalled", took: 240_000, requests: 1 });
  expect(vi.getTimerCount()).toBe(0);
});

test("keep-alives come more often than the gateway's stall limit", async () => {
  const played = await play(compatible, [{ end: "stall" }], { stallMs: 4_000 });
  expect(played).toMatchObject({ took: 4_000, longestSilence: 2_000 });
});

// The provider, what it does, what the page is told, and whether a retry is worth it.
test.each(
  [
    [bedrockClaude, throttled, "busy", true],
    [bedrockAnthropic, throttled, "busy", true],
    [bedrockLlama, { status: 429, message: THROTTLE }, "busy", true],
    [bedrockLlama, { event: { throttlingException: { message: "Slow down." } } }, "busy", true],
    [bedrockLlama, { event: { internalServerException: { message: "Oops." } } }, "fault", true],
    [bedrockLlama, { event: { modelStreamErrorException: { message: "Oops." } } }, "fault", true],
    [bedrockClaude, { event: { validationException: { message: "No." } } }, "rejected", false],
    [
      bedrockClaude,
      { event: { validationException: { message: "Input is too long." } } },
      "overflow",
      false,
    ],
    [anthropic, overloaded, "busy", true],
    [anthropic, claudeError("api_error", "Something failed."), "fault", true],
    [anthropic, { status: 400, message: "Your credit balance is too low." }, "busy", false],
    [openai, chatError(429, { message: "No.", code: "insufficient_quota" }), "busy", false],
    [openai, chatError(429, { message: "Request too large for gpt-4o." }), "overflow", false],
    [google, badGeminiKey, "badKey", false],
    [google, geminiError(503, "The model is overloaded."), "busy", true],
    [google, geminiError(429, "Quota exceeded for the input token count."), "busy", true],
    [
      groq,
      chatError(413, {
        message: "Request too large.",
        type: "tokens",
        code: "rate_limit_exceeded",
      }),
      "overflow",
      false,
    ],
    [compatible, { event: { error: { message: "No capacity.", code: 429 } } }, "busy", true],
    [compatible, { status: 502 }, "fault", true],
    [compatible, { status: 402 }, "busy", false],
    [
      compatible,
      { status: 400, message: "Too many tokens: the limit is 4096." },
      "overflow",
      false,
    ],
    [
      compatible,
      chatError(422, { message: "No.", input: "What is a context window?" }),
      "rejected",
      false,
    ],
  ].map(([dialect, ...rest]) => [dialect.name, ...rest, dialect]),
)("%s: %j means %s", async (_, reply, failure, isRetried, dialect) => {
  const played = await play(dialect, () => reply);
  expect(played).toMatchObject({ failure, requests: isRetried ? 3 : 1 });
  expect(played.chunks.filter(({ type }) => type === "error")).toHaveLength(1);
});

test("the log names Gemini's bad key as one", async () => {
  await play(google, [badGeminiKey]);
  expect(log.mock.calls).toEqual([
    ["Surehand gateway: HTTP 400: The provider rejected the API key."],
  ]);
});

test("a key that was never set is a bad key", async () => {
  vi.stubEnv("ANTHROPIC_API_KEY", undefined);
  const model = (settings) =>
    createAnthropic({ ...settings, apiKey: undefined })("claude-sonnet-5-5");
  const played = await play({ ...anthropic, model }, []).finally(vi.unstubAllEnvs);
  expect(played).toMatchObject({ failure: "badKey", requests: 0 });
});

test("a connection that could not be made is tried again", async () => {
  const refused = new TypeError("fetch failed", { cause: new Error("connect ECONNREFUSED") });
  const model = (settings) =>
    compatible.model({ ...settings, fetch: vi.fn(settings.fetch).mockRejectedValueOnce(refused) });
  expect((await play({ ...compatible, model }, ["Done."])).chunks.at(-1)).toEqual(FINISH);
});

test.each([{ text: "On it" }, { thinking: "Hm." }, { calls: [{ name: "add_task" }] }])(
  "an overload after %j is not retried, and runs nothing",
  async (output) => {
    const played = await play(anthropic, [{ ...output, ...overloaded }, "Done."]);
    expect(played).toMatchObject({ failure: "busy", requests: 1 });
    expect(played.chunks.map(({ type }) => type)).not.toContain("tool-input-available");
  },
);

const limited = (headers) => ({ status: 429, headers });

test.each([
  [openai, limited({ "retry-after": "25" })],
  [openai, limited({ "retry-after": "26", "retry-after-ms": "25000" })],
  [anthropic, limited({ "retry-after": "Thu, 01 Jan 2026 00:00:25 GMT" })],
  [google, geminiError(429, "Quota exceeded.", { retryDelay: "25s" })],
])(
  "$name: the retry waits as long as it is asked to, with keep-alives (%#)",
  async (dialect, reply) => {
    vi.setSystemTime("2026-01-01T00:00:00Z");
    const played = await play(dialect, [reply, "Done."]);
    expect(played).toMatchObject({ failure: undefined, took: 25_000, longestSilence: 10_000 });
  },
);

test.each([
  ["3600", 0, 1],
  ["20", 20_000, 2],
])(
  "waits of %s seconds end before they add up to more than 30",
  async (seconds, took, requests) => {
    const played = await play(openai, () => limited({ "retry-after": seconds }));
    expect(played).toMatchObject({ failure: "busy", took, requests });
  },
);

test.each(["soon", "-5", ""])("a Retry-After of %j gets the usual wait", async (value) => {
  const { took } = await play(openai, [limited({ "retry-after": value }), "Done."]);
  expect(took).toBeGreaterThanOrEqual(500);
  expect(took).toBeLessThanOrEqual(1_000);
});

test.each([0, 1])("maxRetries: %i is obeyed", async (maxRetries) => {
  expect((await play(openai, () => limited(), { maxRetries })).requests).toBe(maxRetries + 1);
});

test.each(["aborts", "cancels"])(
  "a client that %s during the wait ends the retries",
  async (how) => {
    const onFinish = vi.fn();
    const { gateway, provider } = setUp(openai, () => limited({ "retry-after": "5" }), {
      onFinish,
    });
    const client = new AbortController();
    const reader = (await gateway(post(body, { signal: client.signal }))).body.getReader();
    await reader.read();
    while (log.mock.calls.length === 0) await new Promise(setImmediate);

    await (how === "aborts" ? client.abort() : reader.cancel());
    await new Promise(setImmediate);
    expect(vi.getTimerCount()).toBe(0);
    await vi.advanceTimersByTimeAsync(60_000);
    expect(provider.requests).toHaveLength(1);
    expect(onFinish.mock.calls).toMatchObject([[{ status: "stopped" }]]);
  },
);
