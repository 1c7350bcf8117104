// @vitest-environment jsdom
import { screen } from "@testing-library/react";
import { Fragment, StrictMode } from "react";
import { describe, expect, test } from "vitest";
import { badges, click, endsWith, log, say, startChat, until } from "./chatting.tsx";

const add = (text, id) => ({ name: "add_note", args: { text }, id });
const codes = (results) => results.map(([, receipt]) => receipt.error?.code ?? "ok");

describe.each([
  ["without StrictMode", Fragment],
  ["in StrictMode", StrictMode],
])("%s", (_, Mode) => {
  test("three calls in one reply give three results, matched by id, and one follow-up", async () => {
    const chat = await startChat(Mode, [
      { calls: [add("a", "x"), add("b", "y"), { name: "count", id: "z" }] },
      "Added.",
    ]);
    say("Add two notes");
    await endsWith("Added.");

    expect(chat.provider.requests).toHaveLength(2);
    expect(chat.results()).toMatchObject([
      ["x", { ok: true, changed: { records: { added: [{ id: "n1" }] } } }],
      ["y", { ok: true, changed: { records: { added: [{ id: "n2" }] } } }],
      ["z", { ok: true, data: 2 }],
    ]);
    expect(badges()).toEqual(["Done", "Done", "Done"]);
    expect(chat.bodies.map(({ page }) => page.records.length)).toEqual([0, 2]);
    expect(chat.executor.calls().map(({ caller }) => caller)).toEqual([
      "assistant",
      "assistant",
      "assistant",
    ]);
  });

  test("a loaded history runs nothing again, finished or not", async () => {
    const part = { type: "dynamic-tool", toolName: "add_note", input: { text: "a" } };
    const output = { ok: true, action: { id: "add_note" }, changed: { observed: true } };
    const messages = [
      { id: "1", role: "user", parts: [{ type: "text", text: "Add" }] },
      {
        id: "2",
        role: "assistant",
        parts: [
          { type: "step-start" },
          { ...part, toolCallId: "x", state: "output-available", output },
          { ...part, toolCallId: "y", state: "input-available" },
        ],
      },
    ];
    const chat = await startChat(Mode, ["Hello."], { messages });
    expect(badges()).toEqual(["Done", "No result"]);
    say("Hi");
    await endsWith("Hello.");

    expect(chat.provider.requests).toHaveLength(1);
    expect(chat.executor.calls()).toEqual([]);
  });

  test("Stop cancels the running call and the queued ones, and the next message works", async () => {
    const chat = await startChat(Mode, [
      { calls: [{ name: "hang" }, add("a"), add("b")] },
      "Still here.",
    ]);
    say("Go");
    await until(() => expect(badges()).toEqual(["Running", "Queued", "Queued"]));
    click("Stop");
    await endsWith("Go");
    expect(badges()).toEqual(["Cancelled", "Cancelled", "Cancelled"]);

    say("Hello?");
    await endsWith("Still here.");
    expect(chat.ran).toEqual(["hang"]);
    expect(chat.provider.requests).toHaveLength(2);
    expect(chat.results().map(([, { error, ran }]) => [error.code, ran])).toEqual([
      ["CANCELLED", true],
      ["CANCELLED", false],
      ["CANCELLED", false],
    ]);
  });

  test("Stop during a reply aborts the model request", async () => {
    const chat = await startChat(Mode, [{ text: "Thinking", end: "stall" }]);
    say("Go");
    await until(() => log().getByText("Thinking"));
    click("Stop");
    await chat.provider.requests[0].closed;
    await endsWith("Thinking");
    expect(screen.queryByRole("alert")).toBeNull();
  });

  test("a new message over an open prompt declines the call, and the conversation goes on", async () => {
    const chat = await startChat(Mode, [{ calls: [{ name: "clear" }, add("a")] }, "Kept."]);
    say("Clear");
    await until(() => screen.getByRole("alertdialog"));
    await until(() => expect(badges()).toEqual(["Needs approval", "Queued"]));
    say("No, keep them");
    await endsWith("Kept.");

    expect(screen.queryByRole("alertdialog")).toBeNull();
    expect(chat.ran).toEqual([]);
    expect(codes(chat.results())).toEqual(["CONFIRMATION_DECLINED", "CANCELLED"]);
    expect(chat.provider.requests).toHaveLength(2);
  });

  test("an approved call runs, with no prompt of the app's own on the page", async () => {
    const chat = await startChat(Mode, [{ calls: [{ name: "clear" }] }, "Cleared."]);
    say("Clear");
    await until(() => screen.getByRole("alertdialog"));
    click("Approve");
    await endsWith("Cleared.");
    expect(chat.ran).toEqual(["clear"]);
  });

  test("empty arguments run, cut-off ones get an error, and the next request is valid", async () => {
    const calls = [
      { name: "count", args: "" },
      { name: "add_note", args: '{"text": "mi' },
    ];
    const chat = await startChat(Mode, [{ calls }, "Sorry."]);
    say("Go");
    await endsWith("Sorry.");

    expect(chat.ran).toEqual([]);
    expect(badges()).toEqual(["Done", "Failed"]);
    expect(chat.provider.requests.map(({ rejected }) => rejected)).toEqual([undefined, undefined]);
    expect(chat.results()).toMatchObject([
      ["call_1", { ok: true, data: 0 }],
      ["call_2", expect.any(String)],
    ]);
  });

  test("a model that reuses a call id gets each call run, and each result kept", async () => {
    const chat = await startChat(Mode, [
      { calls: [add("a", "call_0")] },
      { calls: [add("a", "call_0")] },
      "Twice.",
    ]);
    say("Go");
    await endsWith("Twice.");
    expect(chat.ran).toEqual(["a", "a"]);
    expect(chat.results().map(([, { changed }]) => changed.records.added)).toEqual([
      [{ id: "n1" }],
      [{ id: "n2" }],
    ]);
  });

  test("a model that repeats a failing call is stopped, and the panel says so", async () => {
    const chat = await startChat(Mode, () => ({
      calls: [{ name: "add_note", args: { text: 1 } }],
    }));
    say("Go");
    await endsWith("Stopped, because the same call failed 3 times.");
    expect(chat.provider.requests).toHaveLength(3);
  });

  test("a model that never stops is ended at the limit, and a new message starts afresh", async () => {
    const chat = await startChat(Mode, () => ({ calls: [{ name: "count" }] }), { maxSteps: 4 });
    say("Go");
    await endsWith("Stopped after 4 steps. Send a message to go on.");
    expect(chat.provider.requests).toHaveLength(4);

    chat.provider.reply({ calls: [{ name: "count" }] }, "Done now.");
    say("Go on");
    await endsWith("Done now.");
    expect(log().queryByText(/Stopped after/)).toBeNull();
  });

  test.each([
    ["a 401", [{ status: 401 }]],
    ["a cut socket", [{ text: "Ad", end: "cut" }]],
    ["a stream that ends early", [{ text: "Ad", end: "unfinished" }]],
  ])("after %s, Retry carries on and nothing runs twice", async (_, failure) => {
    const chat = await startChat(Mode, [{ calls: [add("a")] }, ...failure, "Added."]);
    say("Go");
    await endsWith(/The reply failed/);
    click("Retry");
    await endsWith("Added.");

    expect(screen.queryByRole("alert")).toBeNull();
    expect(chat.ran).toEqual(["a"]);
    expect(codes(chat.results())).toEqual(["ok"]);
  });

  test("a call that is sent again after its reply broke off gets its first receipt", async () => {
    const chunks = (...rest) => [
      { type: "start" },
      { type: "start-step" },
      {
        type: "tool-input-available",
        toolName: "add_note",
        input: { text: "a" },
        dynamic: true,
        ...rest[0],
      },
      ...rest.slice(1),
    ];
    const replies = [
      chunks({ toolCallId: "x" }, { type: "error", errorText: "The stream was cut." }),
      chunks({ toolCallId: "x__2" }, { type: "finish", finishReason: "tool-calls" }),
      [{ type: "start" }, { type: "start-step" }, { type: "finish", finishReason: "stop" }],
    ];
    const fetch = async () =>
      new Response(
        replies
          .shift()
          .map((it) => `data: ${JSON.stringify(it)}\n\n`)
          .join(""),
      );
    const chat = await startChat(Mode, [], { fetch });
    say("Go");
    await endsWith(/The reply failed/);
    click("Retry");
    await until(() => expect(replies).toEqual([]));
    await endsWith("Go");

    expect(badges()).toEqual(["Done"]);
    expect(chat.ran).toEqual(["a"]);
  });

  test("unmounting the chat cancels its calls", async () => {
    const chat = await startChat(Mode, [{ calls: [{ name: "hang" }, add("a")] }]);
    say("Go");
    await until(() => expect(badges()).toEqual(["Running", "Queued"]));
    chat.removeChat();
    await until(() =>
      expect(chat.executor.calls().map(({ receipt }) => receipt?.error.code)).toEqual([
        "CANCELLED",
        "CANCELLED",
      ]),
    );
    expect(chat.provider.requests).toHaveLength(1);
  });
});
