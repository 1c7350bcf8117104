// @vitest-environment jsdom
import { screen } from "@testing-library/react";
import { StrictMode, useState } from "react";
import { assistantLabels } from "surehand/assistant";
import { Devtools } from "surehand/devtools";
import { useAgentTool, useGuide, usePages, useRecords } from "surehand/react";
import { expect, test } from "vitest";
import { builtIn } from "../../src/dom/builtIn.ts";
import { click, endsWith, say, startChat, until } from "./chatting.tsx";

const { en, zh } = assistantLabels;
const rows = () => [...document.querySelectorAll(".sh-call")].map((it) => it.textContent);
const answers = (status) => async () => new Response('{"error":"bad key"}', { status });

function Tasks() {
  const [tasks, setTasks] = useState([
    { id: "t1", text: "Buy milk" },
    { id: "t2", text: "Call Ada" },
  ]);
  useRecords(tasks, { type: "task", label: ({ text }) => text, fields: () => ({}) });
  useAgentTool({
    id: "delete_task",
    desc: "Delete a task. Use this only if the person names it.",
    forRecords: "task",
    available: ({ record }) => record === "t1" || "button#delete is disabled",
    run: ({ record }) => setTasks(tasks.filter(({ id }) => id !== record)),
  });
  return null;
}

test("a row names the task, also once it is deleted, and only the model gets advice", async () => {
  const calls = ["t1", "t2"].map((record) => ({ name: "delete_task", args: { record } }));
  const chat = await startChat(StrictMode, [{ calls }, "One is left."], { beside: <Tasks /> });
  say("Delete both");
  await endsWith("One is left.");
  const expected = [
    "Delete a taskDoneBuy milk1 removedDiagnostics",
    "Delete a taskUnavailableCall AdaThe page cannot do this right now. Nothing was done.Diagnostics",
  ];
  expect(rows()).toEqual(expected);
  click("Close the assistant");
  click("Assistant");
  expect(rows()).toEqual(expected);
  expect(chat.results()[1][1].error.message).toContain("button#delete is disabled. Try again only");
});

test("a call that was stopped after it ran does not say that nothing was done", async () => {
  const chat = await startChat(StrictMode, [{ calls: [{ name: "hang" }] }]);
  say("Go");
  await until(() => expect(chat.ran).toEqual(["hang"]));
  click("Stop");
  await endsWith(en.cancelledLate);
});

test.each([
  ["badKey", [{ status: 401 }], {}],
  ["busy", [{ status: 429 }], {}],
  ["fault", [{ status: 500 }], {}],
  ["rejected", [{ status: 400 }], {}],
  ["stalled", [{ text: "Let me", end: "stall" }], { stallMs: 50 }],
  ["notAllowed", [], { fetch: answers(401) }],
  ["notFound", [], { fetch: answers(404) }],
  ["offline", [], { fetch: () => Promise.reject(new TypeError("Failed to fetch")) }],
])("the failure %s is explained in the person's language", async (failure, script, options) => {
  const labels = { error: zh.error, failures: zh.failures };
  const chat = await startChat(StrictMode, script, { ...options, labels });
  say("Go");
  await until(() => screen.getByRole("alert"));
  expect(screen.getByRole("alert").textContent).toBe(`回复失败。 ${zh.failures[failure]}Retry`);
  expect(chat.errors).toEqual([expect.stringContaining(`/chat failed (${failure})`)]);
});

test("a row for open_page is in the person's language, for a screen reader too", async () => {
  function Pages() {
    const [current, open] = useState("/");
    usePages({ current, open, pages: [{ path: "/orders", desc: "The orders" }] });
    return null;
  }
  const calls = [{ name: "open_page", args: { path: "/orders" } }];
  const labels = { openPage: zh.openPage, stages: zh.stages, diagnostics: zh.diagnostics };
  await startChat(StrictMode, [{ calls }, "好了"], { beside: <Pages />, labels });
  say("Go");
  await endsWith("好了");
  expect(screen.getByRole("group", { name: "打开页面" }).textContent).toBe(
    "打开页面已完成诊断信息",
  );
});

test("Retry leaves the focus in the message field", async () => {
  await startChat(StrictMode, [{ status: 500 }, "Hello."]);
  say("Go");
  (await until(() => screen.getByRole("button", { name: "Retry" }))).focus();
  click("Retry");
  await endsWith("Hello.");
  expect(document.activeElement).toBe(screen.getByRole("textbox"));
});

test("the developer's detail goes to onError and to the devtools", async () => {
  const chat = await startChat(StrictMode, [], {
    fetch: answers(401),
    beside: <Devtools defaultOpen defaultTab="recent" />,
  });
  say("Go");
  const { shadowRoot } = document.querySelector("[data-surehand-ui]");
  await until(() => expect(shadowRoot.textContent).toContain('{"error":"bad key"}'));
  expect(chat.errors).toEqual([expect.stringContaining('{"error":"bad key"}')]);
});

test("a group of labels may be given in part", async () => {
  const labels = { errors: { CANCELLED: "Abgebrochen" } };
  await startChat(StrictMode, [{ calls: [{ name: "add_note" }] }, "No."], { labels });
  say("Add");
  await endsWith("No.");
  expect(rows()[0]).toContain(en.errors.INVALID_PARAMS);
});

test("the library's own actions have titles in the person's language", async () => {
  function Own() {
    useGuide();
    const desc = "Written for the model.";
    useAgentTool({ ...builtIn({ name: "showList" }), id: "list", desc, kind: "read", run() {} });
    useAgentTool({ ...builtIn({ name: "create" }), id: "add", desc, creates: "tasks", run() {} });
    return null;
  }
  const calls = ["point_at", "list", "add"].map((name) => ({ name, args: {} }));
  await startChat(StrictMode, [{ calls }, "好。"], {
    beside: <Own />,
    labels: { ...zh, message: en.message },
  });
  say("Go");
  await until(() => screen.getByText("好。"));
  const titles = [...document.querySelectorAll(".sh-call > strong")].map((it) => it.textContent);
  expect(titles).toEqual(["指出所在位置", "显示列表", "新建记录（tasks）"]);
  expect(document.querySelector(".sh-summary").textContent).toContain("新建记录（tasks）");
});
