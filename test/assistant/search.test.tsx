// @vitest-environment jsdom
import { act, render, renderHook, screen } from "@testing-library/react";
import { createExecutor } from "surehand";
import { useChatTools } from "surehand/assistant";
import { AgentProvider, useElementTool, useScope } from "surehand/react";
import { expect, test } from "vitest";
import { expectOnlyGrowth, startChat } from "../providers/chatting.tsx";
import { dialects } from "../providers/mockProvider.ts";

const VERBS =
  "approve archive assign cancel close copy create delete export flag import lock merge pause print publish refund rename restore share".split(
    " ",
  );
const NOUNS =
  "account address alert article asset badge booking budget campaign card category claim comment contact contract coupon course credit customer deal device discount document event expense file folder form goal group invoice issue lead lesson license meeting message note offer order payment plan policy product project quote report shipment supplier ticket".split(
    " ",
  );

/** Declares 1,000 actions, and gives the ids of those that run. */
function declareMany(executor) {
  const ran = [];
  for (const verb of VERBS) {
    for (const noun of NOUNS) {
      const id = `${verb}_${noun}`;
      executor.register({ id, desc: `${verb} the open ${noun}.`, run: () => void ran.push(id) });
    }
  }
  return ran;
}

const search = (query, name = "find_actions") => ({ calls: [{ name, args: { query } }] });
const call = (name) => ({ calls: [{ name }] });
const namesIn = ({ tools }) => tools.map(({ name }) => name);

/** The bodies that the page sends, and the outputs of its tools. */
function start(script, options = {}, dialect = dialects[0]) {
  const chat = startChat(dialect, script, options);
  const outputs = () =>
    chat.chat().messages.flatMap(({ parts }) => parts.flatMap(({ output }) => output ?? []));
  const offered = (index) => namesIn(chat.provider.requests.at(index));
  return { ...chat, outputs, offered };
}

test.for(dialects)("$name calls one of 1,000 actions after one search", async (dialect) => {
  const script = [search("share ticket"), call("share_ticket"), "Done."];
  const chat = start(script, {}, dialect);
  const ran = declareMany(chat.executor);
  await chat.say("Let Ann see this");

  expect(chat.provider.rejections()).toEqual([]);
  expect(chat.offered(0)).not.toContain("share_ticket");
  expect(chat.provider.requests.map((request) => namesIn(request).length)).toEqual([128, 128, 128]);
  expect(ran).toEqual(["share_ticket"]);
  expect(chat.texts().at(-1)).toBe("Done.");
});

test("every omitted action is named once, and a search sends only the names that moved", async () => {
  const chat = start([search("share_ticket"), "Done."]);
  declareMany(chat.executor);
  await chat.say("Hi");

  const [first, second] = chat.provider.requests.map(({ messages }) => JSON.stringify(messages));
  const all = VERBS.flatMap((verb) => NOUNS.map((noun) => `${verb}_${noun}`));
  expect(all.filter((id) => !chat.offered(0).includes(id) && !first.includes(id))).toEqual([]);
  expect(second.length - first.length).toBeLessThan(1_500);
  expect(chat.chat().omittedTools).not.toContain("share_ticket");
});

test("a request that words an action needs no search", async () => {
  const chat = start(["Hello.", call("restore_supplier"), "Done."]);
  const ran = declareMany(chat.executor);
  await chat.say("Hi");
  expect(chat.offered(0)).not.toContain("restore_supplier");
  await chat.say("Please restore these suppliers");
  expect(ran).toEqual(["restore_supplier"]);
});

test("the tools stay the same while nothing needs a place, so the prompt cache holds", async () => {
  const chat = start([call("approve_order"), "Done.", call("approve_order"), "Done.", "Bye."]);
  declareMany(chat.executor);
  for (const text of ["Approve the order", "Approve that one too", "Thanks"]) await chat.say(text);
  expect(chat.provider.requests).toHaveLength(5);
  expectOnlyGrowth(chat.provider.requests);
});

test("an omitted action that the model calls by its name is loaded for the next reply", async () => {
  const chat = start([call("share_ticket"), call("share_ticket"), "Done."]);
  const ran = declareMany(chat.executor);
  await chat.say("Hi");
  expect(ran).toEqual(["share_ticket"]);
});

test("what was found stays loaded in later turns, and in a conversation that is opened again", async () => {
  const chat = start([search("share_ticket"), "Found.", "Hello."]);
  declareMany(chat.executor);
  await chat.say("Hi");
  await chat.say("Thanks");
  expect(chat.offered(-1)).toContain("share_ticket");

  const later = start(["Hello."], { messages: chat.chat().messages });
  declareMany(later.executor);
  await later.say("Hi");
  expect(later.offered(0)).toContain("share_ticket");
});

test("with room for two actions, two searches in one reply each load their best", async () => {
  const both = { calls: [...search("share ticket").calls, ...search("pause plan").calls] };
  const chat = start([both, "Done."], { maxTools: 5 });
  declareMany(chat.executor);
  chat.executor.register({ id: "zz", desc: "Z.", run() {}, undo: { run() {} } });
  await chat.say("Hi");
  expect(chat.offered(1)).toEqual([
    "pause_plan",
    "share_ticket",
    "read_page",
    "undo_call",
    "find_actions",
  ]);
});

test.for([
  ["a description in Chinese", "给客户开发票", "zz_one"],
  ["a name in camel case", "reset password", "zzResetPassword"],
  ["another form of a word", "subscriptions", "zz_three"],
  ["a name among other words", "share zz_three ticket", "zz_three"],
])("the search finds %s", async ([, query, id]) => {
  const chat = start([search(query), "Done."]);
  declareMany(chat.executor);
  chat.executor.register({ id: "zz_one", desc: "为订单开具发票。", run() {} });
  chat.executor.register({ id: "zzResetPassword", desc: "Send a link.", run() {} });
  chat.executor.register({ id: "zz_three", desc: "End a subscription.", run() {} });
  await chat.say("Hi");
  expect(chat.outputs()[0].data.found[0]).toBe(id);
  expect(chat.offered(1)).toContain(id);
});

test("a search with no match says so, and one with no query is refused", async () => {
  const chat = start([search("xylophone"), call("find_actions"), "Sorry."]);
  declareMany(chat.executor);
  await chat.say("Hi");
  expect(chat.outputs()).toMatchObject([
    { ok: true, data: { found: [] } },
    { ok: false, error: { code: "INVALID_PARAMS" } },
  ]);
});

test("the policy is not asked about the search, but is about the action that it found", async () => {
  const policy = () => "deny";
  const chat = start([search("share_ticket"), call("share_ticket"), "No."], {
    executor: { policy },
  });
  const ran = declareMany(chat.executor);
  await chat.say("Hi");
  expect(chat.outputs()).toMatchObject([{ ok: true }, { error: { code: "PERMISSION_DENIED" } }]);
  expect(ran).toEqual([]);
});

test("an app's own find_actions keeps its name, and the search takes another", async () => {
  const chat = start([search("find_actions", "find_actions_"), call("find_actions"), "Done."]);
  declareMany(chat.executor);
  chat.executor.register({ id: "find_actions", desc: "Ours.", kind: "read", run: () => "ours" });
  await chat.say("Hi");
  expect(chat.outputs().at(-1).data).toBe("ours");
});

test("actions that have just appeared, and those of the active scope, are loaded", async () => {
  function Editor() {
    return (
      <div ref={useScope({ id: "editor", label: "Editor" })}>
        <button ref={useElementTool({ id: "zz_save", desc: "Save." })}>Save</button>
      </div>
    );
  }
  const chat = start(["Hello.", "Hello."], { maxTools: 200 });
  declareMany(chat.executor);
  render(
    <AgentProvider executor={chat.executor}>
      <Editor />
    </AgentProvider>,
  );
  act(() => screen.getByRole("button").focus());
  await chat.say("Hi");
  expect(chat.offered(0)).toHaveLength(128);
  expect(chat.offered(0)).toContain("zz_save");

  chat.executor.register({ id: "zz_new", desc: "New.", run() {} });
  await chat.say("Hi");
  expect(chat.offered(1)).toContain("zz_new");
});

test("a page whose actions all fit is offered no search", async () => {
  const chat = start(["Hello."]);
  await chat.say("Hi");
  expect(chat.offered(0)).not.toContain("find_actions");
});

test("a tool of the app's own chat that has the search's name is left to the app", () => {
  const executor = createExecutor();
  const wrapper = ({ children }) => <AgentProvider executor={executor}>{children}</AgentProvider>;
  const { result } = renderHook(() => useChatTools(), { wrapper });
  result.current.connect({ addToolOutput() {}, setMessages() {}, stop() {} });
  const toolCall = { toolCallId: "a", toolName: "find_actions", input: { query: "x" } };
  act(() => result.current.onToolCall({ toolCall }));
  expect(result.current.running).toBe(false);
});
