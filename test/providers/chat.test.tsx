// @vitest-environment jsdom
import { useChat } from "@ai-sdk/react";
import { act, render, renderHook } from "@testing-library/react";
import { DefaultChatTransport } from "ai";
import { createExecutor } from "surehand";
import { useChatTools } from "surehand/assistant";
import { AgentProvider, useFormTool } from "surehand/react";
import { afterEach, describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { expectOnlyGrowth, startChat, until } from "./chatting.tsx";
import { anthropic } from "./dialects/anthropic.ts";
import { bedrockAnthropic, bedrockClaude, bedrockLlama } from "./dialects/bedrock.ts";
import { groq } from "./dialects/groq.ts";
import { mistral } from "./dialects/mistral.ts";
import { openai } from "./dialects/openai.ts";
import { setUp } from "./harness.ts";
import { add } from "./tasks.ts";

afterEach(() => void vi.useRealTimers());

function livesIn(timeZone) {
  const options = { ...new Intl.DateTimeFormat().resolvedOptions(), timeZone };
  vi.spyOn(Intl.DateTimeFormat.prototype, "resolvedOptions").mockReturnValue(options);
}

test.each([bedrockLlama, mistral])(
  "$name: the chat goes on after Stop during a call",
  async (dialect) => {
    const app = startChat(dialect, [{ calls: [{ name: "export_all" }] }, "Hello.", "Yes."]);
    const run = vi.fn(() => new Promise(() => {}));
    app.executor.register({ id: "export_all", desc: "Export.", kind: "read", run });
    app.start(() => app.chat().send("Export"));
    await until(() => expect(run).toHaveBeenCalled());
    app.start(app.chat().stop);
    await app.idle();
    await app.say("Hi");
    await app.say("Still there?");

    expect(app.provider.rejections()).toEqual([]);
    expect(app.sent("result")).toHaveLength(1);
    expect(app.texts().at(-1)).toBe("Yes.");
    expectOnlyGrowth(app.provider.requests);
  },
);

test("a turn needs no AbortSignal.any, in the page or in the gateway", async () => {
  const app = startChat(anthropic, [{ calls: [add("Milk")] }, "Done."]);
  const any = vi.spyOn(AbortSignal, "any");
  await app.say("Add milk");
  expect([app.ran, app.texts().at(-1), any.mock.calls]).toEqual([["Milk"], "Done.", []]);
});

test("Bedrock's throttle keeps the history", async () => {
  const message = "Too many tokens, please wait before trying again.";
  const app = startChat(bedrockClaude, [
    "Noted.",
    { event: { throttlingException: { message } } },
    "Done.",
  ]);
  await app.say("a".repeat(3_000));
  await app.say("Go");
  expect(app.chat()).toMatchObject({ failure: "busy", shortened: false });
  await app.retry();
  expect(app.sent("text")[0].text).toMatch(/^aaa/);
});

test("Groq's overflow shortens the history, and the turn goes on", async () => {
  const app = startChat(groq, () => "Noted.", { window: 5_000 });
  for (const letter of "ab") await app.say(letter.repeat(3_000));
  expect(app.provider.rejections()).toEqual([groq.overflow]);
  expect(app.chat()).toMatchObject({ error: undefined, shortened: true });
});

test("keep-alives hold off the page's own stall limit", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval"] });
  const app = startChat(openai, [{ thinksMs: 180_000, text: "Done." }]);
  app.start(() => app.chat().send("Think"));
  // The page's clock and the gateway's move together.
  do {
    await act(async () => {
      await vi.advanceTimersByTimeAsync(5_000);
      await new Promise(setImmediate);
      app.clock.increment(5_000);
    });
  } while (app.chat().busy);
  expect([app.chat().failure, app.texts()]).toEqual([undefined, ["Think", "Done."]]);
});

describe("the date", () => {
  test.each([anthropic, bedrockAnthropic, bedrockClaude])(
    "$name: midnight and a new time zone only add to what is cached and signed",
    async (dialect) => {
      const app = startChat(dialect, () => ({ thinking: "Hm.", text: "Yes." }));
      vi.setSystemTime("2026-03-01T22:58:00Z");
      livesIn("Europe/Paris");
      await app.say("One");
      vi.setSystemTime("2026-03-01T22:59:00Z");
      await app.say("Two");
      vi.setSystemTime("2026-03-01T23:01:00Z");
      await app.say("Three");
      livesIn("America/Lima");
      await app.say("Four");

      const asked = app.sent("text").filter(({ role }) => role === "user");
      expect(asked.map(({ text }) => text.match(/"today":({.*?})/)?.[1])).toEqual([
        '{"date":"2026-03-01","weekday":"Sunday","utcOffset":"+01:00","timeZone":"Europe/Paris"}',
        undefined,
        '{"date":"2026-03-02","weekday":"Monday","utcOffset":"+01:00","timeZone":"Europe/Paris"}',
        '{"date":"2026-03-01","weekday":"Sunday","utcOffset":"-05:00","timeZone":"America/Lima"}',
      ]);
      expect(app.provider.rejections()).toEqual([]);
      expect(app.sent("thinking")).toHaveLength(3);
      expectOnlyGrowth(app.provider.requests);
    },
  );

  test("is told with no overview, and again once the conversation is shortened", async () => {
    const app = startChat(anthropic, [{ calls: [add("Milk")] }, "Noted.", "Noted."], {
      window: 5_000,
      pageLimit: 0,
    });
    for (const letter of "ab") await app.say(letter.repeat(3_000));
    expect(app.chat().shortened).toBe(true);
    expect(app.sent("text")[0].text).toMatch(/b\n\n<page_data>{"today":{"date"/);
  });

  test("reaches the model from a chat of the app's own", async () => {
    livesIn("Asia/Tokyo");
    const { gateway, provider } = setUp(anthropic);
    const fetch = (url, init) => gateway(new Request(new URL(url, "http://127.0.0.1"), init));
    const executor = createExecutor();
    function useOwnChat() {
      const { body, onToolCall, sendAutomaticallyWhen, connect } = useChatTools();
      const transport = new DefaultChatTransport({ api: "/chat", body, fetch });
      return connect(useChat({ transport, onToolCall, sendAutomaticallyWhen }));
    }
    const wrapper = (props) => <AgentProvider executor={executor} {...props} />;
    const { result } = renderHook(useOwnChat, { wrapper });
    await act(() => result.current.sendMessage({ text: "Hi" }));
    expect(provider.requests[0].items[0].text).toContain('"timeZone":"Asia/Tokyo"');
  });
});

// One of the two offsets puts any limit in the middle of a pair.
test.each(["", "x"])("the page's own limits never cut an emoji in half (%j)", async (offset) => {
  const long = offset + "🍕".repeat(4_000);
  const names = ["describe", "fail", "order", "read_page"];
  const app = startChat(anthropic, [{ calls: names.map((name) => ({ name })) }, "Done."]);
  const params = z.object({ note: z.string().describe(long).optional() });
  app.tasks[0].text = long;
  app.executor.exposeState("note", () => long);
  app.executor.register({ id: "describe", desc: long, params, kind: "read", run: () => long });
  app.executor.register({ id: "closed", desc: "Closed.", available: () => long, run() {} });
  app.executor.register({ id: "fail", desc: "Fail.", run: () => Promise.reject(new Error(long)) });
  function Order() {
    const form = useFormTool({ id: "order", desc: "Order." });
    return (
      <form ref={form} onSubmit={(event) => event.preventDefault()}>
        <label>
          {long}
          <select name="dish" required defaultValue="">
            <option value="">None</option>
            <option>{long}</option>
            <option value="2">{long}!</option>
          </select>
        </label>
        <input name="note" aria-label={long} placeholder={long} title={long} />
        <button>{long}</button>
      </form>
    );
  }
  render(
    <AgentProvider executor={app.executor}>
      <Order />
    </AgentProvider>,
  );
  await app.say("Go");

  expect(app.sent("result")).toHaveLength(4);
  const sent = JSON.stringify(app.provider.requests.at(-1).body);
  expect(sent).toContain("🍕…");
  expect(sent.match(/.{0,200}\uFFFD/u)).toBeNull();
});
