import { AsyncLocalStorage } from "node:async_hooks";
import { beforeEach, expect, test, vi } from "vitest";
import { chunksOf, finish, modelOf, post, setUp, user } from "./harness.ts";

const body = { messages: [user("Hi")] };
const from = (name) => post(body, { headers: { "content-type": "application/json", name } });

let log;
beforeEach(() => void (log = vi.spyOn(console, "error").mockImplementation(() => {})));

test("a system function is asked for each allowed request, and may read a clone of its body", async () => {
  const system = vi.fn(async (request) => {
    const { messages } = await request.clone().json();
    return `${request.headers.get("name")} sent ${messages.length}.`;
  });
  const authorize = (request) => request.headers.get("name") !== "Eve";
  const { gateway, provider } = await setUp(() => "Hello.", { system, authorize });
  for (const name of ["Ada", "Eve", "Bo"]) await (await gateway(from(name))).text();

  expect(system).toHaveBeenCalledTimes(2);
  expect(provider.requests.map(({ messages }) => messages[0].content)).toEqual([
    expect.stringMatching(/^You operate.*\n\nAda sent 1\.$/s),
    expect.stringMatching(/^You operate.*\n\nBo sent 1\.$/s),
  ]);
});

test.each([
  [() => Promise.reject(new Error("No database")), "No database"],
  [() => ({ text: "Be brief." }), "must return text"],
])(
  "a system function that fails (%#) is a 500, and the model is not asked",
  async (system, line) => {
    const { gateway, provider } = await setUp(["Hello."], { system });
    expect((await gateway(post(body))).status).toBe(500);
    expect(log.mock.calls).toEqual([[expect.stringContaining(line)]]);
    expect(provider.requests).toEqual([]);
  },
);

test("onFinish gets each request that went to the model, once", async () => {
  const onFinish = vi.fn();
  const { gateway } = await setUp(["Hello.", { status: 400 }, { text: "He", end: "stall" }], {
    onFinish,
  });
  const requests = [post(body), post(body), post(body)];
  await (await gateway(post({}))).text();
  await (await gateway(requests[0])).text();
  await (await gateway(requests[1])).text();
  for await (const piece of (await gateway(requests[2])).body) {
    if (Buffer.from(piece).includes("text-start")) break;
  }

  await vi.waitFor(() => expect(onFinish).toHaveBeenCalledTimes(3));
  const ends = onFinish.mock.calls.map(([end]) => end);
  expect(ends.map(({ request, status }) => [requests.indexOf(request), status])).toEqual([
    [0, "finished"],
    [1, "failed"],
    [2, "stopped"],
  ]);
  expect(ends[2].usage).toHaveProperty("totalTokens", undefined);
});

test.each([
  [
    "throws",
    () => {
      throw new Error("No database");
    },
    1,
  ],
  ["rejects", () => Promise.reject({ message: "No database", statusCode: 401 }), 1],
  ["never ends", () => new Promise(() => {}), 0],
])("an onFinish that %s does not change the reply", async (_, onFinish, lines) => {
  const { gateway } = await setUp(["Hello."], { onFinish });
  const chunks = await chunksOf(await gateway(post(body)));
  expect(chunks).toEqual(await (await setUp(["Hello."])).ask());
  expect(log.mock.calls).toEqual(
    Array.from({ length: lines }, () => ["Surehand gateway: onFinish failed <- No database"]),
  );
});

test("the model and onFinish run in the request's async context, wherever the reply is read", async () => {
  const context = new AsyncLocalStorage();
  const seen = [];
  const note = () => void seen.push(context.getStore());
  const model = modelOf([finish("stop", "stop")]);
  const { doStream } = model;
  model.doStream = (options) => (note(), doStream(options));
  const { gateway } = await setUp([], { model, onFinish: note });

  const response = await context.run("request", () => gateway(post(body)));
  await response.text();
  expect(seen).toEqual(["request", "request"]);
});
