// @vitest-environment jsdom
import { act } from "@testing-library/react";
import { beforeEach, describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { expectOnlyGrowth, startChat, until } from "../providers/chatting.tsx";
import { anthropic } from "../providers/dialects/anthropic.ts";
import { add } from "../providers/tasks.ts";
import sample from "./conversation.v1.json" with { type: "json" };
import sample2 from "./conversation.v2.json" with { type: "json" };

const open = (script = [], options = {}) =>
  startChat(anthropic, script, { storageKey: "chat", ...options });
const said = (id, role, text) => ({ id, role, parts: [{ type: "text", text }] });

beforeEach(() => localStorage.clear());

test("after a reload the conversation is shown, and is sent again byte for byte", async () => {
  const before = open([{ thinking: "Hm.", calls: [add("Milk")] }, "Added."]);
  await before.say("Add milk");
  before.unmount();

  const after = open(["Hello."]);
  expect(after.texts()).toEqual(["Add milk", "Added."]);
  await after.say("Hi");
  expect(after.ran).toEqual([]);
  expect(after.provider.rejections()).toEqual([]);
  expectOnlyGrowth([...before.provider.requests, ...after.provider.requests]);
});

test("a conversation stored in version 1 is read", async () => {
  localStorage.setItem("chat", JSON.stringify(sample));
  const app = open(["Hello."]);
  await app.say("Hi");
  expect(app.provider.requests[0].items).toMatchObject([
    { text: 'Add milk\n\n<page_data>{"records":[]}</page_data>' },
    { kind: "call", input: { text: "Milk" } },
    { kind: "result", text: expect.stringContaining('"page_changes":{"records":[{"id":"t1"}]}') },
    { text: "Added." },
    { text: expect.stringMatching(/^Delete it\n\n\(The person stopped.*\n\nHi/) },
  ]);
});

test("a conversation stored in version 2 is read", async () => {
  localStorage.setItem("chat", JSON.stringify(sample2));
  const app = open(["Hello."]);
  expect(app.chat().letGo).toBe(30);
  await app.say("Hi");
  expect(app.texts()).toEqual(["Add milk", "Added.", "Pay and archive", "Hi", "Hello."]);
  expect(app.sent("result").map(({ text }) => JSON.parse(text))).toMatchObject([
    { ok: true },
    { ok: false, ran: true, error: { code: "OUTCOME_UNKNOWN" } },
    { ok: false, ran: false },
  ]);
});

test("a turn that a reload cuts short counts as stopped, and its call as unknown", async () => {
  const before = open([{ calls: [{ name: "hang" }] }]);
  before.executor.register({ id: "hang", desc: "Never end.", run: () => new Promise(() => {}) });
  before.start(() => before.chat().send("Go"));
  await until(() => expect(before.executor.calls()).toHaveLength(1));
  act(() => void dispatchEvent(new Event("pagehide")));

  const after = open(["Hello."]);
  await after.say("Hi");
  expect(after.sent("result")[0].text).toContain("its outcome is unknown");
  expect(after.sent("text").at(-1).text).toContain("no longer stands");
});

test.each([
  ["it is not JSON", '{"version":1,"mess'],
  ["it has no format version", "[]"],
  ["its format version is 3, and this release reads versions 1 and 2", '{"version":3}'],
  ["its list of turns is malformed", '{"version":2,"messages":[]}'],
  ["turn 1 is malformed", JSON.stringify({ ...sample2, turns: [{ id: "m1" }] })],
  ["its turns do not add up to its messages", JSON.stringify({ ...sample2, turns: [] })],
  ["message 1 is malformed", '{"version":1,"messages":[{"id":"a","role":"user","parts":[null]}]}'],
])("stored data is reported and left in place when %s", async (cause, text) => {
  localStorage.setItem("chat", text);
  const app = open(["Hello.", "Again."]);
  await app.say("Hi");
  expect(app.errors).toEqual([
    `The conversation stored under "chat" cannot be read, and was left in place: ${cause}.`,
  ]);
  expect([app.chat().storageFault, localStorage.getItem("chat")]).toEqual(["unreadable", text]);

  await act(async () => app.chat().reset());
  expect([app.chat().storageFault, localStorage.getItem("chat")]).toEqual([undefined, null]);
  await app.say("Hi");
  expect(localStorage.getItem("chat")).toContain("Again.");
});

test("a full storage is reported, and the chat goes on", async () => {
  vi.spyOn(Storage.prototype, "setItem").mockImplementation(() => {
    throw new Error("The quota was exceeded.");
  });
  const app = open(["Hello."]);
  await app.say("Hi");
  expect(app.errors).toEqual([
    'The conversation could not be saved under "chat": The quota was exceeded.',
  ]);
  expect([app.chat().storageFault, app.texts()]).toEqual(["unwritable", ["Hi", "Hello."]]);
});

test("another key is another conversation, even in the middle of a turn", async () => {
  const app = open([{ end: "stall" }, "Hello, Bo."]);
  app.start(() => app.chat().send("I am Al"));
  await until(() => expect(app.provider.requests).toHaveLength(1));
  app.rerender({ storageKey: "other" });
  await app.idle();
  await until(() => expect(app.texts()).toEqual([]));
  await app.say("I am Bo");
  expect(localStorage.getItem("other")).not.toContain("I am Al");

  app.rerender({ storageKey: "chat" });
  expect(app.texts()).toEqual(["I am Al"]);
});

describe("a sensitive value is never written", () => {
  const unlock = (args) => ({ name: "unlock", args });
  test.each([
    [
      "in a call, a request, thinking or a reply",
      "My PIN is 4321",
      [
        { calls: [{ name: "read_page" }] },
        { thinking: "It is 4321.", calls: [unlock({ pin: "4321" })] },
        "I used 4321.",
      ],
    ],
    ["as a number", "My PIN is 4321", [{ calls: [unlock({ pin: 4321 })] }, "Sorry."]],
    ["in arguments that were cut off", "Unlock", [{ calls: [unlock('{"pin":"4321')] }, "Sorry."]],
    ["under a wrong name", "Unlock", [{ calls: [unlock({ code: "4321" })] }, "Sorry."]],
    [
      "in a call that never ran",
      "Unlock",
      [{ calls: [unlock({ pin: "4321" })], end: "unfinished" }],
    ],
    ["in a request that got no reply", "My PIN is 4321", [{ status: 500 }]],
  ])("%s", async (_, request, script) => {
    const setItem = vi.spyOn(Storage.prototype, "setItem");
    const app = open(script, { pageLimit: 0 });
    const params = z.object({ pin: z.string() });
    app.executor.register({
      id: "unlock",
      desc: "Unlock.",
      params,
      sensitive: ["pin"],
      run: ({ pin }) => pin,
    });
    await app.say(request);
    app.unmount();
    expect(setItem).toHaveBeenCalled();
    // A time or a tab's number may hold those digits by chance.
    expect(JSON.stringify(setItem.mock.calls)).not.toMatch(/(?<!\d)4321(?!\d)/);

    const after = open(["Hello."]);
    await after.say("Hi");
    expect(after.texts().at(-1)).toBe("Hello.");
  });
});

describe("`messages` that arrive after mount", () => {
  const earlier = [said("a", "user", "One"), said("b", "assistant", "Two")];

  test("are shown before what was said meanwhile, and are sent", async () => {
    const app = startChat(anthropic, [{ thinking: "Hm.", text: "Hello." }, "Yes."], {
      messages: [],
    });
    await app.say("Hi");
    app.rerender({ messages: earlier });
    await app.say("Well?");
    expect(app.texts()).toEqual(["One", "Two", "Hi", "Hello.", "Well?", "Yes."]);
    expect(app.sent("text")[0].text).toBe("One");
  });

  test("change nothing when they come again, and replace the chat when they are others", async () => {
    const app = startChat(anthropic, ["Hello."]);
    app.rerender({ messages: earlier });
    await app.say("Hi");
    app.rerender({ messages: structuredClone(earlier) });
    app.rerender({ messages: app.chat().messages });
    expect(app.texts()).toEqual(["One", "Two", "Hi", "Hello."]);

    app.rerender({ messages: [said("c", "user", "Other")] });
    expect(app.texts()).toEqual(["Other"]);
    await act(async () => app.chat().reset());
    app.rerender({ messages: [said("c", "user", "Other")] });
    expect(app.texts()).toEqual([]);
  });
});

test("after a reload a failed turn is still explained, and Retry repeats no write", async () => {
  const before = open([{ calls: [add("Milk")] }, { status: 429 }]);
  await before.say("Add milk");
  before.unmount();

  const after = open([{ calls: [add("Milk")] }, "Added."]);
  expect(after.chat()).toMatchObject({ failure: "busy", error: expect.any(Error) });
  await after.retry();
  expect([after.ran, after.texts().at(-1)]).toEqual([[], "Added."]);
  after.unmount();
  expect(open().chat().error).toBeUndefined();
});

test.each([
  [{ notice: "length" }, { notice: "length", error: undefined }],
  [{ failure: "fromALaterRelease" }, { failure: undefined, error: expect.any(Error) }],
])("the stored ending %j is read", (ending, expected) => {
  localStorage.setItem("chat", JSON.stringify({ ...sample, ending }));
  expect(open().chat()).toMatchObject(expected);
});

describe.each([undefined, "chat"])("`messages` under the key %s", (storageKey) => {
  const earlier = [said("a", "user", "One"), said("b", "assistant", "Two")];

  test("that become empty clear the conversation, and `undefined` does not", async () => {
    const app = open(["Hello.", "Yes."], { storageKey });
    app.rerender({ messages: earlier });
    await app.say("Hi");
    app.rerender({ messages: undefined });
    expect(app.texts()).toEqual(["One", "Two", "Hi", "Hello."]);
    app.rerender({ messages: [] });
    expect([app.texts(), localStorage.getItem("chat")]).toEqual([[], null]);
    await app.say("Well?");
    expect(app.sent("text")).toHaveLength(1);
  });

  test("that change with the key leave the other key's conversation alone", async () => {
    localStorage.setItem("other", JSON.stringify(sample));
    const app = open([], { storageKey });
    app.rerender({ messages: earlier });
    app.rerender({ storageKey: "other", messages: [] });
    expect([app.texts()[0], localStorage.getItem("other")]).toEqual([
      "Add milk",
      JSON.stringify(sample),
    ]);
  });
});

test("`messages` that arrive late are stored before the turns that were there", async () => {
  const app = open(["Hello.", "Yes."]);
  await app.say("Hi");
  app.rerender({ messages: [said("a", "user", "One"), said("b", "assistant", "Two")] });
  await app.say("Well?");
  app.unmount();
  expect(open().texts()).toEqual(["One", "Two", "Hi", "Hello.", "Well?", "Yes."]);
});
