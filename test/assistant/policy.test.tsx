// @vitest-environment jsdom
import { act, cleanup, renderHook } from "@testing-library/react";
import { StrictMode } from "react";
import { createExecutor } from "surehand";
import { useChatTools } from "surehand/assistant";
import { AgentProvider, useExecutor, useFormTool } from "surehand/react";
import { afterEach, expect, test } from "vitest";
import { never } from "../support/executor.ts";
import { denying, ORDER, payroll, SALARY, STATE } from "../support/payroll.ts";
import { addedBy, endsWith, log, say, startChat, until } from "./chatting.tsx";

const raise = { name: "raise", args: { record: "pay-1", amount: 5 } };

afterEach(() => localStorage.clear());

function Guard({ policy, children }) {
  return (
    <AgentProvider executor={useExecutor()} policy={policy}>
      {children}
    </AgentProvider>
  );
}

function Form() {
  const ref = useFormTool({ id: "note", desc: "Write a note." });
  return (
    <form ref={ref}>
      <input name="room" aria-label="Room" defaultValue="north-wing" />
      <select name="about" aria-label="About">
        <option value="2">Grace Hopper</option>
      </select>
    </form>
  );
}

async function start(policy, script, { declared, ...props } = {}) {
  const beside = (
    <Guard policy={policy}>
      <Form />
    </Guard>
  );
  const chat = await startChat(StrictMode, script, { beside, ...props });
  const db = payroll(chat.executor, declared);
  const sent = () =>
    JSON.stringify([chat.bodies, chat.provider.requests.map((it) => [it.messages, it.tools])]);
  return { ...chat, db, sent };
}

test.each([
  ["denies everything", () => ({ deny: "No" })],
  ["denies reads later", async (request) => denying()(request)],
  ["asks about reads", ({ action }) => (action.kind === "read" ? "confirm" : "allow")],
])("nothing of the page is sent if the policy %s", async (_, policy) => {
  const { sent, provider } = await start(policy, [
    { calls: [raise, { name: "close_year" }] },
    { text: "Over" },
  ]);
  say("Go");
  await endsWith("Over");

  for (const hidden of [SALARY, ORDER, STATE]) expect(sent()).not.toMatch(hidden);
  expect(provider.requests[0].messages.at(-1).content).toContain('"withheld":');
});

test("the overview has the types that an async policy allows, and follows it", async () => {
  let denied = "salary";
  const chat = await start(
    async (request) => denying(denied)(request),
    [{ text: "One" }, { text: "Two" }],
  );
  say("Go");
  await endsWith("One");
  expect(chat.sent()).not.toMatch(SALARY);
  for (const shown of [ORDER, STATE]) expect(chat.sent()).toMatch(shown);

  denied = "order";
  say("Again");
  await endsWith("Two");
  expect(JSON.stringify(chat.bodies[1].page)).not.toMatch(ORDER);
  expect(JSON.stringify(addedBy(chat))).toMatch(SALARY);
  expect(addedBy(chat).withheld).toContain('"order"');
});

test("a policy that hangs delays the request, and gets no overview sent", async () => {
  const { sent, clock } = await start(never, [{ text: "Over" }]);
  say("Go");
  await until(() => {
    clock.increment(5_000);
    expect(sent()).toContain("withheld");
  });
  await endsWith("Over");
  expect(sent()).not.toMatch(ORDER);
});

test("a late refusal reaches the model without its reason", async () => {
  let refuse;
  const outcome = () => new Promise((_, reject) => (refuse = reject));
  const chat = await start(
    denying("salary"),
    [{ calls: [raise] }, { text: "One" }, { text: "Two" }],
    {
      declared: { outcome },
    },
  );
  say("Go");
  await until(() => {
    chat.clock.increment(refuse ? 30_000 : 0);
    expect(chat.executor.calls()[0].receipt).toBeDefined();
  });
  await endsWith("One");
  await act(async () => refuse(new Error("It stays 91234")));
  say("Again");
  await endsWith("Two");

  expect(addedBy(chat).late).toMatchObject([{ action: "raise", record: "pay-1", ok: false }]);
  expect(chat.sent()).not.toMatch(SALARY);
});

test("the person sees what changed, also after a reload, and the gateway does not", async () => {
  const props = { storageKey: "chat" };
  const first = await start(denying("salary"), [{ calls: [raise] }, { text: "One" }], props);
  const shown = () => log().getByRole("group", { name: /Set a salary/ }).textContent;
  say("Go");
  await endsWith("One");
  expect(shown()).toMatch(/Ada Lovelace.*91,?234 → 5/);
  cleanup();

  const second = await start(denying("salary"), [{ text: "Two" }], props);
  say("Again");
  await endsWith("Two");
  expect(shown()).toMatch(/Ada Lovelace.*91,?234 → 5/);
  expect(first.sent() + second.sent()).not.toMatch(SALARY);
});

test("a call that a reload cut short names its withheld row to the person alone", async () => {
  const props = { storageKey: "chat" };
  const declared = { desc: "Pay Ada Lovelace.", outcome: never };
  const first = await start(denying("salary"), [{ calls: [raise] }], { ...props, declared });
  say("Go");
  await until(() => expect(first.db.salaries[0].amount).toBe(5));
  // What a crash would leave.
  const stored = localStorage.getItem("chat");
  cleanup();
  await act(async () => {});
  localStorage.setItem("chat", stored);

  const second = await start(denying("salary"), [{ text: "Two" }], props);
  say("Again");
  await endsWith("Two");
  expect(second.sent()).toContain("OUTCOME_UNKNOWN");
  expect(second.sent()).not.toMatch(SALARY);
  expect(log().getAllByRole("group", { name: /Pay Ada Lovelace/ })).not.toEqual([]);
});

test("`body` can be read at once under any policy, and has more when an async one is awaited", async () => {
  function bodyUnder(policy) {
    const executor = createExecutor({ policy });
    payroll(executor);
    const wrapper = ({ children }) => <AgentProvider executor={executor}>{children}</AgentProvider>;
    return renderHook(() => useChatTools(), { wrapper }).result.current.body();
  }
  expect(JSON.stringify({ ...bodyUnder(denying("salary")) })).toMatch(ORDER);

  const body = bodyUnder(async () => "allow");
  expect({ ...body }.tools.map(({ name }) => name)).toContain("raise");
  expect(JSON.stringify({ ...body })).not.toMatch(ORDER);
  expect(JSON.stringify(await Promise.resolve(body))).toMatch(ORDER);

  const extended = await Promise.resolve({ ...body, tenant: "a", tools: [] });
  expect(extended).toMatchObject({ tenant: "a", tools: [] });
  expect(JSON.stringify(extended.page)).toMatch(ORDER);
});
