import { createOpenAI } from "@ai-sdk/openai";
import { streamText } from "ai";
import fc from "fast-check";
import { toToolSet } from "surehand/gateway";
import { describe, expect, test, vi } from "vitest";
import { assistant, callPart, messageOf, user } from "../gateway/harness.ts";
import { anthropic } from "./dialects/anthropic.ts";
import { bedrockAnthropic, bedrockClaude, bedrockMistral, converse } from "./dialects/bedrock.ts";
import { compatible } from "./dialects/compatible.ts";
import { SIGNATURE } from "./dialects/google.ts";
import { mistral } from "./dialects/mistral.ts";
import { openai } from "./dialects/openai.ts";
import { setUp } from "./harness.ts";
import { allDialects, mockProvider } from "./mockProvider.ts";
import { add } from "./tasks.ts";

const HALF = "🍕"[0];
const step = { type: "step-start" };
const text = (words) => ({ type: "text", text: words });

/** Two requests: one that the model answers with a call, and the next, with the call's result. */
async function afterCall(dialect, options) {
  const script = [{ thinking: "Hm.", text: "On it.", calls: [add("Milk")] }, "Done."];
  const { ask, provider } = setUp(dialect, script, options);
  await ask([user("Hi"), await messageOf(await ask())]);
  return { ...provider.requests[1], rejections: provider.rejections() };
}

const pizzaTool = {
  name: "order",
  description: `Order a ${HALF}`,
  inputSchema: {
    type: "object",
    properties: {
      dish: { type: "string", enum: [`Pizza ${HALF}`, "Pizza 🍕"], description: "🍕"[1] },
      [`size ${HALF}`]: { enum: [1, HALF] },
    },
  },
};

describe.each(allDialects)("$name", (dialect) => {
  test("messages in any order are accepted, and no text or call is lost", async () => {
    const signed = { callProviderMetadata: { google: { thoughtSignature: SIGNATURE } } };
    const page = { type: "data-page", data: { version: 1, overview: { records: [] } } };
    const reply = fc.constantFrom(
      [],
      [step],
      [step, text("Said.")],
      [step, callPart("functions.add_task:0", signed)],
      [step, callPart("b", { ...signed, state: "input-available" })],
      [step, callPart("c", signed), step, text("Said.")],
    );
    const message = fc.oneof(
      fc.constant(user("Asked.")),
      fc.constant({ ...user(""), parts: [text("Asked."), { type: "data-stopped" }] }),
      fc.tuple(fc.subarray([page]), reply).map((parts) => assistant(...parts.flat())),
    );
    const { ask, provider } = setUp(dialect, () => "Done.");
    const count = (value, words) => JSON.stringify(value).split(words).length - 1;

    await fc.assert(
      fc.asyncProperty(
        fc.array(message, { minLength: 3, maxLength: 7 }),
        fc.nat(8),
        async (others, at) => {
          const messages = others.toSpliced(at, 0, user("Asked."));
          await ask(messages, { page: { records: [{ id: "t1" }] } });
          const { rejected, items } = provider.requests.at(-1);
          expect(rejected).toBeUndefined();
          // A history that ends in a reply is a retry, which leaves that reply out.
          const isRetry = messages.at(-1).role === "assistant";
          for (const words of ["Asked.", "Milk", ...(isRetry ? [] : ["Said."])]) {
            expect(count(items, words)).toBe(count(messages, words));
          }
        },
      ),
      { numRuns: Number(process.env.PROPERTY_RUNS ?? 12), seed: 22 },
    );
  });

  test("half an emoji anywhere fails no request, and such an option can still be chosen", async () => {
    const calls = [{ name: "order", args: { dish: "Pizza \uFFFD" } }];
    const { ask, provider } = setUp(dialect, [{ calls }, "Done."], { system: () => HALF });
    const rest = { tools: [pizzaTool], page: { records: [{ id: "1", [HALF]: HALF }] } };
    const reply = await messageOf(await ask([user(`Hi 🍕${HALF}`)], rest));
    const call = reply.parts.at(-1);
    expect(call.input).toEqual({ dish: `Pizza ${HALF}` });

    Object.assign(call, { state: "output-available", output: { [HALF]: HALF } });
    await ask([user(`Hi 🍕${HALF}`), reply], rest);
    expect(provider.rejections()).toEqual([]);
    expect(provider.requests[1].items[0].text).toMatch(/^Hi 🍕\uFFFD\n/);
  });

  test("onFinish gets the tokens that the provider reported", async () => {
    const onFinish = vi.fn();
    await setUp(dialect, ["Done."], { onFinish }).ask();
    expect(onFinish.mock.calls).toMatchObject([
      [{ status: "finished", usage: { inputTokens: 1, outputTokens: 1, totalTokens: 2 } }],
    ]);
  });
});

test("toToolSet repairs half an emoji too, and gives the page its own option back", async () => {
  const calls = [{ name: "order", args: { dish: "Pizza \uFFFD" } }];
  const { model } = mockProvider(anthropic, [{ calls }]);
  const reply = streamText({ model, prompt: "Hi", tools: toToolSet([pizzaTool]) });
  expect(await reply.toolCalls).toMatchObject([{ input: { dish: `Pizza ${HALF}` } }]);
});

test.each([mistral, bedrockMistral])(
  "$name: a repeated call id fails no later request",
  async (dialect) => {
    const again = { calls: [{ ...add("Milk"), id: "abcdefghi" }] };
    const { ask, provider } = setUp(dialect, [again, again, "Done."]);
    const messages = [user("Hi")];
    for (let turn = 0; turn < 3; turn++) messages.push(await messageOf(await ask(messages)));
    expect(provider.rejections()).toEqual([]);
    expect(provider.requests[2].items.filter(({ kind }) => kind === "call")).toHaveLength(2);
  },
);

describe("caching", () => {
  /** Where in the request a key occurs, and with what value. */
  function marksIn(value, name, path = "") {
    return Object.entries(value ?? {}).flatMap(([key, inner]) => {
      if (key === name) return [[path.split(".", 3).join("."), inner]];
      return typeof inner === "object" ? marksIn(inner, name, path ? `${path}.${key}` : key) : [];
    });
  }
  const inPlaces = (mark) =>
    ["system", "messages.0", "messages.2"].map((place) => [expect.stringContaining(place), mark]);
  const hour = { type: "ephemeral", ttl: "1h" };
  const profile = converse(
    "bedrock-claude",
    "arn:aws:bedrock:mock:0:application-inference-profile/a",
    true,
  );
  const oldClaude = converse("bedrock-claude", "anthropic.claude-3-haiku-20240307-v1:0");

  test.each([
    ["Anthropic", anthropic, {}, [["", { type: "ephemeral" }]]],
    [
      "Anthropic, with other options",
      anthropic,
      { anthropic: { effort: "low" } },
      [["", { type: "ephemeral" }]],
    ],
    ["Anthropic, for an hour", anthropic, { anthropic: { cacheControl: hour } }, [["", hour]]],
    ["Anthropic, turned off", anthropic, { anthropic: { cacheControl: null } }, []],
    ["InvokeModel", bedrockAnthropic, {}, inPlaces({ type: "ephemeral" })],
    [
      "InvokeModel, for an hour",
      bedrockAnthropic,
      { anthropic: { cacheControl: hour } },
      inPlaces(hour),
    ],
    ["Converse", bedrockClaude, {}, inPlaces({ type: "default" })],
    ["Converse, turned off", bedrockClaude, { bedrock: { cachePoint: null } }, []],
    ["Converse, with a Claude that cannot cache", oldClaude, {}, []],
    [
      "Converse, by ARN, turned on",
      profile,
      { bedrock: { cachePoint: { type: "default" } } },
      inPlaces({ type: "default" }),
    ],
  ])("%s", async (_, dialect, providerOptions, marks) => {
    const { body, items, rejections } = await afterCall(dialect, { providerOptions });
    expect(rejections).toEqual([]);
    expect([...marksIn(body, "cache_control"), ...marksIn(body, "cachePoint")]).toEqual(marks);
    expect(items.filter(({ kind }) => kind === "thinking")).toHaveLength(1);
  });
});

describe("OpenAI's Responses API", () => {
  test("is sent earlier replies whole, with the app's options beside ours", async () => {
    const providerOptions = { openai: { reasoningEffort: "low" } };
    const { body, items, rejections } = await afterCall(openai, { providerOptions });
    expect(rejections).toEqual([]);
    expect(body).toMatchObject({ store: false, reasoning: { effort: "low" } });
    expect(items.slice(1, 3)).toEqual([
      { kind: "thinking" },
      { kind: "text", role: "assistant", text: "On it." },
    ]);
  });

  test("accepts a conversation from when its replies were stored", async () => {
    const stored = setUp(openai, [{ thinking: "Hm.", text: "Hello." }], {
      providerOptions: { openai: { store: true } },
    });
    const reply = await messageOf(await stored.ask());
    expect(stored.provider.requests[0].body.store).toBe(true);

    const { ask, provider } = setUp(openai);
    await ask([user("Hi"), reply, user("Go on")]);
    expect(provider.rejections()).toEqual([]);
    expect(provider.requests[0].items.map((item) => item.text)).toEqual(["Hi", "Hello.", "Go on"]);
  });

  test("is the only API that is sent `store`, which others may refuse", async () => {
    const chat = { ...compatible, model: (settings) => createOpenAI(settings).chat("scripted") };
    expect((await afterCall(chat)).body).not.toHaveProperty("store");
  });
});
