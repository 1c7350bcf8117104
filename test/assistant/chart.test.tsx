// @vitest-environment jsdom
import { act } from "@testing-library/react";
import { expect, test } from "vitest";
import { startChat, until } from "../providers/chatting.tsx";
import { compatible } from "../providers/dialects/compatible.ts";
import { add } from "../providers/tasks.ts";
import { inspectorTab } from "../support/inspectorTab.ts";

test("the inspector sees each state of the turn, and none of its text", async () => {
  const { inspector, actors } = inspectorTab();
  const turn = () => actors().find(({ name }) => name === "assistant");
  const app = startChat(compatible, [{ calls: [{ name: "wait" }] }, { end: "stall" }], {
    executor: { inspector },
  });
  const waiting = [];
  app.executor.register({
    id: "wait",
    desc: "Wait.",
    run: () => new Promise((end) => waiting.push(end)),
  });
  app.start(() => app.chat().send("A private request"));
  await until(() =>
    expect([waiting.length, turn().snapshots.at(-1).value]).toEqual([1, "runningCalls"]),
  );
  waiting[0]();
  await until(() => expect(app.provider.requests).toHaveLength(2));
  app.start(app.chat().stop);
  await app.idle();

  const states = turn().snapshots.map(({ value }) => value.idle ?? value.stopping ?? value);
  expect(states.filter((state, i) => state !== states[i - 1])).toEqual([
    "ready",
    "streaming",
    "runningCalls",
    "streaming",
    "stopped",
    "halted",
  ]);
  expect(JSON.stringify(turn())).not.toContain("private");
  expect(app.errors).toEqual([]);
});

test("Stop in the same tick as the message ends it", async () => {
  const app = startChat(compatible, () => ({ calls: [add("Milk")] }));
  await act(() => Promise.all([app.chat().send("Add milk"), app.chat().stop()]));
  expect([app.chat().busy, app.ran]).toEqual([false, []]);
  // AI SDK 7 drops the message altogether.
  const standing = app.chat().messages.filter(({ parts }) => parts.at(-1).type !== "data-stopped");
  expect(standing).toEqual([]);
});

test("two retries at once run a call once", async () => {
  const script = ({ items }) =>
    items.at(-1).kind === "result" ? "Added." : { calls: [add("Milk")] };
  const app = startChat(compatible, script);
  app.provider.reply({ status: 500 });
  await app.say("Add milk");
  app.start(() => [app.chat().retry(), app.chat().retry()]);
  await until(() => expect(app.texts().at(-1)).toBe("Added."));
  expect(app.ran).toEqual(["Milk"]);
});

test("after Retry a read runs again, since its answer may have changed", async () => {
  const read = { calls: [{ name: "read_page" }] };
  const app = startChat(compatible, [read, { status: 500 }, read, "None."]);
  await app.say("What is open?");
  app.tasks.length = 0;
  await app.retry();
  expect(JSON.parse(app.sent("result")[1].text).data.records).toEqual([]);
});

test("a stopped request stands again when it is retried", async () => {
  const app = startChat(compatible, [{ end: "stall" }, "Done.", "Hello."]);
  app.start(() => app.chat().send("Go"));
  await until(() => expect(app.provider.requests).toHaveLength(1));
  await act(async () => app.chat().stop());
  await app.retry();
  await app.say("Hi");
  expect(JSON.stringify(app.sent("text"))).not.toContain("stopped");
});

test("Stop ends at its deadline if the request ignores its signal", async () => {
  const requests = [];
  const app = startChat(compatible, [], { fetch: () => new Promise((it) => requests.push(it)) });
  app.start(() => app.chat().send("Go"));
  await until(() => expect(requests).toHaveLength(1));
  app.start(app.chat().stop);
  act(() => app.clock.increment(4_999));
  expect(app.chat().busy).toBe(true);
  act(() => app.clock.increment(1));
  expect(app.chat().busy).toBe(false);
});

test("reset() cancels a running call, and the next request starts afresh", async () => {
  const app = startChat(compatible, [{ calls: [{ name: "hang" }] }, "Hello."]);
  app.executor.register({ id: "hang", desc: "Never end.", run: () => new Promise(() => {}) });
  app.start(() => app.chat().send("Go"));
  await until(() => expect(app.executor.calls()).toHaveLength(1));
  app.start(app.chat().reset);
  await until(() => expect(app.chat()).toMatchObject({ messages: [], busy: false }));
  expect(app.executor.calls()[0].receipt.error.code).toBe("CANCELLED");

  await app.say("Hi");
  expect(app.provider.requests[1].items).toMatchObject([
    { text: expect.stringMatching(/^Hi\n\n<page_data>/) },
  ]);
});

test("an endpoint that never answers fails as stalled, and can be retried", async () => {
  const signals = [];
  const fetch = (_, { signal }) =>
    new Promise((_resolve, reject) => {
      signals.push(signal);
      signal.addEventListener("abort", () => reject(signal.reason));
    });
  const app = startChat(compatible, [], { fetch });
  app.start(() => app.chat().send("Go"));
  await until(() => expect(signals).toHaveLength(1));
  act(() => app.clock.increment(89_999));
  expect(app.chat().busy).toBe(true);
  await act(async () => app.clock.increment(1));
  expect(app.chat()).toMatchObject({ busy: false, failure: "stalled", error: expect.any(Error) });
  expect([signals[0].aborted, app.errors]).toEqual([true, [expect.stringContaining("90000 ms")]]);

  app.start(app.chat().retry);
  await until(() => expect(signals).toHaveLength(2));
  expect(app.chat()).toMatchObject({ busy: true, error: undefined });
});

test("anything that arrives starts the wait for the endpoint again", async () => {
  let stream;
  const fetch = async () => new Response(new ReadableStream({ start: (it) => (stream = it) }));
  const app = startChat(compatible, [], { fetch, stallMs: 1_000 });
  app.start(() => app.chat().send("Go"));
  await until(() => expect(stream).toBeDefined());
  act(() => app.clock.increment(999));
  stream.enqueue(new TextEncoder().encode(": ping\n\n"));
  await act(() => new Promise((resolve) => setTimeout(resolve)));
  act(() => app.clock.increment(999));
  expect(app.chat().busy).toBe(true);
  await act(async () => app.clock.increment(1));
  expect(app.chat()).toMatchObject({ busy: false, failure: "stalled" });
});
