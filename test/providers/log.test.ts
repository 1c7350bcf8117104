import { inspect } from "node:util";
import { createGateway } from "surehand/gateway";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { addTask, assistant, callPart, chunksOf, modelOf, post, user } from "../gateway/harness.ts";
import { openai } from "./dialects/openai.ts";
import { setUp } from "./harness.ts";
import { dialects } from "./mockProvider.ts";

const PIN = "4921";
const WORDS = "correct horse";
const ODD = 'pä"ss/w@rd';
const LEAK = /492|921|correct|horse|w@rd|w%40rd|u00e4|ä|swordfish/i;

const messages = [
  user(`My phrase is ${WORDS}`),
  assistant(callPart("a", { input: { pin: Number(PIN), password: ODD } })),
];

let lines;
beforeEach(() => {
  lines = [];
  const record = (...args) =>
    void lines.push(args.map((it) => (typeof it === "string" ? it : inspect(it))).join(" "));
  for (const level of ["error", "warn", "info", "log"]) {
    vi.spyOn(console, level).mockImplementation(record);
  }
  vi.spyOn(process, "emitWarning").mockImplementation(record);
});

async function askWith(model) {
  const gateway = createGateway({ model, authorize: () => true, maxRetries: 0 });
  return chunksOf(await gateway(post({ messages, tools: [addTask] })));
}

const answering = (dialect, respond) =>
  dialect.model({
    baseURL: "http://127.0.0.1/v1",
    apiKey: "mock",
    fetch: async (_, init) => respond(init.body),
  });

describe.each(dialects)("$name", (dialect) => {
  test("a 400 that quotes the request is logged without it", async () => {
    const quote = (body) => `Invalid request: ${body.slice(body.indexOf(WORDS))}`;
    const respond = (body) => Response.json(dialect.errorBody(400, quote(body)), { status: 400 });
    await askWith(answering(dialect, respond));
    expect(lines).toContainEqual(expect.stringContaining("HTTP 400: Invalid request: [hidden]"));
    expect(lines.join()).not.toMatch(LEAK);
  });

  test.each([
    ["is cut off", `{"arguments":"{\\"pin\\":\\"${PIN}\\",\\"new\\":\\"swordfish`],
    ["is not JSON", "swordfish"],
    ["has another shape", JSON.stringify({ candidates: "swordfish", choices: PIN })],
  ])("a chunk that %s is logged without its text", async (_, data) => {
    const headers = { "content-type": "text/event-stream" };
    const chunks = await askWith(
      answering(dialect, () => new Response(`data: ${data}\n\n`, { headers })),
    );
    expect(chunks.at(-1).type).toBe("error");
    // Version 7's Anthropic adapter replaces the error of a first chunk with its own.
    expect(lines).toContainEqual(expect.stringMatching(/sent a chunk that|Anthropic stream error/));
    expect(lines.join()).not.toMatch(LEAK);
  });

  test("arguments that are cut off stay out of the log", async () => {
    const calls = [{ name: "add_task", args: `{"pin":"${PIN}","new":"swordfish` }];
    await setUp(dialect, [{ calls, finish: "length" }]).ask();
    expect(lines.join()).not.toMatch(LEAK);
  });
});

test("an adapter's warning that quotes the model's reasoning is logged without it", async () => {
  const thought = { type: "reasoning", text: `The PIN is ${PIN}.` };
  await setUp(openai).ask([user("Hi"), assistant(thought, callPart("a"))]);
  expect(lines).toContainEqual(expect.stringContaining("parts are not supported"));
  expect(lines.join()).not.toMatch(LEAK);
});

test.each([
  [`Bad value ${PIN} in pin`, "Bad value [hidden] in pin"],
  [`Bad value ${WORDS} here`, "Bad value [hidden] here"],
  ["Bad value CORRECT hors...", "Bad value [hidden]"],
  [`Bad value ${ODD} here`, "Bad value [hidden] here"],
  [`Bad value ${encodeURIComponent(ODD)} here`, "Bad value [hidden] here"],
  ["Bad value p\\u00e4 here", "Bad value [hidden] here"],
  ["'swordfish' isn't allowed", "[hidden] isn't allowed"],
  ['Cut off at "swordfish and', "Cut off at [hidden]"],
  ["Bad input_value={'new': swordfish}", "Bad input_value= [hidden]"],
  [
    "Invalid schema for function 'add_task': no items",
    "Invalid schema for function 'add_task': no items",
  ],
  ["messages.1.content: Field required", "messages.1.content: Field required"],
  [{ error: { code: "server_error", input: "swordfish" } }, "server_error"],
  [{ input: "swordfish" }, "An error with no message."],
])("the log shows %j as %j", async (error, line) => {
  await askWith(modelOf([{ type: "error", error }]));
  expect(lines).toEqual([`Surehand gateway: ${line}`]);
});

test("an authorize that fails to parse the body is logged without the body", async () => {
  const authorize = (request) => request.clone().json();
  await createGateway({ model: modelOf([]), authorize })(post({}, { body: "swordfish" }));
  expect(lines).toEqual(["Surehand gateway: Some text is not valid JSON."]);
});
