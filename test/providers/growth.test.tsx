// @vitest-environment jsdom
import { describe, expect, test } from "vitest";
import { messageOf, user } from "../gateway/harness.ts";
import { expectOnlyGrowth, startChat, until } from "./chatting.tsx";
import { anthropic } from "./dialects/anthropic.ts";
import { setUp } from "./harness.ts";
import { dialects } from "./mockProvider.ts";
import { add } from "./tasks.ts";

const thinks = (...calls) => ({ thinking: "Hm.", calls });
const answers = (text) => ({ thinking: "Hm.", text });
const completeAll = { name: "complete_all" };

describe.each(dialects)("$name", (dialect) => {
  test("each request repeats the one before it, and adds only what changed", async () => {
    const app = startChat(dialect, [
      thinks(add("Milk")),
      thinks(completeAll),
      answers("Done."),
      thinks(add("Eggs"), { name: "no_such_tool" }),
      answers("Added."),
      answers("Yes."),
    ]);
    await app.say("Add milk and complete all");
    const [afterAdding, afterCompleting] = app.sent("result").map(({ text }) => JSON.parse(text));
    expect(afterAdding.page_changes).toEqual({
      records: { added: [{ at: 2, id: "t3", fields: { text: "Milk", done: false } }] },
      state: [{ key: "open", value: 3 }],
    });
    expect(afterCompleting.page_changes).toEqual({
      records: { updated: ["t1", "t2", "t3"].map((id) => ({ id, fields: { done: true } })) },
      state: [{ key: "open", value: 0 }],
      unavailable: [{ action: "complete_all", reason: "No task is open" }],
    });

    app.tasks.shift();
    await app.say("Add eggs");
    await app.say("Is that all?");
    expect(
      app
        .sent("text")
        .filter(({ role }) => role === "user")
        .map(({ text }) => text),
    ).toEqual([
      expect.stringMatching(/^Add milk and complete all\n\n<page_data>.*Water the plants/),
      'Add eggs\n\n<page_changes>{"records":{"removed":[{"id":"t1"}]}}</page_changes>',
      "Is that all?",
    ]);
    expect(app.provider.rejections()).toEqual([]);
    expect(app.provider.requests).toHaveLength(6);
    expect(app.sent("thinking")).toHaveLength(5);
    expectOnlyGrowth(app.provider.requests);
  });

  test("failures, retries and stops only add to the conversation", async () => {
    const app = startChat(dialect, [
      { status: 500 },
      thinks(add("Milk")),
      { text: "I ha", end: "unfinished" },
      { status: 500 },
      { end: "stall" },
      answers("Hello."),
    ]);
    await app.say("Add milk");
    app.tasks.pop();
    await app.retry();
    app.tasks.shift();
    await app.retry();
    app.start(() => app.chat().send("Delete everything"));
    await until(() => expect(app.chat().messages).toHaveLength(4));
    await until(() => expect(app.provider.requests).toHaveLength(5));
    app.start(app.chat().stop);
    await app.idle();
    await app.say("Hi");

    expect(app.texts().at(-1)).toBe("Hello.");
    expect(app.provider.rejections()).toEqual([]);
    expectOnlyGrowth(app.provider.requests);
  });

  test("the conversation goes on when the tools change, and when they change back", async () => {
    const app = startChat(dialect, [
      thinks({ name: "open_editor" }),
      thinks({ name: "close_editor" }),
      thinks(add("Milk")),
      answers("Done."),
    ]);
    app.executor.register({
      id: "open_editor",
      desc: "Open the editor.",
      run() {
        const close = app.executor.register({
          id: "close_editor",
          desc: "Close it.",
          run: () => close(),
        });
      },
    });
    await app.say("Go");

    const { requests } = app.provider;
    expect(app.provider.rejections()).toEqual([]);
    expect(requests.map(({ tools }) => tools.length)).toEqual([5, 6, 5, 5]);
    expect(app.texts()).toEqual(["Go", "Done."]);
    expectOnlyGrowth(requests.slice(2));
    // Only Claude's thinking is bound to the tools, and only the block from the other page is left out.
    expect(app.sent("thinking")).toHaveLength(dialect === anthropic ? 2 : 3);
  });

  test("a client that sends `page` but drops the gateway's notes is still answered", async () => {
    const { ask, provider } = setUp(dialect, [thinks(add("Milk")), "Done."]);
    const reply = await messageOf(await ask([user("Hi")], { page: { records: [] } }));
    const parts = reply.parts.filter(({ type }) => type !== "data-page");
    await ask([user("Hi"), { ...reply, parts }], { page: { records: [{ id: "t1" }] } });

    expect(provider.rejections()).toEqual([]);
    expect(provider.requests[1].items[0].text).toContain(
      'Hi\n\n<page_data>{"records":[{"id":"t1"}],',
    );
  });

  test("only Anthropic is asked to cache the prompt", async () => {
    const { ask, provider } = setUp(dialect);
    await ask();
    const asked = JSON.stringify(provider.requests[0].body).match(/"cache_?control":{.*?}/gi);
    expect(asked).toEqual(dialect === anthropic ? ['"cache_control":{"type":"ephemeral"}'] : null);
  });
});

test("with no overview, the model still learns that a tool is unavailable", async () => {
  const app = startChat(anthropic, [thinks(completeAll), "Done."], { pageLimit: 0 });
  await app.say("Complete all");
  expect(JSON.parse(app.sent("result")[0].text).page_changes).toEqual({
    unavailable: [{ action: "complete_all", reason: "No task is open" }],
  });
  expect(JSON.stringify(app.provider.requests[0].body)).not.toContain("Water the plants");
});
