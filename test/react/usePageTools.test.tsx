// @vitest-environment jsdom
// What the hook does for any library. test/chats has the recipes, on the real ones.
import { act, renderHook } from "@testing-library/react";
import { StrictMode } from "react";
import { renderToString } from "react-dom/server";
import { createExecutor } from "surehand";
import { AgentProvider, usePageTools } from "surehand/react";
import { afterEach, expect, test, vi } from "vitest";

const STORED = "surehand:begun-writes:1";

afterEach(() => {
  vi.unstubAllGlobals();
  localStorage.clear();
});

/** A page with one write, `pay`, and a chat. `pay` may be given other keys. */
function setUp(pay = {}, options = {}, policy?) {
  const executor = createExecutor({ policy });
  const run = vi.fn(pay.run);
  const prompts = [];
  executor.register({ id: "pay", desc: "Pay.", ...pay, run });
  executor.exposeState("balance", () => 120);
  executor.onConfirm((request) => void prompts.push(request));
  const wrapper = ({ children }) => (
    <StrictMode>
      <AgentProvider executor={executor}>{children}</AgentProvider>
    </StrictMode>
  );
  function mount() {
    const hook = renderHook(() => usePageTools({ chatUrls: ["/api/talk/"], ...options }), {
      wrapper,
    });
    const tool = () => hook.result.current.tools.find(({ name }) => name === "pay");
    return { ...hook, tool, pay: (call) => tool().execute({}, call) };
  }
  return { executor, run, prompts, mount, ...mount() };
}

const never = () => new Promise(() => {});
const until = (check) => vi.waitFor(check, { interval: 1, timeout: 60_000 });

test("the tools stay the same array until they change", async () => {
  const { executor, result, rerender } = setUp();
  const { tools, context } = result.current;
  expect(tools.map(({ name }) => name)).toEqual(["pay", "read_page"]);
  rerender();
  await act(async () => executor.notify());
  expect(result.current.tools).toBe(tools);

  const remove = await act(async () => executor.register({ id: "ask", desc: "Ask.", run() {} }));
  expect(result.current.tools).toHaveLength(3);
  await act(async () => remove());
  expect(result.current.tools).toHaveLength(2);
  expect(result.current.allTools[0]).toMatchObject({ name: "ask", removed: true });
  expect(result.current.context).toBe(context);
});

test("the Standard Schema accepts anything, and gives a copy of the JSON Schema", () => {
  const { inputSchema, standardSchema } = setUp().tool();
  const { validate, jsonSchema } = standardSchema["~standard"];
  expect(validate({ wrong: 1 })).toEqual({ value: { wrong: 1 } });
  expect(jsonSchema.input()).toEqual(inputSchema);
  expect(jsonSchema.input()).not.toBe(inputSchema);
});

test("stop() closes the prompt and starts no write, for a library that passes no signal", async () => {
  const { result, tool, pay, run, prompts } = setUp({ confirm: "always" });
  const handedOut = tool();
  const receipts = [pay(), pay()];
  await until(() => expect(prompts).toHaveLength(1));
  act(() => result.current.stop());
  receipts.push(handedOut.execute({}));

  for (const receipt of await Promise.all(receipts))
    expect(receipt).toMatchObject({ ran: false, error: { code: "CANCELLED" } });
  expect(prompts).toMatchObject([{ signal: { aborted: true } }]);
  expect(run).not.toHaveBeenCalled();

  const next = pay();
  await until(() => prompts[1].approve());
  expect(await next).toMatchObject({ ok: true });
});

test("stop() ends a run, of which the context then tells", async () => {
  const { result, pay, run } = setUp({ run: never });
  const receipt = pay();
  await until(() => expect(run).toHaveBeenCalled());
  act(() => result.current.stop());
  expect(await receipt).toMatchObject({ ran: true, error: { code: "CANCELLED" } });
  expect(result.current.context()).toMatch(/"stopped":\[\{"callId":"[\w-]+","action":"pay"/);
});

test("a call that is sent again while it is live runs once, and its id is free afterwards", async () => {
  const { pay, run } = setUp();
  const [first, second] = await Promise.all([pay({ id: "0" }), pay({ id: "0" })]);
  expect(second).toBe(first);
  expect(run).toHaveBeenCalledTimes(1);

  expect(await pay({ id: "0" })).toMatchObject({ ok: true });
  expect(run).toHaveBeenCalledTimes(2);
  expect(localStorage).toHaveLength(0);
});

test("a live call's id with other arguments is another call", async () => {
  const { tool } = setUp();
  const [first, second] = await Promise.all([{}, "{"].map((it) => tool().execute(it, { id: "0" })));
  expect([first.ok, second.error.code]).toEqual([true, "INVALID_PARAMS"]);
});

test("a call that a remounted chat sends again gets its first receipt", async () => {
  const { pay, run, unmount, mount } = setUp({ run: never });
  const first = pay({ id: "0" });
  await until(() => expect(run).toHaveBeenCalled());
  unmount();
  const receipt = await first;
  expect(await mount().pay({ id: "0" })).toBe(receipt);
  expect(run).toHaveBeenCalledTimes(1);
});

test("a write that had begun before a reload runs again only if the person agrees", async () => {
  const before = setUp({ run: never });
  void before.pay({ id: "0" });
  await until(() => expect(before.run).toHaveBeenCalled());

  const { pay, run, prompts } = setUp();
  const receipt = pay({ id: "0" });
  await until(() => prompts[0].decline());
  expect(prompts[0].repeats).toBe(before.executor.calls()[0].callId);
  expect(await receipt).toMatchObject({ ran: false });
  expect(run).not.toHaveBeenCalled();
  before.executor.dispose();
});

/** Version 1 of the format, with a write that began on 1 March 2027. */
const SAMPLE = '[["pay call_7","chat-k3x9",1803859200000]]';

test("version 1 of the stored writes is read", async () => {
  vi.spyOn(Date, "now").mockReturnValue(Date.parse("2027-03-30"));
  localStorage.setItem(STORED, SAMPLE);
  const { pay, prompts } = setUp();
  const receipt = pay({ id: "call_7" });
  await until(() => prompts[0].approve());
  expect(prompts[0].repeats).toBe("chat-k3x9");
  expect(await receipt).toMatchObject({ ok: true });
});

test("a stored write is forgotten after 30 days", async () => {
  vi.spyOn(Date, "now").mockReturnValue(Date.parse("2027-04-01"));
  localStorage.setItem(STORED, SAMPLE);
  expect(await setUp().pay({ id: "call_7" })).toMatchObject({ ok: true });
  expect(localStorage).toHaveLength(0);
});

test("the last 20 writes are stored, also those of another tab, and no arguments", async () => {
  const others = Array.from({ length: 20 }, (_, id) => [`pay ${id}`, "chat-other", Date.now()]);
  const { pay } = setUp({ run: () => JSON.parse(localStorage.getItem(STORED)) });
  localStorage.setItem(STORED, JSON.stringify(others));
  const { data } = await pay({ id: "own" });
  expect(data).toEqual([...others.slice(1), ["pay own", expect.any(String), expect.any(Number)]]);
  expect(JSON.parse(localStorage.getItem(STORED))).toEqual(others.slice(1));
});

test.each(["{", "7", "[null]", '[["pay 0",{},9e15]]', '[["pay 0","chat-k3x9"]]'])(
  "the damaged item %s stops no call",
  async (item) => {
    localStorage.setItem(STORED, item);
    expect(await setUp().pay({ id: "0" })).toMatchObject({ ok: true });
  },
);

test("blocked storage stops no call", async () => {
  for (const method of ["getItem", "setItem", "removeItem"])
    vi.spyOn(Storage.prototype, method).mockImplementation(() => {
      throw new DOMException("Blocked", "SecurityError");
    });
  expect(await setUp().pay({ id: "0" })).toMatchObject({ ok: true });
});

test("a server renders the chat without tools", () => {
  vi.stubGlobal("location", undefined);
  vi.stubGlobal("localStorage", undefined);
  const Chat = () => usePageTools({ chatUrls: ["/api/talk"] }).tools.length;
  const page = (
    <AgentProvider executor={createExecutor()}>
      <Chat />
    </AgentProvider>
  );
  expect(renderToString(page)).toBe("0");
});

test.each([
  ["/api/talk/", "/api/talk", true],
  ["/api/talk/", "/api/talk/threads/1?title=a", true],
  ["/api/talk/", "/api/talkers", false],
  ["/api/ask/?model=a", "/api/ask/threads", true],
  [`${location.origin}/api/say`, "/api/say/", true],
  ["https://chat.example", "https://chat.example/v1/threads/1", true],
  ["https://chat.example", "/v1/threads/1", false],
])("with a chat at %s, a refused request to %s leaves ok %s", async (chatUrl, url, ok) => {
  vi.stubGlobal(
    "fetch",
    () => new Promise((resolve) => setTimeout(resolve, 0, new Response("", { status: 422 }))),
  );
  const { pay } = setUp({ run: () => void fetch(url, { method: "PUT" }) }, { chatUrls: [chatUrl] });
  expect(await pay()).toMatchObject({ ok });
});

test("an async policy is not asked again while it answers, and the context has no overview", () => {
  const policy = vi.fn(async () => "allow");
  const { context } = setUp({}, {}, policy).result.current;
  for (const text of [context(), context()])
    expect(text).toContain('<page_data>{"overview":"Call read_page"}</page_data>');
  expect(policy).toHaveBeenCalledTimes(1);
});

test("pageLimit 0 sends no overview", () => {
  expect(setUp().result.current.context()).toContain("balance");
  expect(setUp({}, { pageLimit: 0 }).result.current.context()).not.toContain("balance");
});

test.each([
  [{ chatUrls: undefined }, "chatUrls must list"],
  [{ chatUrls: "/api/chat" }, "chatUrls must list"],
  [{ chatUrls: [""] }, "chatUrls must list"],
  [{ chatUrls: ["api/chat"] }, "chatUrls must list"],
  [{ chatUrls: ["/"] }, "would also hide the app's saves"],
  [{ chatUrls: ["/api/chat", "/api/"] }, "would also hide the app's saves"],
  [{ chatUrls: [`${location.origin}/api/v1?chat`] }, "would also hide the app's saves"],
  [{ chatUrl: [] }, 'Did you mean "chatUrls"?'],
  [{ pageLimit: -1 }, "pageLimit must be"],
])("the options %j are refused", (options, message) => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  expect(() => setUp({}, options)).toThrow(message);
});

test("a library's own options are refused, since its signal would be passed over", () => {
  const { pay } = setUp();
  expect(() => pay({ abortSignal: AbortSignal.abort() })).toThrow('Unknown option "abortSignal"');
});
